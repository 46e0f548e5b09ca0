"""C1 to C8: writing a character's sheet."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.journal import Secrecy
from rules.core.messages import Phrase, msg
from rules.core.people import LARGEST_MODIFIER, Person, put_person, tidy_phrase
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, require_row, tidy_name, tidy_note
from rules.court.records import LARGEST_PORTRAIT, PERSON_FIELDS, Order, PersonField, Portrait, Shift, Trait
from rules.court.ruleset import figures
from rules.court.sheets import CourtAction, StateAction, sheet_of
from rules.court.shifts import apply_shift
from rules.court.states import limits_of
from rules.court.titles import title_now

ANY_TAG = "any"
MOST_TRAITS = 12


class WriteCharacter(StateAction, frozen=True):
    """Add a character, or change the one numbered `person`."""

    person_name: Phrase
    player: str = ""
    npc: bool = False
    values: Mapping[PersonField, int] = {}
    traits: tuple[Trait, ...] = ()
    own_master: bool | None = None
    person: int = 0
    audience: Secrecy | None = None  # of an NPC
    person_title: str | None = None  # None leaves it as it is, and likewise the next two
    biography: str | None = None
    notes: str | None = None

    def _traits(self, draft: Draft) -> tuple[Trait, ...]:
        require_between(len(self.traits), 0, MOST_TRAITS)
        traits = tuple(
            replace(each, name=tidy_name(each.name)).told_to(tidy_audience(each.secret, each.told))
            for each in self.traits
        )
        for trait in traits:
            require_between(trait.modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)
            if trait.tag not in ("", ANY_TAG):
                require_row(figures(draft).tags, trait.tag)
            if sum(other.name == trait.name for other in traits) > 1:
                raise ImpossibleError("refusal.same_trait", name=trait.name)
        return traits

    def write(self, draft: Draft) -> Person:
        name = tidy_phrase(self.person_name)
        if self.person:
            draft.ruling = True
            person = replace(draft.get(Person, self.person), name=name, npc=self.npc)
        else:
            person = Person(draft.new_id(Person), draft.get(Realm, self.realm).id, name, self.npc)
        is_renamed = self.person and draft.get(Person, self.person).name != name
        person = put_person(draft, person, self.audience)
        for order in draft.all(Order) if is_renamed else ():
            if person.id in order.plan.doers:
                draft.put(replace(order, title=title_now(draft, order)))
        if not self.person:
            with draft.known_to(person.audience):
                draft.log(person.realm, msg("journal.person_added", name=name))
        old = sheet_of(draft, person.id)
        player = tidy_name(self.player, optional=True)
        sheet = replace(
            old,
            player=player,
            traits=self._traits(draft),
            own_master=self.own_master,
            title=old.title if self.person_title is None else tidy_name(self.person_title, optional=True),
            biography=old.biography if self.biography is None else tidy_note(self.biography),
            notes=old.notes if self.notes is None else tidy_note(self.notes),
        )
        if sheet != old:
            draft.put(sheet)
        with draft.known_to(Secrecy(True, (person.id,))):
            if self.person:
                draft.log(person.realm, msg("journal.person_edited", name=name))
            why = msg("cause.gm" if self.person else "ledger.opening")
            for field in PERSON_FIELDS:
                if field in self.values:
                    by = require_between(self.values[field], *limits_of(draft, field)) - getattr(sheet, field)
                    apply_shift(draft, Shift("person", person.id, field, by), why)
        return person

    def apply(self, draft: Draft) -> None:
        self.write(draft)


class SetPortrait(CourtAction, frozen=True):
    """No bytes takes the portrait away."""

    person: int
    jpeg: bytes

    def apply(self, draft: Draft) -> None:
        person = draft.get(Person, self.person)
        require_between(len(self.jpeg), 0, LARGEST_PORTRAIT)
        draft.keep(Portrait(person.id, self.jpeg), self.jpeg)
        draft.log(person.realm, msg("journal.person_edited", name=person.name), secret=True)
