"""Creating a state, and the GM's edits of its sheet."""

from collections.abc import Mapping

import msgspec

from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.people import require_subject
from rules.core.realms import Realm, realm_or_new
from rules.core.refusals import LARGEST_NUMBER, ImpossibleError, require_between
from rules.core.state import State
from rules.court.purses import Purse, book
from rules.court.records import STATE_FIELDS, Crown, Field, Post, Shift, StateField
from rules.court.ruleset import figures, scale_of
from rules.court.sheets import CourtAction, StateAction
from rules.court.shifts import apply_shift


def limits_of(state: State, field: Field) -> tuple[int, int]:
    scale = scale_of(state, field)
    return scale.clamp(-LARGEST_NUMBER), scale.clamp(LARGEST_NUMBER)


def open_state(draft: Draft, realm: Realm, values: Mapping[StateField, int], faction: bool) -> None:
    """Powers given without a normal value are at their normal value."""
    if draft.find(Crown, realm.id):
        raise ImpossibleError("refusal.has_sheet", name=realm.name)
    start: dict[str, int] = {field: scale_of(draft, field).start for field in STATE_FIELDS}
    start |= {"army_normal": values.get("army", 0), "navy_normal": values.get("navy", 0)}
    for field, value in values.items():
        start[field] = require_between(value, *limits_of(draft, field))
    money = start.pop("funds"), start.pop("debt")
    draft.put(msgspec.convert({"realm": realm.id, "faction": faction, **start}, Crown))
    draft.log(
        realm.id, msg("journal.faction_founded" if faction else "journal.state_founded", name=realm.name)
    )
    book(draft, Purse(realm.id), msg("ledger.opening"), *money)


def _set_surcharges(draft: Draft, realm: int, surcharges: tuple[int, int]) -> None:
    army, navy = (require_between(surcharge, 0) for surcharge in surcharges)
    draft.update(Crown, realm, army_surcharge=army, navy_surcharge=navy)


class FoundState(CourtAction, frozen=True):
    """The players' state, a foreign power or a rebel faction. With `realm`, a sheet for one that has none."""

    realm_name: str
    values: Mapping[StateField, int] = {}
    surcharges: tuple[int, int] = (0, 0)  # W10: the army's and the navy's
    colour: str = "#24629e"
    npc: bool = False
    faction: bool = False
    usual_posts: bool = False
    realm: int = 0

    def apply(self, draft: Draft) -> None:
        realm = realm_or_new(draft, self.realm, self.realm_name, self.colour, self.npc)
        open_state(draft, realm, self.values, self.faction)
        _set_surcharges(draft, realm.id, self.surcharges)
        for post in figures(draft).posts if self.usual_posts else ():
            draft.put(Post(draft.new_id(Post), realm.id, post.name, post.major, post.council))


class EditState(StateAction, frozen=True):
    ruling = True
    values: Mapping[StateField, int] = {}
    surcharges: tuple[int, int] | None = None

    def apply(self, draft: Draft) -> None:
        before = draft.get(Crown, self.realm)
        for field in STATE_FIELDS:
            if field in self.values:
                by = require_between(self.values[field], *limits_of(draft, field)) - getattr(before, field)
                apply_shift(draft, Shift("state", self.realm, field, by), msg("cause.gm"))
        if self.surcharges not in (None, (before.army_surcharge, before.navy_surcharge)) and self.surcharges:
            _set_surcharges(draft, self.realm, self.surcharges)
            draft.log(self.realm, msg("journal.surcharges", army=self.surcharges[0], navy=self.surcharges[1]))


class CrownKing(StateAction, frozen=True):
    """Person 0 leaves the throne empty."""

    person: int

    def apply(self, draft: Draft) -> None:
        name = require_subject(draft, self.realm, self.person).name if self.person else msg("court.nobody")
        draft.update(Crown, self.realm, king=self.person)
        draft.log(self.realm, msg("journal.crowned", name=name))
