"""What must hold of any campaign. It is checked on opening, before each write and by `hexcrown check`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from rules.campaign.kinds import KINDS, REQUIRED_KINDS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.invariants import Findings, Invariant, OfEach
from rules.core.people import Person, PersonRecord
from rules.core.realms import Realm
from rules.core.records import Counters, Numbered, Record
from rules.core.refusals import ImpossibleError
from rules.core.state import Campaign, State
from rules.core.systems import Systems
from rules.house.checks import rule_faults


def _required(state: State) -> Iterable[str]:
    for kind in REQUIRED_KINDS:
        state.get(kind)
    return ()


def _without_realm(state: State, records: Sequence[Any]) -> Iterator[str]:
    realms = state.table(Realm).records
    return (f"{r.kind} {r.key} realm" for r in records if r.realm is not None and r.realm not in realms)


def _without_person(state: State, records: Sequence[Record]) -> Iterator[str]:
    return (f"{each.kind} {each.key} person" for each in records if state.find(Person, each.key) is None)


def _uncounted(kind: type[Numbered], state: State) -> Iterator[str]:
    ids: Any = state.table(kind).records
    if ids and (highest := max(ids)) > (state.find(Counters) or Counters()).last.get(kind.kind, 0):
        yield f"{kind.kind} {highest} counter"


_SHARED: tuple[Invariant, ...] = (
    _required,
    *(OfEach(kind, _without_realm) for kind in KINDS.values() if hasattr(kind, "realm")),
    *(OfEach(kind, _without_person) for kind in KINDS.values() if issubclass(kind, PersonRecord)),
    *(partial(_uncounted, kind) for kind in KINDS.values() if issubclass(kind, Numbered)),
)
_OF_SYSTEMS = tuple(invariant for system in GAME_SYSTEMS for invariant in system.invariants)


def _gathered(run: Callable[[Invariant], Iterable[str]]) -> list[str]:
    found: list[str] = []
    try:
        for invariant in _SHARED:
            found.extend(run(invariant))
        if unplayable := list(run(rule_faults)):
            return [*found, *unplayable]  # the other checks reckon with the rules
        for invariant in _OF_SYSTEMS:
            found.extend(run(invariant))
    except ImpossibleError as error:
        reason = error.objection.reason
        found.append(" ".join([reason.key.removeprefix("refusal."), *map(str, reason.args.values())]))
    return found


def faults(state: State) -> list[str]:
    """The places where the campaign contradicts itself, by kind of record and key."""
    return _gathered(lambda invariant: invariant(state))


def fresh_faults(campaign: Campaign) -> list[str]:
    """The same faults, without a second look at what held in an earlier version and has not changed."""
    findings = campaign.table(Systems).memo.setdefault(Findings, Findings())  # a table that hardly changes
    return _gathered(lambda invariant: findings.faults(invariant, campaign))
