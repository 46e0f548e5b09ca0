"""K26 and K27: foreseeing events and playing them."""

from fractions import Fraction
from itertools import accumulate

from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.messages import Phrase, msg
from rules.core.modifiers import modifiable
from rules.core.people import active_person
from rules.core.questions import Choice, Roll
from rules.core.realms import belongings
from rules.core.state import State
from rules.hexmap.edits import set_mark
from rules.hexmap.records import hexes_of, owner_of
from rules.kingdom.checks import make_check
from rules.kingdom.effects import Struck, apply_effect, built_blocks
from rules.kingdom.holdings import cities_of
from rules.kingdom.offices import leaders
from rules.kingdom.records import City, Omen, Trouble, Turn
from rules.kingdom.ruleset import Event, Stat, When, figures


def event_chance(state: State, realm: int) -> Amount:
    """K26."""
    rules = figures(state).events
    if state.get(Turn, realm).had_event:
        line = Amount(msg("part.after_event"), rules.chance)
    else:
        line = Amount(msg("part.after_quiet"), rules.chance_after_quiet)
    return modifiable(state, realm, "event_chance", [line], "K26")


def event_table(state: State) -> list[tuple[Event, range, Fraction]]:
    """Each event of the table, with the faces that pick it and their odds."""
    table = figures(state).events.table
    ends = list(accumulate(event.weight for event in table))
    return [
        (event, range(end - event.weight + 1, end + 1), Fraction(event.weight, ends[-1] or 1))
        for event, end in zip(table, ends, strict=True)
    ]


def checks_of(event: Event) -> list[Stat]:
    """The stats that playing the event may check."""
    stats = [event.check, *(effect.stat for effect in event.effects if effect.kind == "destroy")]
    return [stat for stat in dict.fromkeys(stats) if stat]


def foresee(draft: Draft, realm: int) -> None:
    """Decide next month's event, unless the GM already has."""
    if draft.find(Omen, realm):
        draft.log(realm, msg("journal.event_chosen"))
        return
    sides, chance = figures(draft).events.die, event_chance(draft, realm)
    passing = tuple(range(1, min(chance.value, sides) + 1))
    face = draft.roll(Roll(msg("roll.event_check"), sides, passing, target=chance))
    verdict = msg("verdict.event" if face in passing else "verdict.quiet")
    line = msg("journal.event_check", sides=sides, face=face, chance=chance.value, verdict=verdict)
    draft.log(realm, line, amount=chance)
    faces = sum(event.weight for event in figures(draft).events.table)
    if face in passing and faces:
        face = draft.roll(Roll(msg("roll.which_event"), faces))
        event = next(event for event, span, _ in event_table(draft) if face in span)
        draft.put(Omen(realm, event))
        draft.log(realm, msg("journal.foreseen", sides=faces, face=face, event=event.name))


def _strike(draft: Draft, realm: int, event: Event) -> Struck | None:
    """A random target of the kind that the event needs, if the kingdom has one."""
    options = [Struck()]
    if event.target == "leader":
        options = [Struck(person=person) for _, person in leaders(draft, realm)]
    elif event.target == "hex":
        options = [Struck(hex=hex) for hex in hexes_of(draft, realm)]
    elif event.target == "city":
        needs_blocks = any(effect.kind == "destroy" for effect in event.effects)
        cities = cities_of(draft, realm)
        options = [Struck(city=city) for city in cities if not needs_blocks or any(built_blocks(draft, city))]
    return draft.pick(event.name, options) if options else None


def struck_by(state: State, trouble: Trouble) -> Struck:
    return Struck(active_person(state, trouble.person), state.find(City, trouble.city), trouble.hex)


def headline(event: Event, struck: Struck) -> Phrase:
    named = struck.person or struck.city
    target = named.name if named else struck.hex
    return event.name if target is None else msg("event.at", event=event.name, target=target)


def _resolve(draft: Draft, realm: int, event: Event, struck: Struck) -> bool:
    """Play the event's steps once, and say whether its check was passed."""

    def run(when: When) -> None:
        for effect in event.effects:
            if effect.when == when:
                apply_effect(draft, realm, event, effect, struck)

    run("always")
    if event.check is None:
        return False
    if struck.person and not struck.person.npc:
        prompt = msg("event.play_out", event=event.name, name=struck.person.name)
        options = (msg("event.unharmed"), msg("event.harmed"))
        answer = draft.choose(Choice(prompt, options))
        draft.log(realm, msg("journal.played_out", name=struck.person.name, result=options[answer - 1]))
        passed = answer == 1
    else:
        passed = make_check(draft, realm, event.check, about=event.name).passed
    run("passed" if passed else "failed")
    return passed


def end_trouble(draft: Draft, trouble: Trouble) -> None:
    draft.delete(trouble)
    if trouble.hex and any(effect.kind == "unclear" for effect in trouble.event.effects):
        set_mark(draft, [trouble.hex], "cleared", present=True)
    draft.log(trouble.realm, msg("journal.trouble_ended", event=trouble.event.name), trouble.hex, tone="good")


def play_omen(draft: Draft, omen: Omen) -> None:
    realm, event = omen.realm, omen.event
    draft.delete(omen)
    draft.update(Turn, realm, had_event=True)
    struck = _strike(draft, realm, event)
    if struck is None:
        draft.log(realm, msg("journal.event_missed", event=event.name))
        return
    place = struck.city.hex if struck.city else struck.hex
    line = msg("journal.event", event=headline(event, struck))
    draft.log(realm, line, place, tone="good" if event.good else "bad")
    passed = _resolve(draft, realm, event, struck)
    if event.lasting:
        person, city = (named.id if named else 0 for named in (struck.person, struck.city))
        trouble = draft.put(Trouble(draft.new_id(Trouble), realm, event, person, city, struck.hex))
        if passed:
            end_trouble(draft, trouble)


def repeat_trouble(draft: Draft, trouble: Trouble) -> None:
    """A lasting event comes again. It ends when its check passes, or when its target is gone."""
    struck = struck_by(draft, trouble)
    place = struck.city.hex if struck.city else struck.hex
    if (trouble.event.target != "kingdom" and not any(struck)) or (
        place and owner_of(draft, place) != trouble.realm
    ):
        draft.delete(trouble)
        draft.log(trouble.realm, msg("journal.trouble_ended", event=trouble.event.name), place)
        return
    draft.put(replace(trouble, played=True))
    draft.log(trouble.realm, msg("journal.trouble", event=headline(trouble.event, struck)), place)
    if _resolve(draft, trouble.realm, trouble.event, struck):
        end_trouble(draft, trouble)


def troubles_of(state: State, realm: int) -> list[Trouble]:
    return belongings(state, realm, Trouble)


def next_event(state: State, realm: int) -> Trouble | Omen | None:
    """What this month's Event phase has yet to play: the lasting events first."""
    omen = state.find(Omen, realm)
    waiting = (trouble for trouble in troubles_of(state, realm) if not trouble.played)
    return next(waiting, None) or (omen if omen and omen.this_month else None)
