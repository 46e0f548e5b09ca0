"""Writing, changing and removing the GM's own entries in the chronicle."""

from rules.core.actions import Action
from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, tidy_note
from rules.core.remarks import Remark
from rules.hexmap.grid import require_on_map


class WriteRemark(Action, frozen=True):
    """Add an entry, or change the one numbered `remark`."""

    month: int
    text: str
    secret: bool = False
    hex: Hex | None = None
    of_realm: int = 0
    of_person: int = 0
    remark: int = 0
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        old = draft.get(Remark, self.remark) if self.remark else None
        if not (text := tidy_note(tidy_note(self.text))):  # twice: composing its accents may lengthen a text
            raise ImpossibleError("refusal.empty_remark")
        if self.hex and self.hex != (old and old.hex):
            require_on_map(draft, self.hex)
        if self.of_realm not in (0, old and old.of_realm):
            draft.get(Realm, self.of_realm)
        if self.of_person not in (0, old and old.of_person):
            draft.get(Person, self.of_person)
        number, month = old.id if old else draft.new_id(Remark), require_between(self.month, 0)
        remark = Remark(number, month, text, self.secret, self.hex, self.of_realm, self.of_person)
        draft.put(remark.told_to(tidy_audience(self.secret, self.told)))


class RemoveRemark(Action, frozen=True):
    remark: int

    def apply(self, draft: Draft) -> None:
        draft.delete(draft.get(Remark, self.remark))
