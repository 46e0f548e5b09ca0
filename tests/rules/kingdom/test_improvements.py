"""A rule set with more improvements than the road and the farm."""

import csv
import json
from random import Random

import pytest
from msgspec import convert
from msgspec.structs import replace

from app.dice import AppDice
from app.formats.maps.hex_key import export_hex_key
from app.formats.state_json import export_json
from rules.campaign.invariants import faults
from rules.campaign.month import AdvanceMonth
from rules.campaign.players import players_view
from rules.campaign.resizing import ResizeMap
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.hexmap.edits import MarkHexes, PaintTerrain
from rules.hexmap.layers import write
from rules.hexmap.records import has_line
from rules.house.checks import checked
from rules.house.rule_set import rule_set_of, with_value
from rules.house.uses import conflicts
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, PaintImprovement
from rules.kingdom.holdings import has_farm
from rules.kingdom.improvements import improvement_counts, improvements_at
from rules.kingdom.records import ImprovementLayer
from rules.kingdom.ruleset import Improvement
from rules.kingdom.rulings import AddModifier
from rules.kingdom.sheet import stat_total
from rules.kingdom.territory import AbandonHex
from rules.kingdom.works import BuildFarm, BuildImprovement, BuildRoad
from tests.support.improvements import FORT, MINE, WITH_MINES
from tests.support.kingdom import Crown
from tests.support.words import render

TABLE = ("kingdom", "land", "improvements")


@pytest.fixture
def table(new_table):
    return new_table(ground="hills", house_rules=WITH_MINES)


def build(crown, what, index=0):
    return BuildImprovement(crown.id, crown.land[index], improvement=what)


def counts(crown):
    return {row.id: n for row, n in improvement_counts(crown.state, crown.id)}


def standing(state, hex):
    return [row.id for row in improvements_at(state, hex)]


def test_a_mine_is_paid_for_and_counts_on_the_sheet(table):
    crown = Crown(table, 3, treasury=20)
    economy = crown["economy"]
    done = table.do(build(crown, "mine"))
    assert (render(done.title), crown["treasury"], crown["economy"]) == ("Build: Mine", 14, economy + 1)
    assert "Mine × 1" in [render(part.label) for part in stat_total(table.state, crown.id, "economy").parts]
    table.reopen()
    assert standing(table.state, crown.land[0]) == ["mine"]
    table.undo()
    assert crown["economy"] == economy and not table.state.all(ImprovementLayer)


def test_each_condition_of_a_row(table):
    crown = Crown(table, 4, districts=1, treasury=50)
    table.do(PaintTerrain(crown.land[1:2], "plains"))
    table.refused(build(crown, "mine", 0), "not_in_city", rule="K20")
    table.refused(build(crown, "mine", 1), "wrong_terrain")
    table.refused(build(crown, "fort", 0), "needs_road")
    table.refused(build(crown, "well"), "unknown_row")
    table.refused(BuildImprovement(crown.id, Hex(0, 0), improvement="mine"), "not_ours")
    table.do(build(crown, "mine", 2))
    table.refused(build(crown, "mine", 2), "has_improvement")
    table.refused(build(crown, "mine", 3), "limit")
    table.refused(FoundCity(crown.id, crown.land[2], "Delve"), "city_on_improvement")
    crown.stand_at("income")
    table.do(AddModifier(crown.id, "price.improvement", 100, "Flooded"))
    table.refused(build(crown, "mine", 3), "wrong_phase", "too_dear")


def test_a_row_may_share_a_limit_and_a_hex_and_add_to_consumption(table):
    crown = Crown(table, 2, treasury=50)
    owed = crown["consumption"]
    for action in (BuildRoad(crown.id, crown.land[0]), build(crown, "fort"), build(crown, "mine")):
        table.do(action)
    assert (
        standing(table.state, crown.land[0]) == ["road", "mine", "fort"] and crown["consumption"] == owed + 1
    )
    table.refused(BuildFarm(crown.id, crown.land[0]), "limit")
    table.override(FoundCity(crown.id, crown.land[0], "Delve"))
    assert standing(table.state, crown.land[0]) == ["road", "fort"]


