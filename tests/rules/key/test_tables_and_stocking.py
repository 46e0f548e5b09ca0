"""T14, and the tables that it rolls on."""

from collections import Counter

import pytest
from msgspec.structs import replace

from app.formats.rulesets import default_rule_set
from app.worlds import EXPLORED_SIZE, stocked_world
from rules.campaign.new import new_campaign
from rules.core.hexes import Hex
from rules.hexmap.edits import NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import terrain_at
from rules.hexmap.regions import Region
from rules.key.links import LINK
from rules.key.records import STOCKED, HexSite, RollTable, TableEntry, sites_at
from rules.key.regions import NameRegion
from rules.key.rolling import tables_for, try_table
from rules.key.sites import FindSite, WriteSite
from rules.key.stocking import RollSite, StockHexes
from rules.key.tables import RemoveTable, WriteTable, pasted_entries
from tests.support.words import render

HERE = Hex(3, 3)


def listed(name, text, use="", number=0, **more):
    return RollTable(number, name, pasted_entries(text, use), use, **more)


PLAIN = tuple(listed(use, use, use) for use in STOCKED)


@pytest.mark.parametrize(
    ("faces", "titles", "terms"),
    [
        ((1, 3), ["Difficult"], {"difficult": True}),
        ((4, 6), ["Feature"], {"finding": "standard", "danger": False}),
        ((7, 10), ["Hunting"], {"danger": True}),
        ((11, 12), ["Resource"], {"feature": "resource"}),
        ((13, 14), ["Secret"], {"finding": "hidden"}),
        ((15, 20), [], {}),
    ],
)
def test_t14_the_faces_of_the_d20(table, faces, titles, terms):
    for hex, face in zip((HERE, Hex(5, 5)), faces, strict=True):
        table.do(StockHexes(Region.of([hex]), tables=PLAIN), face)
        found = sites_at(table.state, hex)
        assert [each.title for each in found] == titles
        assert {name: getattr(found[0], name) for name in terms} == terms


def test_t14_the_density_is_the_share_of_land_that_is_rolled_for(table):
    whole = Region.whole(table.state.get(Grid))
    table.do(PaintTerrain((HERE,), "water"))
    for density, share in ((100, 0.7), (30, 0.21)):
        table.do(StockHexes(whole, "a", density, again=True, tables=PLAIN))
        assert len(table.state.all(HexSite)) / whole.size == pytest.approx(share, abs=0.06)
        assert not sites_at(table.state, HERE)


def test_rolling_again_never_touches_what_the_gm_wrote_or_the_players_found(table):
    whole = Region.whole(table.state.get(Grid))
    table.do(NoteHex(HERE, "Mine", ""))
    table.do(StockHexes(whole, "a", tables=PLAIN))
    edited, found, untouched = table.state.all(HexSite)[:3]
    table.do(WriteSite(replace(edited, gm_text="My own")))
    table.do(FindSite(found.id))
    kept = {each.hex: sites_at(table.state, each.hex) for each in (edited, found)} | {HERE: []}
    table.refused(RollSite(edited.hex, edited.id), "own_site")
    table.do(StockHexes(whole, "b", again=True))
    assert {hex: sites_at(table.state, hex) for hex in kept} == kept
    assert not table.state.find(HexSite, untouched.id)


def test_a_region_s_table_takes_the_place_of_the_terrain_s(table):
    table.do(PaintTerrain((Hex(8, 8),), "forest"))
    table.do(NameRegion("Wolds", Region.of([HERE])))
    for name, where in (("Any", {}), ("Woods", {"terrains": ("forest",)}), ("Own", {"region": 1})):
        table.do(WriteTable(listed(name, "Wolves", "encounter", **where)))
    names = [
        [t.name for t in tables_for(table.state, "encounter", hex)] for hex in (HERE, Hex(8, 8), Hex(5, 5))
    ]
    assert names == [["Own"], ["Any", "Woods"], ["Any"]]


def test_tables_call_each_other_and_roll_dice_and_calls_follow_a_new_name(table):
    table.do(WriteTable(listed("Beast", "wolves")))
    table.do(WriteTable(listed("Pack", "{2d6+100} {beast} | | The {Beast} are hungry")))
    table.do(WriteTable(listed("Animal", "wolves", number=1)))
    table.refused(RemoveTable(1), "table_called")
    rolled = [try_table(table.state, table.state.get(RollTable, 2), HERE, str(seed)) for seed in range(200)]
    assert {each.title for each in rolled} == {f"{n} wolves" for n in range(102, 113)}
    assert {each.gm_text for each in rolled} == {"The wolves are hungry"}


def test_a_table_that_calls_itself_without_end_is_refused_with_its_path(table):
    table.do(WriteTable(listed("Ash", "end")))
    table.do(WriteTable(listed("Birch", "{Ash}")))
    refused = table.perform(WriteTable(listed("Ash", "{Birch}", number=1)))
    assert render(refused.objections[0].reason).endswith("without end: Ash → Birch → Ash")
    table.do(WriteTable(listed("Ash", "999x and {Birch}\nend", number=1)))
    assert try_table(table.state, table.state.get(RollTable, 1), HERE, "1").title.startswith("And and")


@pytest.mark.parametrize(
    "text",
    [
        "3x Wolves | Howls\nBoar",
        "\ufeff- 3× Wolves | Howls\r\n\r\n• Boar\r\n",
        "1–3. Wolves | Howls\n4) Boar",
        "1-3\tWolves\tHowls\n4\tBoar\t\t",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    assert pasted_entries(text, "encounter") == (TableEntry("Wolves", "Howls", weight=3), TableEntry("Boar"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_stocked_world_is_full_and_does_not_repeat_itself(language):
    state = stocked_world(new_campaign(default_rule_set(), Grid(*EXPLORED_SIZE)), "5", language)
    sites = state.all(HexSite)
    land = [hex for hex in state.get(Grid).hexes() if not terrain_at(state, hex).water]
    assert 3 * len({each.hex for each in sites}) >= len(land)
    for field in ("title", "read_aloud", "gm_text"):
        texts = Counter(LINK.sub("", getattr(each, field)) for each in sites)
        assert max(texts.values()) <= 0.02 * len(sites), texts.most_common(1)
    assert sum("[[" in each.gm_text for each in sites) > len(sites) / 10
