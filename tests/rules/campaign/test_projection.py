"""C19: what a purse is projected to hold is what the year's end leaves in it."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.dice import AppDice
from rules.campaign.month import EndSeason, EndYear
from rules.campaign.year import projected_funds, yearly_balance
from rules.core.actions import Authority, Done, perform
from rules.core.people import people_of
from rules.court.money import WriteBudgetLine
from rules.court.purses import Purse, contents
from rules.court.records import Crown
from rules.morale.law import SetMorals
from tests.figures.play import Play
from tests.random_actions import Picker, generators
from tests.support.court import YEARLY, Court, declare

YEARLY_ACTIONS = [kind for kind in generators() if kind.topic in ("court", "war", "morale")]


def realm_in_decay():
    play = Play().begin(systems=YEARLY)
    home = Court(play, funds=40, debt=19, army=90, navy=40)
    play.do(WriteBudgetLine(Purse(home.id, home.add_king(funds=9, debt=7)), "Rents", 3))
    play.do(WriteBudgetLine(home.purse, "Taxes", 100))
    declare(play, [home.id], [Court(play, "Enemy", army=100, navy=20).id])
    play.do(SetMorals(home.id, -1, 2))
    return play.state


START = realm_in_decay()


def after(state, action, random):
    outcome = perform(state, action, AppDice(random), (), Authority.OVERRIDE)
    return state.after(outcome.changes) if isinstance(outcome, Done) else state


def test_corruption_that_is_yet_to_come_is_counted():
    virtuous = after(START, SetMorals(1, 1, 2), Random(0))
    assert yearly_balance(START, Purse(1)).value < yearly_balance(virtuous, Purse(1)).value


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.integers(0, 10**6))
def test_after_any_play_the_projection_is_what_the_year_s_end_pays(seed):
    state, random = START, Random(seed)
    for _ in range(random.randrange(25)):
        kind = random.choice((EndSeason, SetMorals, *random.choices(YEARLY_ACTIONS, k=4)))
        state = after(state, generators()[kind](Picker(state, random, 0)), random)
    ended = after(state, EndYear(), random)
    for crown in state.all(Crown):
        for person in (0, *(each.id for each in people_of(state, crown.realm))):
            purse = Purse(crown.realm, person)
            funds = contents(ended, purse).funds
            assert projected_funds(state, purse).value == funds
            assert yearly_balance(state, purse).value == funds - contents(state, purse).funds
