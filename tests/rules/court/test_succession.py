"""C1: a successor's time, and what the player goes on knowing."""

import pytest

from rules.campaign.people import ReplaceCharacter, SetStatus
from rules.campaign.players import Knowledge
from rules.campaign.telling import TellTrait
from rules.core.journal import Secrecy
from rules.core.people import Person
from rules.court.characters import WriteCharacter
from rules.court.money import Pay
from rules.court.orders import AttachConsequences
from rules.court.purses import Purse
from rules.court.records import Courtier, Order, Trait
from rules.court.secrets import TABLE, readers
from tests.support.court import newest
from tests.support.words import render


def succeed(court, old, name="Boris", **options):
    court.table.do(ReplaceCharacter(old, name, **options))
    return newest(court.table, Person).id


def story(court, reader):
    return "\n".join(
        render(each.message) for each in Knowledge(court.state, reader).lines(court.table.journal())
    )


@pytest.mark.parametrize("entered_after", [False, True])
@pytest.mark.parametrize("dies", [False, True])
def test_the_successor_has_full_time_in_its_first_turn_whenever_it_is_entered(court, entered_after, dies):
    old = court.add(player="Kim")
    court.table.do(court.now("travel", old, 4))
    if dies:
        court.table.do(SetStatus(old, "dead"))
    if not entered_after:
        assert court.sheet(new := succeed(court, old)).time == 0
    court.end_year()
    if entered_after:
        new = succeed(court, old)
    assert court.sheet(new).time == 6


@pytest.mark.parametrize(("at_once", "spent", "time"), [(True, 3, 6), (False, 0, 0)])
def test_the_gm_may_say_which_turn_is_the_first(court, at_once, spent, time):
    old = court.add(time=6 - spent)
    assert court.sheet(succeed(court, old, at_once=at_once)).time == time


@pytest.mark.parametrize("player", ["Kim", ""])
@pytest.mark.parametrize("stays", [True, False])
def test_the_player_keeps_what_the_old_one_knew(court, player, stays):
    old = court.add(player=player, funds=7)
    spy = court.add("Spy", npc=True, traits=(Trait("Forger", 2, secret=True),))
    court.table.do(TellTrait(spy, "Forger", True, (old,)))
    court.table.do(WriteCharacter(court.id, "Mask", npc=True, audience=Secrecy(True, (old,))))
    court.table.do(court.now("action", old, text="Poison the well", secret=True), 15)
    court.table.do(AttachConsequences(court.last_order.id, True, words="Nobody saw"))
    ((_, before),) = readers(court.state)
    lines = set(story(court, before).splitlines())
    succeed(court, succeed(court, old, stays=stays), "Cato", stays=stays)
    court.end_year()
    ((name, after),) = readers(court.state)
    known = Knowledge(court.state, after).campaign
    assert name == (player or "Cato") and lines <= set(story(court, after).splitlines())
    assert known.get(Order, 1).words == ("Nobody saw",) and known.get(Courtier, spy).traits
    assert known.get(Courtier, old).funds == 7 and "Mask" in [each.name for each in known.all(Person)]
    assert "Poison" not in story(court, TABLE)


def test_the_player_learns_nothing_that_the_old_one_does_later_as_an_npc(court):
    old = court.add(player="Kim", funds=7)
    succeed(court, old)
    court.table.do(court.now("action", old, text="Plot at once", secret=True), 15)
    court.end_year()
    court.table.do(WriteCharacter(court.id, "Anna", npc=True, values={"funds": 99}, person=old))
    court.table.do(Pay(Purse(court.id, old), None, 2, "A bribe", secret=True))
    ((_, kim),) = readers(court.state)
    assert not any(word in story(court, kim) for word in ("Plot", "+92", "bribe"))
    assert Knowledge(court.state, kim).campaign.get(Courtier, old).funds == 7
