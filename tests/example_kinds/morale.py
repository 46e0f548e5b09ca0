from rules.campaign.month import EndSeason
from rules.core.joins import corruption_of
from rules.core.people import Person
from rules.morale.checks import QuickCheck, WriteGeneral, general_modifier, realm_modifier
from rules.morale.fighting import Fight
from rules.morale.law import Purge, SetMorals, WriteProvince, provinces_of
from rules.morale.records import Cell, Command, FieldCheck
from tests.example_kinds import play
from tests.support.court import Field, newest

REALM = 1


def _realm(new_table, **morals):
    table = new_table(systems=("morale",))
    table.do(SetMorals(0, realm_name="Qi", **morals))
    return table


def _read(table):
    return {
        "corruption": corruption_of(table.state, REALM).level,
        "morale_modifier": realm_modifier(table.state, REALM).value,
        "wealth": [province.wealth for province in provinces_of(table.state, REALM)],
    }


def check(new_table, dice, modifier=0):
    table = new_table(systems=("morale",))
    play(table, QuickCheck(Command("", modifier=modifier)), dice)
    return {"passed": table.state.get(FieldCheck).passed}


def general(new_table, dice, wins=0, losses=0):
    table = _realm(new_table)
    table.do(WriteGeneral(REALM, "Tian", wins, losses))
    return {"modifier": general_modifier(table.state, newest(table, Person)).value}


def defeat(new_table, dice, width, height, units, winner, loser, retreat_to=None):
    field = Field(new_table(systems=("morale",)), width, height)
    for unit in units:
        field.deploy(
            unit["name"], ("a", "b").index(unit["side"]), unit["cell"], unit["readiness"], unit["modifier"]
        )
    fight = Fight(field.ids[winner], field.ids[loser], field.ids[loser], retreat_to and Cell(*retreat_to))
    play(field.table, fight, dice)
    cell = field[loser].cell
    return {
        "readiness": {name: field[name].readiness for name in field.ids},
        "loser_cell": cell and list(cell),
    }


def corruption(new_table, dice, moral_law_by_season):
    table = _realm(new_table)
    for law in moral_law_by_season:
        table.do(SetMorals(REALM, law))
        play(table, EndSeason(), dice)
    return _read(table)


def purge(new_table, dice, ideology=0, corruption=0, wealth=()):
    table = _realm(new_table, ideology=ideology, corruption=corruption)
    for number, each in enumerate(wealth):
        table.do(WriteProvince(REALM, f"Province {number}", each))
    play(table, Purge(REALM), dice)
    return _read(table)


PLAYERS = {f"morale.{player.__name__}": player for player in (check, general, defeat, corruption, purge)}
