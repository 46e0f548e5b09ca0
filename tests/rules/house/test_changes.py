"""Changing a running campaign's rules: what is refused, what is settled, and what is shown and journalled."""

import pytest

from app.demo import create_demo
from app.errors import UserError
from app.session import Session
from app.storage.codec import text_of
from rules.campaign.house_rules import ChangeRules, problems_with
from rules.campaign.invariants import faults
from rules.campaign.new import new_campaign
from rules.campaign.sheet_changes import sheet_changes
from rules.core.actions import Authority, perform
from rules.core.messages import Text
from rules.court.records import Crown
from rules.hexmap.grid import Grid
from rules.house.editing import without_row
from rules.house.wording import place_name
from rules.kingdom.government import IssueEdict
from rules.kingdom.records import Kingdom, SlotItem
from rules.kingdom.sheet import control_dc
from tests.support.files import failure, tamper
from tests.support.house import DEFAULTS, changed, dropped, place
from tests.support.kingdom import Crown as Realm
from tests.support.kingdom import land
from tests.support.table import Table
from tests.support.words import render

BUILDINGS = "kingdom.cities.buildings"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    session = create_demo(tmp_path_factory.mktemp("house") / "demo.hexcrown", "en")
    session.close()
    return session.campaign


def settled(table):
    realm = Realm(table, hexes=land(table, 3), districts=1, treasury=100)
    realm.put("library", 4, 0)
    realm.put("house", 5, 0)
    return realm


@pytest.fixture
def realm(table):
    return settled(table)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("town") / "town.hexcrown")
    settled(table)
    table.close()
    return table.state


def plain(phrase):
    return render(phrase).replace("\u00a0", " ")


def without(path):
    *table, index = place(path)
    return without_row(DEFAULTS, tuple(table), index)


def problems(state, rules):
    found = problems_with(state, rules)
    assert all(render(each.mend) for each in found)
    return [f"{plain(place_name(each.place, rules))}: {plain(each.what)}" for each in found]


def test_a_change_is_one_step_that_names_what_changed(table, realm):
    before = table.state
    rules = changed({"kingdom.sheet.base_dc": 15, f"{BUILDINGS}.inn.price": 7}, without(f"{BUILDINGS}.jail"))
    done = table.do(ChangeRules(rules))
    assert control_dc(table.state, realm.id).value == 18
    assert render(done.title) == "House rules: Control DC, before size, Buildings"
    assert [plain(entry.message).removeprefix("House rule. ") for entry in done.entries] == [
        "Control DC, before size: 20 → 15",
        "Buildings: removed Jail",
        "Buildings › Garrison › Discounts: City Wall, Granary, Jail → City Wall, Granary",
        "Buildings › Inn › Price: 10 → 7",
    ]
    assert table.do(ChangeRules(rules)).changes == ()
    table.reopen()
    table.undo()
    assert table.state == before


def test_the_table_of_events_stays_the_gm_s_secret(table):
    done = table.do(ChangeRules(changed({"kingdom.events.table.feud.weight": 50, "war.time": 2})))
    assert [entry.secret for entry in done.entries] == [True, False]


def test_a_row_in_use_stays_and_not_even_the_gm_overrides_that(table, realm):
    table.set_up(IssueEdict(realm.id, "taxation", "heavy"))
    realm.appoint("warden")
    for path, words in {
        f"{BUILDINGS}.library": 'Buildings: "Library" is in use',
        "kingdom.government.offices.warden": 'Offices: "Warden" is in use',
        "kingdom.edicts.taxation": 'Edicts and their levels: "Taxation" is in use',
        "kingdom.edicts.taxation.levels.heavy": 'Taxation › Levels: "Heavy" is in use',
        "map.terrains.swamp": 'Terrains: "Swamp" is in use',
    }.items():
        (found,) = problems(table.state, without(path))
        assert words in found
        table.refused(ChangeRules(without(path)), "bad_rules", authority=Authority.OVERRIDE)


