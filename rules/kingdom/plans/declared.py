"""What must hold of the plans, and what the players know of them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.declaration import Viewpoint
from rules.core.state import State
from rules.hexmap.fog import fog_at
from rules.kingdom.plans.records import Agenda
from rules.kingdom.records import Kingdom


def agenda_faults(state: State, agendas: Sequence[Agenda]) -> Iterator[str]:
    """A project that has become impossible is no fault: it is shown as such, and struck out in its turn."""
    for agenda in agendas:
        state.get(Kingdom, agenda.realm)
        if any(each.action.realm != agenda.realm for held in agenda.lists.values() for each in held):
            yield f"agenda {agenda.realm}"


def known_agendas(state: State, viewpoint: Viewpoint) -> Iterator[Agenda]:
    """Their own realms', without what the GM has put in the fog."""
    for agenda in state.all(Agenda):
        if agenda.realm in viewpoint.realms:
            lists = {
                slot: tuple(each for each in held if not each.hex or fog_at(state, each.hex))
                for slot, held in agenda.lists.items()
            }
            yield replace(agenda, lists=lists)
