"""The GM's last word: overrides, set values, modifiers and set-up."""

import pytest

from rules.core.actions import Authority
from rules.core.hexes import Hex
from rules.core.modifiers import Modifier
from rules.kingdom.cities import FoundCity
from rules.kingdom.grants import AssignHexes, DisbandArmy, PaintFarms, RemoveAsset, WriteArmy, WriteAsset
from rules.kingdom.items import AddValuable, RemoveItem
from rules.kingdom.records import Turn
from rules.kingdom.rulings import AddModifier, RemoveModifier, SetValues
from rules.kingdom.sheet import stat_total
from rules.kingdom.territory import ClaimHex
from rules.kingdom.works import BuildRoute
from tests.support.kingdom import Crown, land
from tests.support.words import render


def test_an_override_pays_the_price_and_journals_each_rule_set_aside(table):
    crown = Crown(table, treasury=0)
    action = ClaimHex(crown.id, Hex(0, 0))
    refusal = table.refused(action, "not_adjacent", "not_explored", "not_cleared", "too_dear")
    assert refusal.overridable
    table.override(action)
    assert (crown.size, crown["treasury"]) == (2, -1)
    entries = table.journal(realm=crown.id)[-5:]
    assert [entry.message.key for entry in entries if entry.ruling] == ["journal.override"] * 4
    assert render(entries[0].message) == "rule K16 set aside (The hex does not touch the kingdom)"


def test_play_by_the_rules_is_not_marked_as_a_ruling(table):
    crown = Crown(table, phase="upkeep")
    assert {entry.ruling for entry in crown.next(10).entries} == {False}


@pytest.mark.parametrize("authority", Authority)
def test_what_makes_no_sense_cannot_be_overridden(table, authority):
    crown = Crown(table)
    assert not table.refused(ClaimHex(crown.id, Hex(-9, -9)), "off_map", authority=authority).overridable


@pytest.mark.parametrize(
    "what",
    ["treasury", "unrest", "gold_kept", "economy", "loyalty", "stability", "control_dc", "consumption"],
)
def test_any_value_can_be_set_and_the_journal_says_so(table, what):
    crown = Crown(table, 4, farms=4)
    for value in (17, 3):
        done = table.do(SetValues(crown.id, {what: value}, "A quest"))
        assert crown[what] == value
        assert done.entries[0].ruling and render(done.entries[0].message).startswith("A quest")
    assert len(table.state.all(Modifier)) <= 1


def test_a_modifier_is_a_labelled_line_until_it_runs_out_or_is_removed(table):
    crown = Crown(table, economy=0, stability=50)
    table.do(AddModifier(crown.id, "economy", 3, "Fair", months=2))
    table.do(AddModifier(crown.id, "economy", -1, "Curse"))
    labels = [render(part.label) for part in stat_total(table.state, crown.id, "economy").parts]
    assert labels[-2:] == ["Fair (2 months)", "Curse"]
    seen = []
    for _ in range(3):
        seen.append(crown["economy"])
        for dice in ((), (1,), (100,), (1,)):
            crown.next(*dice)
    assert seen == [2, 2, -1]
    table.do(RemoveModifier(crown.id, table.state.all(Modifier)[-1].id))
    assert crown["economy"] == 0


def test_prices_and_limits_take_modifiers_too(table):
    crown = Crown(table)
    table.do(AddModifier(crown.id, "price.claim", 2, "Tolls"))
    table.do(AddModifier(crown.id, "limit.claims", 1, "Settlers"))
    for hex in land(table, 3)[1:]:
        crown.survey(hex)
        table.do(ClaimHex(crown.id, hex))
    assert crown["treasury"] == 44


def test_a_kingdom_of_30_hexes_is_entered_from_paper_at_no_cost(table):
    crown = Crown(table, 0, phase="income")
    hexes = land(table, 30)
    crown.city = 1
    for action in (
        AssignHexes(crown.id, hexes),
        FoundCity(crown.id, hexes[0], "Highgate"),
        crown.build("tenement", 0, 0),
        crown.build("magic_shop", 3, 3),
        BuildRoute(crown.id, hexes[0], hexes[-1]),
        PaintFarms(hexes[:9]),
    ):
        assert all(entry.ruling for entry in table.set_up(action).entries)
    assert (crown["treasury"], crown["unrest"], crown["consumption"]) == (50, 0, 30 + 1 - 16)
    assert table.state.get(Turn, crown.id).used == {}


def test_a_realm_cannot_touch_another_s_belongings(table):
    crown, rival = Crown(table, armies=1), Crown(table, 0)
    table.do(WriteAsset(crown.id, "Pact", {}))
    table.do(AddValuable(crown.id, "Cup", "white", 1))
    for action in (
        WriteArmy(rival.id, "Turncoats", 1, army=1),
        DisbandArmy(rival.id, 1),
        WriteAsset(rival.id, "Stolen", {}, asset=1),
        RemoveAsset(rival.id, 1),
        RemoveItem(rival.id, 1, in_slot=False),
    ):
        table.refused(action, "foreigner")
