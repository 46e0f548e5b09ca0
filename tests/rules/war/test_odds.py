from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from app.dice import AppDice
from rules.core.actions import perform
from rules.core.people import Person
from rules.war.forces import power
from rules.war.odds import odds_of, step_odds
from rules.war.records import Clash, Host
from rules.war.resolving import FightOn
from tests.support.court import Court, lay_out, traits

RUNS = 1500


def host(table, strength, trait, **fields):
    court = Court(table, npc=True, army=strength)
    return Host(court.id, court.add(npc=True, traits=traits(trait, tag="command")), **fields)


def test_equal_sides_by_hand(table):
    first, second = host(table, 200, 0), host(table, 200, 0)
    clash = lay_out(table, [first], [second])
    odds = odds_of(table.state, table.state.get(Clash, clash))
    assert (odds.wins, odds.tie, odds.sets_stake) == (
        (Fraction(19, 40),) * 2,
        Fraction(1, 20),
        (Fraction(1, 2),) * 2,
    )
    # A margin m comes up 20 - m ways each way; at ×2 the loser loses 2m and the winner m.
    assert odds.prospects[200, 200].expected_loss[0] == Fraction(
        sum(3 * m * (20 - m) for m in range(20)), 400
    )
    assert odds.prospects[50, 500].worst_loss == (95, 95)
    assert odds.prospects[50, 500].deaths[first.commander] == Fraction(3, 20)
    for expected in (Fraction(1, 2), Fraction(19, 40)):
        table.do(FightOn(clash), *((2, 1) if expected < Fraction(1, 2) else ()))
        assert [chance for _, chance in step_odds(table.state, table.state.get(Clash, clash))] == [
            expected
        ] * 2


@pytest.mark.parametrize("stakes", [(500, 50), (100, 300)])
def test_the_odds_agree_with_seeded_play(table, stakes):
    sides = (
        [host(table, 70, 5), host(table, 12, 0, shunned=True)],
        [host(table, 45, 3), host(table, 30, -2, shunned=True), host(table, 25, 1, shunned=True)],
    )
    clash, dice = lay_out(table, *sides, stakes, home=1), AppDice(Random(7))
    start, winners, deaths, losses = table.state, Counter(), Counter(), ([], [])
    for _ in range(RUNS):
        state = start
        while state.get(Clash, clash).stage != "done":
            state = state.after(perform(state, FightOn(clash), dice).changes)
        winners[state.get(Clash, clash).winner] += 1
        deaths.update(person.id for person in state.all(Person) if person.status == "dead")
        for lost, hosts in zip(losses, sides, strict=True):
            lost.append(
                sum(power(start, each.realm, "army") - power(state, each.realm, "army") for each in hosts)
            )
    odds = odds_of(start, start.get(Clash, clash))
    prospect = odds.prospects[stakes]

    def agrees(count, chance):
        return abs(count - RUNS * chance) <= 3.5 * float(RUNS * chance * (1 - chance)) ** 0.5

    assert (
        agrees(winners[0], odds.wins[0])
        and agrees(winners[1], odds.wins[1])
        and agrees(winners[None], odds.tie)
    )
    assert len(prospect.deaths) == 5 and all(
        agrees(deaths[person], risk) for person, risk in prospect.deaths.items()
    )
    for lost, expected, worst in zip(losses, prospect.expected_loss, prospect.worst_loss, strict=True):
        mean = sum(lost) / RUNS
        spread = (sum((each - mean) ** 2 for each in lost) / RUNS / RUNS) ** 0.5
        assert abs(mean - expected) <= 3.5 * spread
        assert 0.75 * worst <= max(lost) <= worst
