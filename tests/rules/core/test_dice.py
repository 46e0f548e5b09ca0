import pytest

from rules.core.dice import parse_dice
from rules.core.refusals import ImpossibleError
from rules.kingdom.income import Withdraw
from tests.support.kingdom import Crown


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4", "4"),
        ("+4", "4"),
        ("−2", "-2"),
        ("– 1d6", "-1d6"),
        ("d6", "1d6"),
        ("2D4", "2d4"),
        (" 2 d 4\r\n", "2d4"),
        ("2\u00a0d6 !", "2d6!"),
        ("2к6", "2d6"),
        ("1Д20", "1d20"),
    ],
)
def test_notation_as_people_type_it(typed, meant):
    assert str(parse_dice(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", "d", "0d6", "1d1", "1d6+2", "1.5", "1,000", "1 2", "2d6 6", "--2", "4!", "100d6"]
)
def test_what_is_not_understood_is_refused_and_never_guessed(typed):
    with pytest.raises(ImpossibleError):
        parse_dice(typed)


@pytest.mark.parametrize("face", [0, 21, -1])
def test_a_typed_face_must_be_on_the_die(table, face):
    crown = Crown(table, phase="income")
    (objection,) = table.perform(Withdraw(crown.id, 1), answers=[face]).objections
    assert objection.reason.key == "refusal.bad_die"
