"""C1: a character's leaving, which every system feels."""

from msgspec.structs import replace

from rules.campaign.systems import GAME_SYSTEMS
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import Person, Status
from rules.court.characters import WriteCharacter
from rules.court.sheets import CourtAction, sheet_of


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


class ReplaceCharacter(CourtAction, frozen=True):
    """A player takes a new character, with no time until next year. The old one is an NPC, or retires."""

    person: int
    newcomer: str
    stays: bool = True

    def apply(self, draft: Draft) -> None:
        old, player = draft.get(Person, self.person), sheet_of(draft, self.person).player
        new = WriteCharacter(old.realm, self.newcomer, player, values={"time": 0}).write(draft)
        draft.log(old.realm, msg("journal.replaced", old=old.name, new=new.name))
        if self.stays and old.status == "active":
            draft.update(Person, old.id, npc=True)
            draft.put(replace(sheet_of(draft, old.id), player=""))
        elif old.status == "active":
            _set_status(draft, old, "retired")
