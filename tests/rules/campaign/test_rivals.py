"""Several realms on one map and one calendar."""

from random import Random

from app.dice import AppDice
from rules.campaign.month import AdvanceMonth, NextStep, history, new_troubles
from rules.campaign.realms import DissolveRealm
from rules.core.calendar import now
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.hexmap.layers import cell, write
from rules.hexmap.records import SEEN, SurveyLayer, has_line, marked, owner_of
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes
from rules.kingdom.holdings import has_farm
from rules.kingdom.records import Army, Kingdom
from rules.kingdom.territory import claim_candidates
from tests.support.kingdom import Crown, land
from tests.support.words import render

FAR = Hex(3, 3)


def finish_month(crown):
    for dice in ((), (20,), (100,)):
        crown.next(*dice)


def test_the_month_turns_when_the_last_realm_has_finished(table):
    first, second = Crown(table, economy=10), Crown(table, hexes=[FAR], economy=20)
    finish_month(first)
    assert (now(table.state), first.step, second.step) == (0, "done", "improvement")
    table.refused(NextStep(first.id), "awaited")
    finish_month(second)
    assert (now(table.state), first.step, second.step) == (1, "stability", "stability")
    assert (first["treasury"], second["treasury"]) == (56, 58)
    assert [(end.month, end.treasury, end.economy) for end in history(table.state, second.id)] == [
        (0, 58, 20),
        (1, 58, 20),
    ]


def test_a_rival_s_steward_plays_as_the_month_closes_and_never_asks_the_table(table):
    crown = Crown(table)
    rival = Crown(table, hexes=[FAR], founding=FoundKingdom("Rival", ("economy", "economy"), 50, npc=True))
    crown.next()
    crown.next(1)
    done = table.perform(NextStep(crown.id), AppDice(Random(1), unattended_only=True), answers=[100])
    assert (now(table.state), rival.step) == (1, "stability")
    assert {entry.unattended for entry in done.entries if entry.realm == rival.id} == {True}


def test_a_transferred_hex_takes_its_city_road_and_farm_along(table):
    giver, taker = Crown(table, 3, districts=1, farms=1), Crown(table, hexes=[FAR], loyalty=0)
    giver.put("monument", 0, 0)
    field = giver.land[-1]
    done = table.do(AssignHexes(taker.id, (giver.town.hex, field)))
    assert (giver.size, taker.size, giver.record.capital, taker.record.capital) == (1, 3, 0, giver.city)
    assert (taker["loyalty"], taker["consumption"], giver["consumption"]) == (3, 2, 1)
    assert has_farm(table.state, field) and has_line(table.state, field, "road")
    assert [(entry.realm, entry.ruling) for entry in done.entries] == [(giver.id, True), (taker.id, True)]


def test_a_dissolved_realm_leaves_only_free_towns(table):
    crown = Crown(table, 3, districts=1, farms=1, armies=1)
    table.do(DissolveRealm(crown.id))
    assert {owner_of(table.state, hex) for hex in land(table, 3)} == {0}
    assert [table.state.all(kind) for kind in (Kingdom, Person, Army)] == [(), (), ()]
    assert crown.town.name == "Highgate"


def test_what_an_advance_pauses_for(table):
    crown = Crown(table, 2)
    before = table.state
    assert list(new_troubles(before, before)) == []
    table.do(AssignHexes(0, crown.land[:1]))
    crown.set(unrest=9, treasury=-1)
    assert [render(reason) for reason in new_troubles(before, table.state)] == [
        "Marchland has lost a hex.",
        "Marchland: Unrest has risen to 9.",
        "Marchland: the treasury is in debt.",
    ]


def test_a_rival_explores_nothing_for_the_players(table):
    rival = Crown(table, hexes=[FAR], founding=FoundKingdom("Rival", ("economy", "stability"), 50, npc=True))
    rival.set(economy=40, stability=40)
    table.perform(AdvanceMonth(), AppDice(Random(1)))
    assert rival.size == 2
    assert [
        (marked(table.state, hex, "explored"), marked(table.state, hex, "cleared")) for hex in rival.hexes
    ] == [(False, True)] * 2


def test_a_first_hex_is_offered_whether_or_not_the_players_have_seen_it_from_afar(table):
    crown = Crown(table, 0)
    crown.survey(FAR)
    draft = Draft(table.state)
    write(draft, SurveyLayer, {FAR: cell(draft, SurveyLayer, FAR) | SEEN})
    assert claim_candidates(table.state, crown.id) == claim_candidates(draft, crown.id) == [FAR]