def test_an_edict_at_its_lowest_level_is_not_in_use(table, realm):
    for level in ("heavy", "none"):
        table.set_up(IssueEdict(realm.id, "taxation", level))
    table.do(ChangeRules(without("kingdom.edicts.taxation")))
    assert "taxation" not in table.state.get(Kingdom, realm.id).edicts


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({f"{BUILDINGS}.library.shape": (2, 1)}, "Library › Blocks: What is built would no longer fit"),
        ({f"{BUILDINGS}.library.shape": (0, 0)}, "Library › Blocks: What is built would no longer fit"),
        ({"kingdom.cities.district_side": 5}, "district's side: What is built would no longer fit"),
        ({f"{BUILDINGS}.inn.shape": (0, 1)}, "Only one side is 0"),
        ({f"{BUILDINGS}.inn.shape": (7, 1)}, "does not fit a district of 6×6"),
        ({f"{BUILDINGS}.inn.upgrade": "castle"}, '"Castle" cannot take its place'),
        ({f"{BUILDINGS}.inn.upgrade": "inn"}, 'leads back to "Inn"'),
        ({f"{BUILDINGS}.inn.name": Text(" ", " ")}, "Name: It is empty"),
        ({"kingdom.events.table.feud.check": None}, "Feud › Steps"),
        ({"court.scales.change.start": 101}, "Starts at: It lies outside the range"),
        ({"court.scales.change.most": 0}, "not above the lowest"),
        ({"court.tags.society.id": "any"}, "already means every kind"),
        ({"war.colonial_stake": 49}, "no colonial war"),
        ({"war.stakes": ()}, "It has 0 entries"),
        ({"calendar.months_a_season": 0}, "too small"),
        ({"war.stakes": (50, 50)}, '"50" is listed twice'),
        ({"map.terrains.water.code": 20}, "another number"),
    ],
)
def test_what_would_break_play_is_refused(town, changes, words):
    (found,) = problems(town, changed(changes))
    assert words in found
    (objection,) = perform(town, ChangeRules(changed(changes))).objections
    assert words in plain(objection.reason)


def test_a_caution_does_not_stop_a_change(table):
    rules = changed({"kingdom.sheet.die": 12})
    assert problems(table.state, rules) == ["Face that always passes: A d12 cannot show 20"]
    assert table.do(ChangeRules(rules)).changes


def test_a_campaign_with_unplayable_rules_is_neither_written_nor_opened(tmp_path):
    rules = dropped(f"{BUILDINGS}.jail")
    campaign = new_campaign(rules.records(), Grid(3, 3))
    assert faults(campaign) == ["rules kingdom.cities.buildings.13.halves.2"]
    path = tmp_path / "strange.hexcrown"
    assert failure(Session.create, path, campaign) == "error.unsound"
    Session.create(path, new_campaign(DEFAULTS.records(), Grid(3, 3))).close()
    body = text_of(rules.kingdom).replace("'", "''")
    tamper(path, f"UPDATE records SET body = '{body}' WHERE kind = '{rules.kingdom.kind}'", seal=True)
    with pytest.raises(UserError, match="halves"):
        Session.open(path)


def test_a_rule_set_with_a_scale_missing_or_a_vast_table_is_a_fault():
    rules = changed(
        {"court.scales": {}, "war.time": 10**12, BUILDINGS: DEFAULTS.kingdom.cities.buildings * 20}
    )
    found = faults(new_campaign(rules.records(), Grid(3, 3)))
    assert {"rules court.scales.living", "rules war.time", "rules kingdom.cities.buildings"} <= set(found)


def shown(state, changes):
    after = state.after(perform(state, ChangeRules(changed(changes))).changes)
    found = {
        (sheet.system, plain(line.label)): (plain(line.before), plain(line.after))
        for sheet in reversed(sheet_changes(state, after))
        for line in sheet.lines
    }
    return after, found


def test_the_sheets_of_every_system_are_compared(demo):
    dc = control_dc(demo, 1).value
    changes = {"kingdom.sheet.base_dc": 25, "war.power_an_upkeep": 5, "war.power_a_point": 1}
    _, found = shown(demo, changes | {"morale.tax_percent": 20})
    assert found["kingdom", "Control DC"] == (str(dc), str(dc + 5))
    assert {system for system, _ in found} == {"kingdom", "court", "war", "morale"}
    ((was, now),) = shown(demo, {"kingdom.income.tax_divisor": 1})[1].values()
    assert int(now) > 4 * int(was) > 0
    assert shown(demo, {"war.miles_a_hex": 6})[1] == {}


def test_stored_values_are_brought_within_their_new_ranges_and_that_is_shown(demo):
    slotless = {f"{BUILDINGS}.{row.id}.slots": {} for row in DEFAULTS.kingdom.cities.buildings}
    after, found = shown(
        demo, slotless | {"court.scales.prestige.most": 10, "court.scales.prestige.start": 5}
    )
    assert demo.all(SlotItem) and not after.all(SlotItem)
    assert found["court", "Prestige"] == (str(demo.all(Crown)[0].prestige), "10")
