"""T11 to T13: the dice of a journey."""

from msgspec.structs import replace

from rules.core.amounts import Amount, percent_down, total
from rules.core.days import full_date, today
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Argument, Message, msg
from rules.core.questions import Roll
from rules.core.state import State
from rules.hexmap.records import owner_of
from rules.key.rolling import draw_encounter
from rules.travel.crossings import can_enter, is_trackless, passage
from rules.travel.records import Halt, Party, day_log
from rules.travel.ruleset import figures

PERCENTILE, CHECK_DIE = 100, 20


def skill_check(draft: Draft, party: Party, purpose: Message, bonus: Amount, dc: Amount) -> bool:
    """Its line is the GM's alone: that there was anything to roll for is a secret."""
    passing = tuple(range(max(dc.value - bonus.value, 1), CHECK_DIE + 1))
    shown = (total(msg("number.bonus"), [bonus], bonus.rule), total(msg("number.dc"), [dc], dc.rule))
    face = draft.roll(Roll(purpose, CHECK_DIE, passing, *shown))
    verdict = msg("verdict.passed" if face in passing else "verdict.failed")
    figured = {
        "sides": CHECK_DIE,
        "face": face,
        "stat": bonus.value,
        "total": face + bonus.value,
        "dc": dc.value,
    }
    draft.log(0, msg("journal.check", what=purpose, verdict=verdict, **figured), party.hex, secret=True)
    return face in passing


def roll_weather(draft: Draft) -> None:
    """T12. Once a day."""
    rules = figures(draft)
    if rules.weather and day_log(draft).weather is None:
        date = full_date(draft, today(draft))
        face = draft.roll(Roll(msg("travel.weather_roll", date=date), PERCENTILE))
        rows = sorted(rules.weathers, key=lambda row: row.least)
        weather = next((row for row in reversed(rows) if row.least <= face), None)
        draft.put(replace(day_log(draft), weather=weather.id if weather else ""))
        what = weather.name if weather else msg("travel.no_weather")
        draft.log(0, msg("journal.weather", date=date, what=what, face=face))


def encounter_chance(state: State, hex: Hex, entering: bool) -> Amount:
    """T11, in percent."""
    rules = figures(state)
    if rules.revised_encounters:
        usual = 0 if entering else rules.revised_chance
    else:
        usual = rules.entering_chance if entering else rules.daily_chance
    label = msg("travel.on_entering" if entering else "travel.for_a_day")
    chance = total(msg("travel.chance"), [Amount(label, usual * rules.encounters, "T11")], "T11")
    share = rules.claimed_percent if owner_of(state, hex) else 100
    return chance.brought_to(percent_down(chance.value, share), msg("travel.claimed", percent=share), "T11")


def roll_encounter(draft: Draft, party: Party, entering: bool) -> Halt | None:
    """T11. Under the revision the lowest of the faces that bring one bring a hazard."""
    rules, chance = figures(draft), encounter_chance(draft, party.hex, entering)
    if not chance.value:
        return None
    purpose = msg("travel.entering_roll" if entering else "travel.daily_roll", hex=party.hex)
    face = draft.roll(Roll(purpose, PERCENTILE, tuple(range(1, chance.value + 1)), target=chance))
    rolled: dict[str, Argument] = {"what": purpose, "face": face, "chance": chance.value}
    if face > chance.value:
        draft.log(0, msg("journal.no_encounter", **rolled), party.hex, amount=chance)
        return None
    if rules.revised_encounters and face <= percent_down(chance.value, rules.hazard_percent):
        halt = Halt("hazard")
    else:
        halt = Halt("encounter", *draw_encounter(draft, party.hex) or ())
    draft.log(0, msg("journal.encounter", name=party.name, hex=party.supposed), party.supposed, tone="bad")
    title = halt.title or msg(f"halt.{halt.reason}_untitled")
    draft.log(0, msg("journal.encounter_drawn", title=title, **rolled), party.hex, amount=chance)
    return halt


def hex_reached(draft: Draft, party: Party, aim: Hex) -> Hex | None:
    """T13: where a step towards `aim` leads. A lost party keeps the direction that it believes is right."""
    meant = Hex(party.hex.q + aim.q - party.supposed.q, party.hex.r + aim.r - party.supposed.r)
    is_open = can_enter(draft, party, meant)
    others = [hex for hex in party.hex.neighbours() if hex != meant and can_enter(draft, party, hex)]
    if not is_open:
        return draft.pick(msg("travel.astray"), others) if party.believed and others else None
    step = passage(draft, party.hex, meant)
    if figures(draft).getting_lost and others and step.country.lost_dc and is_trackless(draft, party, step):
        bonus, dc = (
            Amount(msg("party.guide"), party.guide, "T13"),
            Amount(step.country.name, step.country.lost_dc, "T13"),
        )
        if not skill_check(draft, party, msg("travel.guide_roll", hex=meant), bonus, dc):
            return draft.pick(msg("travel.astray"), others)
    return meant
