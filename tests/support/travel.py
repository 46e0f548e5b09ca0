"""A party on a strip of land."""

from rules.campaign.house_rules import ChangeRules
from rules.campaign.journeys import Travel
from rules.core.days import today
from rules.core.hexes import Hex
from rules.hexmap.edits import EraseHexes, PaintTerrain
from rules.hexmap.grid import Grid
from rules.house.rule_set import rule_set_of
from rules.travel.parties import EditParty, FormParty
from rules.travel.records import Member, Party, journey_of
from tests.support.dice import ScriptedDice
from tests.support.house import DEFAULTS, changed

CALM = {"travel_rules.encounters": False, "travel_rules.weather": False}
START = Hex(2, 3)


def east(steps):
    return Hex(START.q + steps, START.r)


def set_out(
    new_table, *land, speed=30, miles=12, systems=("travel",), ground="plains", rules=None, **figures
):
    """Party 1 stands at `START`, with these terrains to its east. Only `figures` bring any dice."""
    own = {f"travel_rules.{name}": value for name, value in figures.items()}
    house_rules = CALM | own | {"war_rules.miles_a_hex": miles} | (rules or {})
    grid = Grid(max(12, len(land) + 6), 8, pointy=True)
    table = new_table(grid=grid, ground=ground, systems=systems, house_rules=house_rules)
    for step, terrain in enumerate(land, 1):
        table.do(PaintTerrain((east(step),), terrain))
    table.do(FormParty("The Lanterns", START, (Member("Scout", speed + 10), Member("Smith", speed))))
    return table


def party(table):
    return table.state.get(Party, 1)


def halts(table):
    return [halt.reason for halt in journey_of(table.state, 1).halts]


def when(table):
    """The day of the month, and the hours spent of it."""
    return today(table.state).day, today(table.state).hour


def lose_a_party(session, start, astray=1):
    """A new party makes for a forest two hexes along, fails its first roll, and has one hex yet to go."""

    def face(roll):
        return astray if roll.unattended else 50 if roll.sides == 100 else 1

    wood = tuple(hex for hex in start.within(2) if hex in session.campaign.get(Grid))
    figured = {"getting_lost": True, "countries": DEFAULTS.travel.countries}
    rules = changed(
        {f"travel.{name}": value for name, value in figured.items()}, rule_set_of(session.campaign)
    )
    for action in (
        ChangeRules(rules),
        EraseHexes(wood),
        PaintTerrain(wood, "forest"),
        FormParty("The Strays", start),
    ):
        session.play(action)
    lost = session.campaign.all(Party)[-1].id
    session.play(EditParty(lost, "The Strays", (Member("Runner", 200),)))
    session.play(Travel(lost, start.neighbour(0).neighbour(0), most=1), ScriptedDice(otherwise=face))
    assert session.campaign.get(Party, lost).believed
