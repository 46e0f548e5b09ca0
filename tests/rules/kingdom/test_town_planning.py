"""Cities with character: names, owners, notes, moving, and subtotals."""

import re

import pytest

from rules.campaign.places import find_places
from rules.campaign.players import players_entries, players_view
from rules.campaign.telling import Tell
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.people import Person, WritePerson
from rules.hexmap.fog import Fog
from rules.hexmap.revealing import PaintFog
from rules.kingdom.cities import RemoveCity, unused_city_name
from rules.kingdom.construction import Demolish, Upgrade, tear_down
from rules.kingdom.grants import AssignHexes
from rules.kingdom.neighbours import AddNeighbour
from rules.kingdom.premises import lot_name, owner_name, premises_at
from rules.kingdom.records import City, Lot, Premises, SlotItem
from rules.kingdom.ruleset import STATS
from rules.kingdom.sheet import city_subtotals, stat_total
from rules.kingdom.town_planning import DescribeBuilding, MoveBuilding, NameDistrict
from tests.support.kingdom import Crown

INN = Lot("inn", 1, 0)


@pytest.fixture
def crown(table):
    crown = Crown(table, 2, districts=2, treasury=100)
    crown.put("house", 0, 0)
    crown.put("inn", 1, 0)
    table.do(DescribeBuilding(1, 1, 0, INN, " The  Wet Otter", 0, "The guild", "A front for smugglers"))
    return crown


def test_a_building_moves_with_its_name_for_nothing_but_keeps_the_rules_of_placing(table, crown):
    table.refused(MoveBuilding(1, 1, 0, INN, 1, 3, 3), "needs_houses")
    table.refused(MoveBuilding(1, 1, 0, INN, 0, 0, 0), "block_taken")
    crown.put("house", 3, 2, district=1)
    table.do(MoveBuilding(1, 1, 0, INN, 1, 3, 3))
    assert INN not in crown.town.districts[0].lots and crown.record.treasury == 100
    assert lot_name(table.state, 1, 1, Lot("inn", 3, 3)) == "The Wet Otter"
    assert not premises_at(table.state, 1, 0, INN)


def test_a_large_building_may_shift_onto_its_own_blocks_and_keeps_its_items(table, crown):
    crown.put("temple", 2, 2)
    crown.stand_at("upkeep")
    crown.next(20, 1, 1)
    stock = table.state.all(SlotItem)
    table.do(MoveBuilding(1, 1, 0, Lot("temple", 2, 2), 0, 2, 2, turned=True))
    assert Lot("temple", 2, 2, True) in crown.town.districts[0].lots
    assert len(stock) == 2 and table.state.all(SlotItem) == stock


@pytest.mark.parametrize(("built", "kept"), [("inn", True), ("house", False)])
def test_rubble_keeps_the_name_for_the_same_building_alone(table, crown, built, kept):
    draft = Draft(table.state)
    tear_down(draft, 1, 0, INN, leaves_rubble=True)
    crown.build(built, 1, 0).apply(draft)
    assert bool(draft.all(Premises)) == kept


def test_the_name_outlasts_an_upgrade_and_goes_with_its_building_or_city(table, crown):
    crown.put("tenement", 5, 5)
    table.do(DescribeBuilding(1, 1, 0, Lot("tenement", 5, 5), "Rookery"))
    table.do(Upgrade(1, 1, 0, Lot("tenement", 5, 5)))
    table.do(Demolish(1, 1, 0, INN))
    assert [each.name for each in table.state.all(Premises)] == ["Rookery"]
    table.do(RemoveCity(1, 1))
    assert not table.state.all(Premises)


def test_the_players_know_names_and_owners_at_home_and_notes_when_told(table, crown):
    table.do(NameDistrict(1, 1, 0, "Docks"))
    known = players_view(table.state)
    (inn,) = known.all(Premises)
    assert (inn.name, owner_name(known, inn), inn.notes) == ("The Wet Otter", "The guild", "")
    assert known.get(City, 1).districts[0].title == "Docks"
    assert "smugglers" not in repr(players_entries(table.state, table.journal()))
    table.do(Tell("premises", inn.id))
    assert players_view(table.state).get(Premises, inn.id).notes == "A front for smugglers"


def test_they_know_neither_a_secret_owner_nor_a_foreign_city_from_within(table, crown):
    table.do(WritePerson(1, "Mask"))
    mask = table.state.all(Person)[-1].id
    table.do(DescribeBuilding(1, 1, 0, INN, "The Wet Otter", mask))
    assert players_view(table.state).get(Premises, 1).of_person == mask
    table.do(Tell("person", mask, secret=True))
    assert players_view(table.state).get(Premises, 1).of_person == 0
    table.do(NameDistrict(1, 1, 0, "Docks"))
    table.do(AddNeighbour("Varn"))
    table.do(AssignHexes(2, (crown.town.hex,)))
    table.do(PaintFog((crown.town.hex,), Fog.EXPLORED))
    known = players_view(table.state)
    assert not known.all(Premises) and not known.get(City, 1).districts[0].title


def test_the_search_of_the_map_finds_a_building_by_its_name_or_notes(table, crown):
    for words in ("otter", "smugglers"):
        assert [(each.title, each.hex) for each in find_places(table.state, words)] == [
            ("The Wet Otter", crown.town.hex)
        ]


def test_the_subtotals_are_what_the_sheet_loses_with_the_city(table, crown):
    crown.put("temple", 2, 2)
    subtotals = [each.value for each in city_subtotals(table.state, crown.town)]
    before = [stat_total(table.state, 1, stat).value for stat in STATS]
    table.do(RemoveCity(1, 1))
    lost = [old - stat_total(table.state, 1, stat).value for old, stat in zip(before, STATS, strict=True)]
    assert subtotals == [*lost, 2] and all(lost)


def test_new_cities_have_names_of_their_own_with_no_numbers_in_either_language(table):
    draft = Draft(table.state)
    draft.put(City(1000, "серый дозор", Hex(0, 0), ()))
    names = [draft.put(City(n, unused_city_name(draft), Hex(0, 0), ())).name for n in range(1, 200)]
    assert len({name.en for name in names}) == len({name.ru for name in names}) == len(names)
    assert all(re.fullmatch("[A-Za-z]+", n.en) and re.fullmatch("[А-Яа-яёЁ ]+", n.ru) for n in names)
    assert "Greywatch" not in [name.en for name in names]
