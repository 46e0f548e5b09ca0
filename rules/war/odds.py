"""A clash's exact odds, counted over every face of every die with the rules that resolve it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.messages import Phrase, msg
from rules.core.realms import Realm
from rules.core.state import State
from rules.war import reckoning
from rules.war.planning import stakes_open_to
from rules.war.records import FLANKS, Clash, War, facing, figures


class Prospect(NamedTuple):
    """For one pair of stakes. Each pair of numbers is the first side's and the second's."""

    expected_loss: tuple[Fraction, ...]
    worst_loss: tuple[int, ...]
    deaths: dict[int, Fraction]  # by person


class Odds(NamedTuple):
    wins: tuple[Fraction, ...]  # no stake changes these
    tie: Fraction
    sets_stake: tuple[Fraction, ...]
    prospects: dict[tuple[int, int], Prospect]


def _leads(sides: int, edge: Fraction) -> list[tuple[Fraction, int]]:
    """Each lead that one die plus `edge` can have over another, and in how many ways."""
    return [(edge + gap, sides - abs(gap)) for gap in range(1 - sides, sides)]


def _ways(sides: int, edge: Fraction) -> tuple[int, int]:
    leads = _leads(sides, edge)
    return sum(ways for lead, ways in leads if lead > 0), sum(ways for lead, ways in leads if lead < 0)


def _edge(state: State, clash: Clash, bonus: reckoning.Bonus) -> Fraction:
    """The first side's."""
    return bonus(state, clash, 0).exact - bonus(state, clash, 1).exact


def _fields(state: State, clash: Clash, tried: int = 0) -> Iterator[tuple[Clash, Fraction]]:
    """Each way that avoiding can turn out, and its chance."""
    attempts, sides = reckoning.shunned(clash)[tried:], figures(state).die
    if not attempts:
        yield clash, Fraction(1)
        return
    flank, host = attempts[0]
    edge = (
        reckoning.command_bonus(state, clash, facing(flank)).exact
        - reckoning.commander_bonus(state, clash, host).exact
    )
    slips = Fraction(_ways(sides, edge)[0], sides * sides)
    for avoided, chance in ((True, slips), (False, 1 - slips)):
        if chance:
            after = reckoning.with_host(clash, flank, replace(host, avoided=avoided))
            yield from ((field, chance * rest) for field, rest in _fields(state, after, tried + 1))


def odds_of(state: State, clash: Clash) -> Odds:
    """For a clash that is still being planned."""
    rules, stakes = figures(state), stakes_open_to(state, state.get(War, clash.war))
    rolls = rules.die**2
    wins, sets = [Fraction(0)] * 2, [Fraction(0)] * 2
    # Each of these is by the side whose stake applies, then that stake, then a side or a person.
    expected: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
    deaths: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
    worst: Counter[tuple[int, int, int]] = Counter()
    for field, chance in _fields(state, clash):
        ways = _ways(rules.die, _edge(state, field, reckoning.stake_bonus))
        setters = [(flank, chance * Fraction(ways[flank], sum(ways))) for flank in FLANKS if ways[flank]]
        ahead = _edge(state, field, reckoning.battle_bonus)
        for setter, share in setters:
            sets[setter] += share
        for flank, edge in zip(FLANKS, (ahead, -ahead), strict=True):
            wins[flank] += chance * Fraction(_ways(rules.die, edge)[0], rolls)
            strengths, leads = reckoning.powers(state, field, flank), _leads(rules.die, edge)
            people = [person for host in field.sides[flank].fighting for person in host.people]
            for stake in stakes:
                losses = [
                    (sum(reckoning.shares(rules, reckoning.exact_loss(rules, lead, stake), strengths)), n)
                    for lead, n in leads
                ]
                mean = Fraction(sum(loss * n for loss, n in losses), rolls)
                risk = 1 - Fraction(len(reckoning.surviving_faces(rules, stake)), rules.die)
                for setter, share in setters:
                    expected[setter, stake, flank] += share * mean
                    worst[setter, stake, flank] = max(
                        worst[setter, stake, flank], *(loss for loss, _ in losses)
                    )
                    for person in people:
                        deaths[setter, stake, person] += share * risk
    prospects = {
        (one, other): Prospect(
            tuple(expected[0, one, flank] + expected[1, other, flank] for flank in FLANKS),
            tuple(max(worst[0, one, flank], worst[1, other, flank]) for flank in FLANKS),
            {person: deaths[0, one, person] + deaths[1, other, person] for person in clash.people},
        )
        for one, other in product(stakes, repeat=2)
    }
    return Odds(tuple(wins), 1 - sum(wins, Fraction(0)), tuple(sets), prospects)


def step_odds(state: State, clash: Clash) -> list[tuple[Phrase, Fraction]]:
    """For a clash under way: how the opposed rolls of its next step may fall."""
    sides = figures(state).die
    if clash.stage == "avoid":
        fields, odds = list(_fields(state, clash)), list[tuple[Phrase, Fraction]]()
        for flank, host in reckoning.shunned(clash):
            avoided = replace(host, avoided=True)
            chances = (chance for field, chance in fields if avoided in field.sides[flank].hosts)
            odds.append(
                (msg("odds.avoids", name=state.get(Realm, host.realm).name), sum(chances, Fraction(0)))
            )
        return odds
    if clash.stage not in ("stake", "battle"):
        return []
    staking = clash.stage == "stake"
    ways = _ways(sides, _edge(state, clash, reckoning.stake_bonus if staking else reckoning.battle_bonus))
    key, rolls = ("odds.own_stake", sum(ways)) if staking else ("odds.wins", sides * sides)
    return [
        (msg(key, name=reckoning.side_name(state, side)), Fraction(won, rolls))
        for side, won in zip(clash.sides, ways, strict=True)
    ]
