"""T15, and the links between the key's texts."""

import pytest
from msgspec.structs import replace

from rules.campaign.places import find_places, hexes_matching
from rules.campaign.players import players_view
from rules.core.hexes import Hex
from rules.core.people import WritePerson
from rules.hexmap.edits import MarkHexes, NoteHex
from rules.hexmap.grid import Grid
from rules.hexmap.records import marked
from rules.key.links import Target, as_typed, in_words, links_to
from rules.key.records import HexSite, ReadAloud
from rules.key.sites import ClearSite, FindSite, RemoveSite, ShowSite, WriteSite
from rules.kingdom.cities import FoundCity, RenameCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.holdings import city_at, features_at

HERE, THERE = Hex(3, 3), Hex(6, 4)


def site(table, number=1):
    return table.state.get(HexSite, number)


def read(state, text, how=in_words):
    return how(state, text, HERE, lambda what: state.get(Grid).label(what) if isinstance(what, Hex) else what)


@pytest.mark.parametrize(
    ("feature", "building"),
    [("landmark", ""), ("resource", ""), ("cave", ""), ("ruins", "temple"), ("standing", "mill")],
)
def test_t15_a_feature_is_on_the_map_just_while_its_site_is_found(table, feature, building):
    table.do(WriteSite(HexSite(0, HERE, "Old place", feature=feature, building=building)))
    assert not features_at(table.state, HERE)
    table.do(FindSite(1))
    assert [(f.feature, f.name, f.building) for f in features_at(table.state, HERE)] == [
        (feature, "Old place", building)
    ]
    table.do(FindSite(1, found=False))
    assert not features_at(table.state, HERE)


def test_t15_a_free_town_is_founded_when_it_is_found(table):
    table.do(WriteSite(HexSite(0, HERE, "Fallow", feature="town")))
    assert not city_at(table.state, HERE)
    table.do(FindSite(1))
    assert city_at(table.state, HERE).name == "Fallow"


def test_t15_a_hex_is_cleared_with_its_last_danger(table):
    for title in ("Den", "Nest"):
        table.do(WriteSite(HexSite(0, HERE, title, danger=True)))
    table.do(MarkHexes((HERE,), "explored"))
    cleared = []
    for action in (ClearSite(1), ClearSite(2), ClearSite(1, cleared=False), RemoveSite(1)):
        table.do(action)
        cleared.append(marked(table.state, HERE, "cleared"))
    assert cleared == [False, True, False, True]


def test_links_survive_renaming_and_lead_back(table):
    table.set_up(FoundKingdom("Tarn", ("economy", "stability"), 50, "#b3392f", staffed=False))
    table.do(WritePerson(1, "Osric", True))
    table.set_up(FoundCity(0, THERE, "Fallow"))
    table.do(WriteSite(HexSite(0, HERE, "Ford", gm_text="[[the mill]], [[Fallow]], [[osric|he]], [[02.02]]")))
    table.do(WriteSite(HexSite(0, THERE, "The Mill")))
    table.do(WriteSite(replace(site(table, 2), title="The Ashes")))
    table.do(RenameCity(0, 1, "Newfallow"))
    table.do(WritePerson(1, "Osric the Old", True, {}, 1))
    typed = "[[The Ashes]], [[Newfallow]], [[Osric the Old|he]], [[02.02]]"
    assert read(table.state, site(table).gm_text, as_typed) == typed
    assert (
        links_to(table.state, Target("site", 2)) == links_to(table.state, Target("city", 1)) == [site(table)]
    )


def test_the_players_get_the_read_aloud_part_of_what_is_found_and_no_link_to_the_rest(table):
    table.do(WriteSite(HexSite(0, THERE, "Lair")))
    table.do(WriteSite(HexSite(0, HERE, "Ford", "Tracks lead to [[Lair]], [[Lair|north]].", "A trap")))
    table.do(MarkHexes((HERE, THERE), "explored"))
    assert not players_view(table.state).all(HexSite)
    table.do(ShowSite(2))
    view = players_view(table.state)
    assert view.all(HexSite) == (HexSite(2, HERE, "Ford", "Tracks lead to …, north.", found=True),)
    assert view.get(ReadAloud) == ReadAloud(0, "Ford", "Tracks lead to …, north.")
    table.do(FindSite(1))
    view = players_view(table.state)
    assert read(view, view.get(ReadAloud).text) == "Tracks lead to Lair, north."


def test_the_key_is_searched_by_names_first_and_can_be_narrowed(table):
    table.do(WriteSite(HexSite(0, HERE, "Ford", gm_text="Wolves drink here. See [[Wolves' den]].")))
    table.do(WriteSite(HexSite(0, THERE, "Wolves' den", danger=True)))
    table.do(NoteHex(Hex(1, 1), "Moor", "No wolves"))
    assert [each.title for each in find_places(table.state, "WOLVES")] == ["Wolves' den", "Moor", "Ford"]
    assert hexes_matching(table.state, "wolves", "any") == {HERE, THERE}
    assert hexes_matching(table.state, "", "danger") == {THERE}
    assert not find_places(table.state, "site"), "a link's address is not among the words"
