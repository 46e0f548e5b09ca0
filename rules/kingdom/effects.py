"""The few kinds of step that every event is built from: what each does, and how it reads."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.dice import parse_dice, throw
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.core.modifiers import Modifier
from rules.core.people import Person
from rules.core.refusals import ImpossibleError, require_between
from rules.core.state import State
from rules.hexmap.edits import set_mark
from rules.kingdom.checks import make_check
from rules.kingdom.construction import tear_down
from rules.kingdom.districts import occupied
from rules.kingdom.government import unseat
from rules.kingdom.holdings import building
from rules.kingdom.ledger import change_treasury, change_unrest
from rules.kingdom.offices import office_of
from rules.kingdom.records import City, Factor, Kingdom, Lot
from rules.kingdom.ruleset import Effect, EffectKind, Event, Target, figures, stat_name

NEEDS_TARGET: dict[EffectKind, Target] = {
    "unclear": "hex",
    "halt": "city",
    "destroy": "city",
    "vacate": "leader",
}
HAS_AMOUNT: tuple[EffectKind, ...] = ("treasury", "unrest", "stat", "consumption", "destroy")
HAS_STAT: tuple[EffectKind, ...] = ("stat", "destroy")
LARGEST_PERCENT = 1000


class Struck(NamedTuple):
    """What an event has hit."""

    person: Person | None = None
    city: City | None = None
    hex: Hex | None = None


def require_sound(event: Event) -> None:
    """Refuse an event whose steps could not be played."""
    for effect in event.effects:
        dice = parse_dice(effect.amount)
        if NEEDS_TARGET.get(effect.kind, event.target) != event.target:
            needed = msg(f"target.{NEEDS_TARGET[effect.kind]}")
            raise ImpossibleError(
                "refusal.effect_target", effect=msg(f"effect_kind.{effect.kind}"), target=needed
            )
        if effect.when != "always" and event.check is None:
            raise ImpossibleError("refusal.effect_check")
        if effect.kind == "halt" and not (event.lasting and effect.when == "always"):
            raise ImpossibleError("refusal.effect_halt")
        if effect.kind == "consumption":
            if dice.sides:
                raise ImpossibleError("refusal.effect_percent")
            require_between(dice.sign * dice.number, 0, LARGEST_PERCENT)


def describe(state: State, effect: Effect) -> Message:
    dice = parse_dice(effect.amount)
    return msg(
        f"effect.{effect.kind}",
        amount=dice.phrase(),
        dice=str(dice),
        stat=stat_name(effect.stat),
        n=figures(state).events.effect_months,
    )


def built_blocks(state: State, city: City) -> Iterator[tuple[int, Lot]]:
    """A district's index and a building, once for each block that the building covers."""
    for index, district in enumerate(city.districts):
        for lot in occupied(state, district).values():
            yield index, lot


def _destroy(draft: Draft, realm: int, event: Event, effect: Effect, city: City, count: int) -> None:
    """A building falls whole when any of its blocks does."""
    untouched = list(built_blocks(draft, city))
    for _ in range(count):
        if not untouched:
            return
        block = index, lot = draft.pick(event.name, untouched)
        untouched.remove(block)
        row = building(draft, lot.building)
        if not make_check(draft, realm, effect.stat, about=row.name).passed:
            untouched = [other for other in untouched if other != block]
            tear_down(draft, city.id, index, lot, leaves_rubble=True)
            draft.log(
                realm, msg("journal.destroyed", building=row.name, name=city.name), city.hex, tone="bad"
            )
            change_unrest(draft, realm, figures(draft).cities.destroyed_unrest, event.name)


def apply_effect(draft: Draft, realm: int, event: Event, effect: Effect, struck: Struck) -> None:
    purpose = msg("roll.effect", event=event.name, what=msg(f"effect_kind.{effect.kind}"))
    value = throw(draft, realm, effect.amount, purpose) if effect.kind in HAS_AMOUNT else 0
    line = msg("journal.effect", event=event.name, effect=describe(draft, effect))
    match effect.kind:
        case "treasury":
            change_treasury(draft, realm, value, event.name, tone="bad")
        case "unrest":
            change_unrest(draft, realm, value, event.name)
        case "stat":
            months = figures(draft).events.effect_months
            draft.put(Modifier(draft.new_id(Modifier), realm, effect.stat, value, event.name, months))
            draft.log(realm, line, tone="good" if value > 0 else "bad")
        case "consumption":
            draft.update(
                Kingdom, realm, factors=(*draft.get(Kingdom, realm).factors, Factor(event.name, value))
            )
            draft.log(realm, line, tone="bad" if value > 100 else "good")
        case "unclear" if struck.hex:
            set_mark(draft, [struck.hex], "cleared", present=False)
            draft.log(realm, line, struck.hex, tone="bad")
        case "halt" if struck.city:  # the ban itself is read from the lasting event
            draft.log(realm, line, struck.city.hex, tone="bad")
        case "destroy" if struck.city:
            _destroy(draft, realm, event, effect, draft.get(City, struck.city.id), value)
        case "vacate" if struck.person and (office := office_of(draft, struck.person)):
            draft.update(Person, struck.person.id, status="dead")
            unseat(draft, struck.person)
            draft.log(realm, msg("journal.slain", office=office.name, name=struck.person.name), tone="bad")
