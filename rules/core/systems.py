"""Which of the rule systems a campaign plays. Switching one off hides it and loses nothing."""

from typing import Literal, TypeAlias, get_args

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import listing, msg
from rules.core.records import Record
from rules.core.refusals import ImpossibleError
from rules.core.state import State

System: TypeAlias = Literal["map", "kingdom", "court"]
SYSTEMS: tuple[System, ...] = get_args(System)


class Systems(Record, frozen=True):
    kind = "systems"
    on: tuple[System, ...] = ("map", "kingdom")


def plays(state: State, system: System) -> bool:
    return system in state.get(Systems).on


def systems_of(chosen: tuple[System, ...]) -> Systems:
    """A kingdom brings the map with it."""
    on = tuple(system for system in SYSTEMS if system in chosen or (system == "map" and "kingdom" in chosen))
    if not on:
        raise ImpossibleError("refusal.no_system")
    return Systems(on)


class ChooseSystems(Action, frozen=True):
    ruling = True
    on: tuple[System, ...]

    def apply(self, draft: Draft) -> None:
        names = listing(msg(f"system.{system}") for system in draft.put(systems_of(self.on)).on)
        draft.log(0, msg("journal.systems", systems=names))
