"""M1, M5, M6 and M7: the morale check and its modifiers."""

from msgspec.structs import replace

from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.joins import corruption_of
from rules.core.messages import Message, Phrase, msg
from rules.core.people import (
    LARGEST_MODIFIER,
    Laurels,
    Person,
    active_person,
    laurels_of,
    put_person,
    tidy_phrase,
)
from rules.core.questions import Roll, passing_faces
from rules.core.realms import Realm
from rules.core.refusals import require_between
from rules.core.state import State
from rules.morale.records import Battle, Command, FieldCheck, MoraleAction, Unit, figures


def general_modifier(state: State, person: Person) -> Amount:
    """M5 and M6."""
    rules, record = figures(state), laurels_of(state, person.id)
    reached = (row for row in rules.record_bonuses if row.least <= record.wins - record.losses)
    band = max(reached, key=lambda row: row.least, default=None)
    lines = [
        Amount(msg("part.record", wins=record.wins, losses=record.losses), band.bonus if band else 0, "M5"),
        Amount(msg("part.unproven"), 0 if record.wins else rules.unproven, "M6"),
    ]
    return total(person.name, lines, "M5")


def realm_modifier(state: State, realm: int) -> Amount:
    """M7."""
    level = corruption_of(state, realm).level
    return Amount(msg("part.corruption", level=level), level * figures(state).morale_a_level, "M7")


def morale_roll(state: State, purpose: Phrase, command: Command, own: int = 0) -> Roll:
    """M1."""
    rules, general = figures(state), active_person(state, command.general)
    lines = [
        *([general_modifier(state, general)] if general else []),
        realm_modifier(state, command.realm),
        Amount(msg("part.side_modifier"), command.modifier),
        Amount(msg("part.unit_modifier"), own),
    ]
    bonus = total(msg("morale.modifier"), lines, "M1")
    passing = passing_faces(
        rules.die, rules.target - bonus.value, rules.natural_failure, rules.natural_success
    )
    target = total(msg("number.dc"), [Amount(msg("part.base"), rules.target)], "M1")
    return Roll(purpose, rules.die, passing, bonus, target)


def unit_roll(state: State, unit: Unit) -> Roll:
    command = state.get(Battle, unit.battle).sides[unit.side]
    return morale_roll(state, msg("morale.check_of", name=unit.name), command, unit.modifier)


def throw_check(draft: Draft, realm: int, roll: Roll, unit: int = 0) -> tuple[bool, Message]:
    assert roll.bonus is not None and roll.passing is not None
    face = draft.roll(roll)
    passed = face in roll.passing
    verdict = msg("verdict.passed" if passed else "verdict.failed")
    needs = min(roll.passing, default=roll.sides + 1)
    line = msg(
        "journal.morale",
        what=roll.purpose,
        sides=roll.sides,
        face=face,
        needs=needs,
        verdict=verdict,
        unit=unit,
    )
    draft.log(realm, line, amount=roll.bonus, tone="good" if passed else "bad")
    return passed, line


def require_command(state: State, command: Command) -> None:
    require_between(command.modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    if command.realm:
        state.get(Realm, command.realm)
    if command.general:
        state.get(Person, command.general)


class QuickCheck(MoraleAction, frozen=True):
    """A check with no board, for a referee in the field."""

    command: Command

    def roll(self, state: State) -> Roll:
        return morale_roll(state, msg("morale.check"), self.command)

    def apply(self, draft: Draft) -> None:
        require_command(draft, self.command)
        passed, line = throw_check(draft, self.command.realm, self.roll(draft))
        last = draft.find(FieldCheck)
        draft.put(FieldCheck(last.number + 1 if last else 1, passed, line))


class WriteGeneral(MoraleAction, frozen=True):
    """Add a general, or set the name and record of the person numbered `person`."""

    ruling = True
    realm: int
    general_name: Phrase
    wins: int = 0
    losses: int = 0
    person: int = 0

    def apply(self, draft: Draft) -> None:
        name = tidy_phrase(self.general_name)
        if self.person:
            person = put_person(draft, replace(draft.get(Person, self.person), name=name), None)
        else:
            person = draft.put(Person(draft.new_id(Person), draft.get(Realm, self.realm).id, name))
        record = Laurels(person.id, require_between(self.wins, 0), require_between(self.losses, 0))
        if record != laurels_of(draft, person.id):
            draft.put(record)
        draft.log(person.realm, msg("journal.laurels", name=name, wins=record.wins, losses=record.losses))