def test_the_gm_gives_and_takes_one_without_touching_another(table):
    crown = Crown(table, 3, districts=1)
    for what in ("mine", "fort"):
        table.do(PaintImprovement(crown.land, True, what))
    assert counts(crown) == {"road": 3, "farm": 0, "mine": 2, "fort": 3}
    table.do(PaintImprovement(crown.land, False, "fort"))
    assert standing(table.state, crown.land[1]) == ["road", "mine"]
    table.refused(PaintImprovement(crown.land[:1], True, "mine"), "no_place_for")


def test_it_goes_with_its_hex_and_is_lost_with_it(table):
    crown, edge = Crown(table, hexes=[Hex(0, 0), Hex(1, 0)]), Hex(0, 0)
    rival = Crown(table, 0)
    table.do(PaintImprovement(crown.land, True, "mine"))
    table.refused(ResizeMap(north=-1), "crop_cuts")
    table.do(AssignHexes(rival.id, crown.land[1:]))
    assert counts(rival)["mine"] == 1
    assert any("Mine" in render(entry.message) for entry in table.do(AbandonHex(crown.id, edge)).entries)
    table.do(AssignHexes(0, crown.land[1:]))
    table.do(ResizeMap(north=-1))
    assert not table.state.all(ImprovementLayer)


def test_the_players_see_a_rivals_mine_only_once_the_fog_lifts(table):
    rival = Crown(table, 1, founding=FoundKingdom("Tarn", ("economy", "loyalty"), 50, npc=True))
    table.do(build(rival, "mine"))
    assert standing(players_view(table.state), rival.land[0]) == []
    table.do(MarkHexes(rival.land, "explored"))
    assert standing(players_view(table.state), rival.land[0]) == ["mine"]


def test_the_steward_builds_what_helps_and_nothing_that_harms(new_table):
    pit = replace(MINE, id="pit", code=2, stats={"economy": -1})
    table = new_table(ground="hills", house_rules={"kingdom_rules.land.improvements": (MINE, pit)})
    crown, dice = Crown(table, 7, treasury=300), AppDice(Random(1))
    for _ in range(3):
        table.perform(AdvanceMonth(), dice)
    assert counts(crown).items() >= {"mine": 3, "pit": 0, "farm": 3}.items()


def test_a_row_with_the_farms_id_replaces_it_and_keeps_its_layer(new_table):
    table = new_table(house_rules={"kingdom_rules.land.improvements": (replace(MINE, id="farm", price=1),)})
    crown = Crown(table, 1, treasury=1)
    table.do(BuildFarm(crown.id, crown.land[0]))
    assert has_farm(table.state, crown.land[0]) and not has_line(table.state, crown.land[0], "road")


def test_the_exports_name_it(table, tmp_path):
    crown = Crown(table, 1)
    table.do(build(crown, "mine"))
    export_json(table.state, tmp_path / "all.json")
    hexes = json.loads((tmp_path / "all.json").read_text("utf-8"))["hexes"]
    assert [(each["hex"], each["improvements"]) for each in hexes if "improvements" in each] == [
        (list(crown.land[0]), ["mine"])
    ]
    export_hex_key(table.state, tmp_path / "key.csv", render)
    rows = list(csv.DictReader((tmp_path / "key.csv").read_text("utf-8").splitlines()))
    assert [(row["owner"], row["improvements"]) for row in rows if row["improvements"]] == [
        ("Marchland", "mine")
    ]


def test_a_row_in_use_keeps_its_place_and_its_code(table):
    table.do(build(Crown(table, 1), "mine"))
    rules = rule_set_of(table.state)
    for rows, refused in (((MINE,), False), ((FORT,), True), ((replace(MINE, code=2), FORT), True)):
        assert bool(conflicts(table.state, with_value(rules, TABLE, rows))) == refused
    assert checked(rules, rules) == (rules, [])
    for row in (replace(FORT, code=MINE.code), replace(FORT, prices={"moon": 1})):
        assert checked(with_value(rules, TABLE, (MINE, row)), rules)[1]


def test_a_row_reads_as_the_shipped_tables_are_written():
    row = {"id": "mine", "name": {"en": "Mine", "ru": "Рудник"}, "prices": {"hills": 6}}
    assert convert(row, Improvement).name == MINE.name


def test_a_file_with_an_unknown_or_unowned_improvement_is_faulty(table):
    crown = Crown(table, 1)
    for cells in ({crown.land[0]: 0b10}, {Hex(0, 0): 1}):
        draft = Draft(table.state)
        write(draft, ImprovementLayer, cells)
        assert faults(draft)
