"""Every row of the table of buildings, bought and demolished in a real city."""

import csv
from pathlib import Path

import pytest

from app.formats.rulesets import default_rule_set
from rules.core.actions import Done, perform
from rules.kingdom import sheet
from rules.kingdom.construction import BuildWall, Demolish
from rules.kingdom.items import slot_count
from rules.kingdom.prices import building_price
from rules.kingdom.records import Lot
from rules.kingdom.ruleset import STATS, KingdomRules, figures
from tests.support.kingdom import Crown, land

ROWS = list(csv.DictReader(Path(__file__).with_name("buildings.csv").read_text("utf-8").splitlines()))
BUILDINGS = {
    row.name.en: row
    for rules in default_rule_set()
    if isinstance(rules, KingdomRules)
    for row in rules.cities.buildings
}
GAINS = (*STATS, "defence", "base_value")
each_building = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])


def readings(crown):
    state, city = crown.state, crown.town
    numbers = (sheet.defence, sheet.base_value, sheet.city_population)
    return [
        *(crown[stat] for stat in STATS),
        *(number(state, city).value for number in numbers),
        *(slot_count(state, city, tier) for tier in figures(state).items),
    ]


def reasons(crown, action):
    outcome = perform(crown.state, action)
    return set() if isinstance(outcome, Done) else {objection.reason.key for objection in outcome.objections}


def test_the_table_has_these_44_and_no_other():
    assert len(ROWS) == 44
    assert sorted(BUILDINGS) == sorted(row["name"] for row in ROWS)


@each_building
def test_a_building_s_price_effects_needs_and_discounts(table, row):
    building, blocks = BUILDINGS[row["name"]].id, int(row["blocks"])
    crown = Crown(table, 11, unrest=10, treasury=500)
    crown.city = crown.add_city(crown.land[0], water=("west",))

    def buy(x, y, side="north"):
        return crown.build(building, x, y) if blocks else BuildWall(crown.id, crown.city, 0, building, side)

    # Inland and alone; then on the shore beside one house; then beside two.
    needs = row["needs"]
    assert reasons(crown, buy(3, 3)) == {
        *(["refusal.needs_houses"] if needs in ("1 house", "2 houses") else []),
        *(["refusal.needs_water"] if "water border" in needs else []),
    }
    if needs != "no house adjacent":
        crown.put("house", 0, 0)
        assert reasons(crown, buy(0, 1)) == ({"refusal.needs_houses"} if needs == "2 houses" else set())
        crown.put("house", 0, 3 if blocks == 4 else 2)

    before = readings(crown)
    table.do(buy(0, 1))
    slots = map(int, (row["slots"] or "0/0/0").split("/"))
    gains = [after - earlier for after, earlier in zip(readings(crown), before, strict=True)]
    assert gains == [*(int(row[name] or 0) for name in GAINS), 250 * blocks, *slots]
    assert (crown["treasury"], crown["unrest"]) == (500 - int(row["price"]), 10 + int(row["unrest"] or 0))
    assert ("refusal.one_a_city" in reasons(crown, buy(4, 4, "east"))) == ("1 per city" in needs)

    halved = row["halves"].split(", ")
    for other in ROWS:
        price = building_price(table.state, crown.town, BUILDINGS[other["name"]]).value
        assert price == ((int(other["price"]) + 1) // 2 if other["name"] in halved else int(other["price"]))

    unrest = crown["unrest"]
    table.do(Demolish(crown.id, crown.city, 0, Lot(building, 0, 1) if blocks else "north"))
    assert (readings(crown), crown["unrest"]) == (before, unrest)


def test_a_discount_is_for_its_own_city_and_applies_once(table):
    crown = Crown(table, 2, districts=1)
    crown.put("theater", 0, 0)
    crown.put("theater", 0, 1)
    assert crown.build("tavern", 4, 4).price(table.state).value == 6
    crown.city = crown.add_city(land(table, 2)[1])
    assert crown.build("tavern", 4, 4).price(table.state).value == 12
