"""Where two systems are on together."""

from random import Random

import pytest

from app.dice import AppDice
from rules.campaign.dealings import Exchange, SetExchangeRate, kingdom_army
from rules.campaign.month import EndYear, NextStep, year_end_is_due
from rules.campaign.people import SetStatus
from rules.campaign.realms import DissolveRealm
from rules.campaign.year import yearly_balance
from rules.core.calendar import date, now
from rules.core.dates import ChooseSystems, SetCalendar
from rules.core.hexes import Hex
from rules.core.joins import corruption_of
from rules.core.people import Person, laurels_of
from rules.core.systems import SYSTEMS
from rules.court.money import WriteBudgetLine
from rules.court.records import YearEnd
from rules.court.states import CrownKing, EditState
from rules.hexmap.records import hexes_of
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes, WriteArmy
from rules.kingdom.offices import vacancies
from rules.kingdom.records import Government, Kingdom
from rules.kingdom.rulings import SetValues
from rules.kingdom.turn import SetPhase
from rules.morale.law import DrawProvince, SetMorals, WriteProvince, land_of
from rules.morale.records import Province
from rules.war.planning import ChooseGround
from rules.war.records import Clash, Host
from rules.war.resolving import FightOn
from rules.war.wars import MakePeace
from tests.support.court import Court, declare, lay_out
from tests.support.words import render

HOME = Hex(5, 5)


@pytest.fixture
def joined(new_table):
    def make(**switches):
        table = new_table(
            systems=SYSTEMS, house_rules={f"join_rules.{name}": on for name, on in switches.items()}
        )
        table.do(FoundKingdom("Tarn", ("economy", "economy"), 50))
        table.do(AssignHexes(1, tuple(HOME.within(1))))
        return Court(table, realm=1, funds=10, debt=10, army=9)

    return make


def test_a_character_is_one_person_everywhere(joined):
    court = joined()
    ruler = court.state.get(Government, 1).seats["ruler"]
    court.table.do(CrownKing(1, ruler))
    court.table.do(SetStatus(ruler, "dead"))
    assert court.crown.king == 0 and "ruler" in [office.id for office in vacancies(court.state, 1)]


def test_the_last_month_waits_for_the_gm_to_end_the_year(joined):
    court = joined()
    table = court.table
    table.refused(EndYear(), "months_unplayed")
    table.do(SetCalendar(1, 11))
    table.do(SetPhase(1, "event"))
    table.do(NextStep(1), 100)
    assert (year_end_is_due(table.state), now(table.state), court.crown.funds) == (True, 11, 10)
    table.do(EndYear())
    assert (year_end_is_due(table.state), now(table.state), court.crown.funds) == (False, 12, 8)


def test_advancing_runs_the_seasons_and_the_years_ends_that_it_passes(joined):
    court = joined()
    court.table.do(SetMorals(1, -1))
    months = court.table.session.advance(30, AppDice(Random(1)))
    levels = [corruption_of(court.state, 1).level for _ in months]
    assert [levels.index(level) + 1 for level in (1, 2, 3)] == [6, 12, 18]
    assert ([end.year for end in court.state.all(YearEnd)], court.crown.funds) == ([1, 2], 6)


@pytest.mark.parametrize(
    ("systems", "shown"),
    [
        (("kingdom", "court"), "April, year 1"),
        (("court", "morale"), "Season 2, year 1"),
        (("court",), "Year 1"),
    ],
)
def test_the_date_is_as_fine_as_the_systems_need(table, systems, shown):
    table.do(ChooseSystems(systems))
    assert render(date(table.state, 3)) == shown


@pytest.mark.parametrize(("on", "taxes", "balance"), [(True, 6, 13), (False, 7, 18)])
def test_corruption_cuts_the_kingdoms_taxes_and_the_courts_income(joined, on, taxes, balance):
    court = joined(cut_other_taxes=on)
    table = court.table
    for action in (
        SetMorals(1, corruption=2),
        WriteBudgetLine(court.purse, "Tolls", 20),
        SetValues(1, {"economy": 25}),
        SetPhase(1, "income"),
    ):
        table.do(action)
    table.do(NextStep(1), 10)
    assert (table.state.get(Kingdom, 1).treasury - 50, yearly_balance(table.state, court.purse).value) == (
        taxes,
        balance,
    )


@pytest.mark.parametrize("on", [True, False])
def test_the_hexs_owner_is_proposed_as_home_and_results_reach_records(joined, on):
    court = joined(home_by_hex=on, records_from_wars=on, one_army=on)
    table, general = court.table, court.add()
    clash = lay_out(table, [Host(Court(table, "Enemy", army=9).id)], [Host(1, general)])
    table.do(ChooseGround(clash, hex=HOME))
    assert table.state.get(Clash, clash).home == (1 if on else None)
    for dice in ((), (1, 9), (1, 3), (), (20,)):
        table.do(FightOn(clash), *dice)
    assert laurels_of(table.state, general).wins == on
    table.do(WriteArmy(1, "The host", 3))
    assert (kingdom_army(table.state, 1) is not None) is on


def test_a_province_is_a_set_of_the_realms_own_hexes(joined):
    table = joined().table
    for action in (
        SetMorals(1),
        WriteProvince(1, "East", 1),
        WriteProvince(1, "West", 1),
        DrawProvince(1, tuple(HOME.within(2))),
        DrawProvince(2, (HOME,)),
    ):
        table.do(action)
    table.refused(DrawProvince(1, (Hex(1, 1),)), "province_land")
    table.do(AssignHexes(0, (HOME.neighbour(0),)))
    east, west = (land_of(table.state, province) for province in table.state.all(Province))
    assert (sorted([*east, *west]), west) == (list(hexes_of(table.state, 1)), [HOME])


def test_provinces_are_only_names_with_their_switch_off(joined):
    table = joined(provinces_on_map=False).table
    table.do(SetMorals(1))
    table.do(WriteProvince(1, "East", 1))
    table.refused(DrawProvince(1, (HOME,)), "province_land")


def test_nothing_converts_until_the_gm_sets_a_rate(joined):
    court = joined()
    court.table.refused(Exchange(1, 2), "no_rate")
    for action in (SetExchangeRate(3), Exchange(1, 4), Exchange(1, -1)):
        court.table.do(action)
    assert (court.crown.funds, court.state.get(Kingdom, 1).treasury) == (7, 59)


def test_a_realm_is_dissolved_only_in_peace_and_takes_its_people(joined):
    court = joined()
    lay_out(court.table, [Host(1, court.add())], [Host(Court(court.table, "Enemy", army=9).id)])
    court.table.refused(DissolveRealm(1), "at_war")
    court.table.do(MakePeace(1))
    court.table.do(DissolveRealm(1))
    assert court.state.all(Person) == ()


@pytest.mark.parametrize(("on", "at_peace", "at_war"), [(True, 0, -4), (False, -4, -8)])
def test_an_army_that_the_kingdom_pays_for_costs_the_state_only_what_a_war_adds(joined, on, at_peace, at_war):
    court = joined(one_army=on)
    table = court.table
    table.do(EditState(1, {"army": 40, "navy": 0, "debt": 0}))
    assert yearly_balance(table.state, court.purse).value == -4
    table.do(WriteArmy(1, "The host", 3))
    assert yearly_balance(table.state, court.purse).value == at_peace
    declare(table, [1], [Court(table, "Enemy").id])
    assert yearly_balance(table.state, court.purse).value == at_war
