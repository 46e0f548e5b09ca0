"""Warnings from exact odds: the real rules are played for every face of the die.

They take the sheet as it stands, and leave out what nobody can count on: purchases, sales and events.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.core.calendar import months_a_year
from rules.core.draft import Draft
from rules.core.messages import Message, msg
from rules.core.questions import Question
from rules.core.state import State
from rules.kingdom.checks import check_roll
from rules.kingdom.holdings import size
from rules.kingdom.income import collect_taxes
from rules.kingdom.items import fill_slots
from rules.kingdom.records import Kingdom
from rules.kingdom.ruleset import STATS, figures, stat_name
from rules.kingdom.sheet import consumption, in_anarchy
from rules.kingdom.turn import steps_left
from rules.kingdom.upkeep import close_upkeep, must_lose_hex, open_upkeep

EVEN = Fraction(1, 2)


class Caution(NamedTuple):
    message: Message
    rule: str
    odds: Fraction | None = None


class _Ones:
    """For the dice that name new items, which change no figure."""

    def answer(self, question: Question) -> int:
        return 1


def _faces(state: State) -> range:
    return range(1, figures(state).sheet.die + 1)


def _treasury(state: State, realm: int) -> int:
    return state.get(Kingdom, realm).treasury


def _supposing(state: State, realm: int, **fields: object) -> Draft:
    draft = Draft(state)
    draft.update(Kingdom, realm, **fields)
    return draft


def _upkeep(state: State, realm: int, face: int) -> Draft:
    draft = Draft(state, _Ones(), [face])
    open_upkeep(draft, realm)
    return draft


def _upkeep_changes(state: State, realm: int) -> Counter[int]:
    """Each change that an Upkeep may make to the treasury, and on how many faces."""
    before = _treasury(state, realm)
    return Counter(_treasury(_upkeep(state, realm, face), realm) - before for face in _faces(state))


def _taxes(state: State, realm: int) -> Counter[int]:
    drafts = [Draft(state, None, [face]) for face in _faces(state)]
    for draft in drafts:
        collect_taxes(draft, realm)
    return Counter(_treasury(draft, realm) - _treasury(state, realm) for draft in drafts)


def _taxes_due(state: State, realm: int) -> bool:
    ahead = [*steps_left(state, realm), *figures(state).month]
    return ahead.index("income") < ahead.index("stability")


def _moved(ways: Counter[int], changes: Counter[int]) -> Counter[int]:
    after = Counter[int]()
    for value, count in ways.items():
        for change, faces in changes.items():
            after[value + change] += count * faces
    return after


def debt_odds(state: State, realm: int) -> Iterator[Fraction]:
    """For each coming Upkeep, without end: the chance that the treasury has run out by then."""
    usual = _supposing(state, realm, factors=())
    taxes, upkeep = _taxes(state, realm), _upkeep_changes(state, realm)
    later = _upkeep_changes(usual, realm) if state.get(Kingdom, realm).factors else upkeep
    income = taxes if _taxes_due(state, realm) else Counter([0])
    solvent, every = Counter([_treasury(state, realm)]), 1
    while True:
        ways = _moved(_moved(solvent, income), upkeep)
        solvent = Counter({value: count for value, count in ways.items() if value >= 0})
        every *= income.total() * upkeep.total()
        yield 1 - Fraction(solvent.total(), every)
        income, upkeep = taxes, later


def _money(state: State, realm: int) -> Iterator[Caution]:
    """The month by which the treasury is likelier empty than not; failing that, the risk within a year."""
    treasury, year = _treasury(state, realm), months_a_year(state)
    if treasury < 0:
        yield Caution(msg("warning.in_debt", unrest=figures(state).upkeep.debt_unrest), "K12")
        return
    usual = _supposing(state, realm, factors=())
    if treasury >= year * max(consumption(each, realm).value for each in (state, usual)):
        return
    first = int("stability" not in steps_left(state, realm))
    for months, odds in zip(range(first, first + year), debt_odds(state, realm), strict=False):
        if odds >= EVEN:
            line = msg("warning.runs_out", n=months) if months else msg("warning.runs_out_now")
            yield Caution(line, "K12", None if months else odds)
            return
    if odds >= Fraction(1, len(_faces(state))):
        yield Caution(msg("warning.may_run_out", n=year), "K12", odds)


def _unrest(state: State, realm: int) -> Iterator[Caution]:
    def harm(taxes: int, face: int) -> tuple[bool, bool]:
        draft = _upkeep(_supposing(state, realm, treasury=_treasury(state, realm) + taxes), realm, face)
        loses = must_lose_hex(draft, realm)
        close_upkeep(draft, realm)
        return loses, in_anarchy(draft, realm) and not in_anarchy(state, realm)

    if any(harm(0, 1)):  # the worst case
        income = _taxes(state, realm) if _taxes_due(state, realm) else Counter([0])
        cases = [(harm(taxes, face), ways) for taxes, ways in income.items() for face in _faces(state)]
        for index, (line, rule) in enumerate(((msg("warning.hex"), "K14"), (msg("warning.anarchy"), "K8"))):
            if count := sum(ways for outcome, ways in cases if outcome[index]):
                yield Caution(line, rule, Fraction(count, income.total() * len(_faces(state))))


def _checks(state: State, realm: int) -> Iterator[Caution]:
    """Those that fail more often than they pass."""
    for stat in STATS:
        roll = check_roll(state, realm, stat)
        if not roll.passing:
            yield Caution(msg("warning.never", stat=stat_name(stat)), "K6")
        elif roll.odds < EVEN:
            key = "warning.only_on" if roll.passing[0] < roll.sides else "warning.only_on_highest"
            yield Caution(msg(key, stat=stat_name(stat), face=roll.passing[0]), "K6", roll.odds)


def warnings(state: State, realm: int) -> list[Caution]:
    """The gravest first. A kingdom with no land has no Upkeep, and so nothing to fear yet."""
    if not size(state, realm):
        return []
    stocked = Draft(state, _Ones())
    fill_slots(stocked, realm)  # once, and not again for every face
    found = [*_unrest(stocked, realm), *_money(stocked, realm)]
    if in_anarchy(state, realm):
        return [Caution(msg("warning.in_anarchy", unrest=figures(state).sheet.anarchy), "K8"), *found]
    return [*found, *_checks(state, realm)]
