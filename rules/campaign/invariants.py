"""What must hold of any campaign. It is checked on opening, on undo and by `hexcrown check`."""

from collections.abc import Iterator

from rules.campaign.kinds import KINDS, REQUIRED_KINDS
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.people import Person, PersonRecord
from rules.core.realms import Realm
from rules.core.records import Counters, Numbered
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.house.checks import rule_faults


def _shared_faults(state: State) -> Iterator[str]:
    for kind in REQUIRED_KINDS:
        state.get(kind)
    last = (state.find(Counters) or Counters()).last
    for kind in KINDS.values():
        for record in state.all(kind):
            realm = getattr(record, "realm", None)
            if realm is not None and state.find(Realm, realm) is None:
                yield f"{kind.kind} {record.key} realm"
            if isinstance(record, PersonRecord) and state.find(Person, record.key) is None:
                yield f"{kind.kind} {record.key} person"
            if isinstance(record, Numbered) and record.id > last.get(kind.kind, 0):
                yield f"{kind.kind} {record.id} counter"


def faults(state: State) -> list[str]:
    """The places where the campaign contradicts itself, by kind of record and key."""
    found: list[str] = []
    try:
        found.extend(_shared_faults(state))
        if unplayable := rule_faults(state):
            return [*found, *unplayable]  # the other checks reckon with the rules
        for system in GAME_SYSTEMS:
            for invariant in system.invariants:
                found.extend(invariant(state))
    except ImpossibleError as error:
        reason = error.objection.reason
        found.append(" ".join([reason.key.removeprefix("refusal."), *map(str, reason.args.values())]))
    return found
