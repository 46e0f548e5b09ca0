import pytest
from msgspec.structs import replace

from rules.campaign.invariants import faults
from rules.campaign.realms import DissolveRealm
from rules.core.people import WritePerson
from rules.core.refusals import LARGEST_NUMBER
from rules.core.state import Change
from rules.core.tallies import RemoveTally, StepTally, Tally, WriteTally, tallies_of
from rules.kingdom.founding import FoundKingdom
from tests.support.words import render


@pytest.fixture
def table(table):
    for name in ("Tarn", "Vell"):
        table.do(FoundKingdom(name, ("economy", "stability"), 50, "#b3392f"))
    table.do(WritePerson(1, "Ada", person=1))
    return table


def lines(outcome):
    return [(render(entry.message).replace("\u00a0", " "), entry.secret) for entry in outcome.entries]


def test_a_counter_s_whole_life_is_journalled(table):
    assert lines(table.do(WriteTally(1, " Fame ", 2))) == [("Tarn: a new counter, Fame 2", False)]
    assert lines(table.do(StepTally(1, -3))) == [("Tarn: Fame 2 → −1", False)]
    assert lines(table.do(WriteTally(1, "Renown", 5, tally=1))) == [
        ('Tarn: the counter "Fame" is now "Renown"', False),
        ("Tarn: Renown −1 → 5", False),
    ]
    assert table.do(WriteTally(1, "Renown", 5, tally=1)).changes == ()
    table.reopen()
    assert lines(table.do(RemoveTally(1))) == [('Tarn: the counter "Renown" is removed', False)]
    assert table.state.all(Tally) == ()


def test_a_secret_counter_s_past_stays_secret_when_it_is_revealed(table):
    assert lines(table.do(WriteTally(1, "Doom", 7, True, 1))) == [("Ada: a new counter, Doom 7", True)]
    assert lines(table.do(StepTally(1, 1))) == [("Ada: Doom 7 → 8", True)]
    revealed = lines(table.do(WriteTally(1, "Luck", 1, False, 1, 1)))
    assert [text for text, secret in revealed if not secret] == ["Ada: a new counter, Luck 1"]


def test_a_counter_has_one_owner_and_goes_with_its_realm(table):
    table.do(WriteTally(1, "Fame", LARGEST_NUMBER))
    table.do(WriteTally(1, "Fame", person=1))
    table.refused(WriteTally(1, "FAME"), "same_tally")
    table.refused(WriteTally(2, "Fame", person=1), "foreigner")
    table.refused(WriteTally(2, "Fame", tally=1), "missing")
    table.refused(StepTally(1, 1), "out_of_range")
    (own,) = tallies_of(table.state, 1, 1)
    assert faults(table.state.after([Change(Tally, 2, own, replace(own, realm=2))])) == ["tally 2"]
    table.do(DissolveRealm(1))
    assert table.state.all(Tally) == ()
