"""C1: a character's leaving, which every system feels."""

from typing import Any, TypeVar

from msgspec.structs import replace

from rules.campaign.players import CONCEALABLE
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.audiences import Concealable, tidy_audience
from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person, Status
from rules.core.state import State
from rules.court.characters import WriteCharacter
from rules.court.records import Courtier, Order
from rules.court.ruleset import figures
from rules.court.sheets import CourtAction, sheet_of

C = TypeVar("C", bound=Concealable)


def _set_status(draft: Draft, person: Person, status: Status) -> None:
    """Offices are left empty for good: someone brought back does not find them waiting."""
    if status == person.status:
        return
    draft.put(replace(person, status=status))
    for system in GAME_SYSTEMS:
        system.drop_person(draft, person)
    draft.log(
        person.realm,
        msg(f"journal.now_{status}", name=person.name),
        tone="bad" if status == "dead" else "plain",
    )


class SetStatus(CourtAction, frozen=True):
    """A character retires to the records, dies, or by the GM's word comes back."""

    person: int
    status: Status

    def apply(self, draft: Draft) -> None:
        draft.ruling |= self.status == "active"
        _set_status(draft, draft.get(Person, self.person), self.status)


def has_acted(state: State, person: int) -> bool:
    """Whether a character has played this year's turn: spent time, or given an order."""
    if sheet_of(state, person).time < figures(state).actions.time:
        return True
    own = (order for order in state.all(Order) if person in (order.plan.person, order.plan.patron))
    return any(order.result is None or order.result.year == this_year(state) for order in own)


def _hand_down(draft: Draft, old: int, new: int) -> None:
    """Tell the successor every secret that the old one knows today, and so none that an NPC learns later."""

    def told(thing: C) -> C:
        audience = thing.audience
        if not audience.secret or old not in audience.people or audience.order or audience.occurrence:
            return thing
        return thing.told_to(tidy_audience(True, (*audience.people, new)))

    for kind in CONCEALABLE.values():
        record: Any
        for record in draft.all(kind):
            draft.put(told(record))
    for sheet in draft.all(Courtier):
        draft.put(replace(sheet, traits=tuple(map(told, sheet.traits))))


class ReplaceCharacter(CourtAction, frozen=True):
    """A player takes a new character, who has full time in its first turn. The old one is an NPC, or retires.

    That turn is this year's if `at_once`, which by default it is unless the old one has played it.
    """

    person: int
    newcomer: str
    stays: bool = True
    at_once: bool | None = None

    def apply(self, draft: Draft) -> None:
        old, sheet = draft.get(Person, self.person), sheet_of(draft, self.person)
        at_once = not has_acted(draft, old.id) if self.at_once is None else self.at_once
        new = WriteCharacter(old.realm, self.newcomer, sheet.player).write(draft)
        if not at_once:
            draft.put(replace(sheet_of(draft, new.id), time=0))
        draft.log(
            old.realm, msg("journal.succeeded" if at_once else "journal.replaced", old=old.name, new=new.name)
        )
        draft.put(replace(sheet, successor=new.id, replaced=this_year(draft)))
        _hand_down(draft, old.id, new.id)
        if self.stays and old.status == "active":
            draft.update(Person, old.id, npc=True)
            draft.update(Courtier, old.id, player="")
        elif old.status == "active":
            _set_status(draft, draft.get(Person, old.id), "retired")
