"""Changing any value of a state, a character or a movement, within its range."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.core.audiences import Occurrence, tidy_audience
from rules.core.draft import Draft
from rules.core.journal import Secrecy
from rules.core.messages import Phrase, listing, msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, tidy_note
from rules.core.state import State
from rules.court.offers import Cause
from rules.court.purses import Purse, book
from rules.court.records import PERSON_FIELDS, STATE_FIELDS, Courtier, Crown, Field, Movement, Order, Shift
from rules.court.ruleset import band_of, figures, scale_of
from rules.court.sheets import CourtAction, field_name, sheet_of

FIELDS: dict[str, tuple[Field, ...]] = {
    "state": STATE_FIELDS,
    "person": PERSON_FIELDS,
    "movement": ("strength",),
}
MOST_SHIFTS = 50


def _subject(state: State, shift: Shift) -> tuple[Crown | Courtier | Movement, int, Phrase]:
    """The record to change, its realm and its name."""
    if shift.field not in FIELDS[shift.of]:
        raise ImpossibleError("refusal.unknown_row", id=shift.field)
    if shift.of == "state":
        return state.get(Crown, shift.id), shift.id, state.get(Realm, shift.id).name
    if shift.of == "person":
        person = state.get(Person, shift.id)
        return sheet_of(state, person.id), person.realm, person.name
    movement = state.get(Movement, shift.id)
    return movement, movement.realm, movement.name


def movement_secrecy(draft: Draft, movement: Movement) -> Secrecy:
    """A line that names a secret movement is for those who know of it, or whose order is about it."""
    around, own = draft.secrecy, movement.audience
    order = None if around.occurrence else draft.find(Order, around.order)
    if not movement.secret or (order and order.plan.secret and order.plan.movement == movement.id):
        return around
    if around.occurrence and around.secret and not (around.order and around.people):
        return Secrecy(
            True, tuple(each for each in own.people if each in around.people)
        )  # the GM's own words
    return own


@contextmanager
def occurring(draft: Draft, realm: int, audience: Secrecy, words: str = "") -> Iterator[None]:
    """What is written within can be told or hidden later. It is named by its words, or else its lines."""
    number, first = draft.new_id(Occurrence), len(draft.entries)
    with draft.known_to(replace(audience, occurrence=number)):
        yield
    lines = [entry.message for entry in draft.entries[first:] if entry.occurrence == number]
    occurrence = Occurrence(number, realm, words or listing(lines), order=audience.order, words=words)
    if lines:
        draft.put(occurrence.told_to(audience))


def _after_movement(draft: Draft, before: Movement) -> None:
    movement, scale = draft.get(Movement, before.id), figures(draft).movements.strength
    stage = band_of(scale.bands, movement.strength)
    if movement.strength <= 0:
        draft.delete(movement)
        draft.log(movement.realm, msg("journal.movement_dissolved", name=movement.name), tone="good")
    elif stage and stage != band_of(scale.bands, before.strength):
        line = msg("journal.movement_stage", name=movement.name, stage=stage.name)
        draft.log(movement.realm, line, tone="bad" if movement.strength > before.strength else "good")


def apply_shift(draft: Draft, shift: Shift, why: Phrase) -> None:
    record, realm, name = _subject(draft, shift)
    before = getattr(record, shift.field)
    after = scale_of(draft, shift.field).clamp(before + shift.by)
    if after == before:
        return
    if shift.field in ("funds", "debt"):
        moved = (after - before, 0) if shift.field == "funds" else (0, after - before)
        book(draft, Purse(realm, shift.id if shift.of == "person" else 0), why, *moved)
        return
    draft.put(replace(record, **{shift.field: after}))
    secrecy = movement_secrecy(draft, record) if isinstance(record, Movement) else draft.secrecy
    with draft.known_to(secrecy):
        draft.log(
            realm, msg("journal.shift", name=name, why=why, what=field_name(shift.field), by=after - before)
        )
        if isinstance(record, Movement):
            _after_movement(draft, record)
    if shift.field == "living" and abs(after - before) >= figures(draft).state.large_swing:
        with draft.known_to(Secrecy(secrecy.secret)):
            draft.topic, topic = "", draft.topic  # a word to the GM, not part of the year's news
            draft.log(realm, msg("journal.living_reminder"))
            draft.topic = topic


def apply_shifts(draft: Draft, shifts: Iterable[Shift], why: Phrase) -> None:
    for count, shift in enumerate(shifts, 1):
        require_between(count, 1, MOST_SHIFTS)
        require_between(shift.by)
        apply_shift(draft, shift, why)


class MakeChanges(CourtAction, frozen=True):
    """The GM changes values for a cause of their own: a harvest, a scandal, a victory's prestige."""

    ruling = True
    shifts: tuple[Shift, ...]
    words: str = ""
    secret: bool = False
    told: tuple[int, ...] = ()
    cause: Cause = "gm"  # the reason, where there are no words

    def apply(self, draft: Draft) -> None:
        why = tidy_note(self.words) or msg(f"cause.{self.cause}")
        if not (self.secret and self.shifts):
            apply_shifts(draft, self.shifts, why)
            return
        with occurring(draft, _subject(draft, self.shifts[0])[1], tidy_audience(True, self.told)):
            apply_shifts(draft, self.shifts, why)
