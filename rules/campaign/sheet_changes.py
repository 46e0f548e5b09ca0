"""What every sheet shows, compared between two versions of a campaign."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from rules.campaign.dealings import state_upkeep
from rules.campaign.year import yearly_balance
from rules.core.amounts import Amount
from rules.core.calendar import date, now
from rules.core.draft import Draft
from rules.core.joins import corruption_of
from rules.core.messages import Argument, Phrase, exactly, msg
from rules.core.people import Laurels, Person, people_of
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import keeps_years, plays
from rules.court.money import interest_on
from rules.court.purses import Purse
from rules.court.records import Crown
from rules.court.rolls import is_rolled, roll_of
from rules.court.ruleset import STANDINGS, band_of, scale_of
from rules.court.sheets import field_name, mood, movements_of, open_orders, sheet_of
from rules.kingdom import sheet
from rules.kingdom.checks import check_roll
from rules.kingdom.events import event_chance
from rules.kingdom.holdings import cities_of
from rules.kingdom.income import collect_taxes
from rules.kingdom.limits import limit, sales_limit
from rules.kingdom.offices import vacancies
from rules.kingdom.prices import claim_price
from rules.kingdom.records import Kingdom, SlotItem
from rules.kingdom.ruleset import LIMITED, STATS, figures, stat_name
from rules.morale.checks import general_modifier, realm_modifier
from rules.morale.law import purge_price, season_taxes
from rules.morale.records import Battle, Morals, Unit
from rules.war.odds import odds_of
from rules.war.reckoning import battle_bonus, side_name, stake_bonus
from rules.war.records import ARMS, FLANKS, Clash, War

Line: TypeAlias = tuple[Argument, Argument]  # a label and a value


class Shifted(NamedTuple):
    label: Argument
    before: Argument
    after: Argument


class SheetChange(NamedTuple):
    system: str
    name: Phrase
    lines: list[Shifted]


def _line(amount: Amount) -> Line:
    return amount.label, exactly(amount.exact) if amount.per > 1 else amount.value


def _of(name: Phrase, line: Line) -> Line:
    return msg("house.said.of", what=name, value=line[0]), line[1]


def _odds(odds: Fraction) -> Argument:
    return msg("house.sheet.percent", n=round(odds * 100))


def _gauge(state: State, field: str, value: int) -> Line:
    band = band_of(scale_of(state, field).bands, value)
    return field_name(field), msg("house.said.within", what=value, value=band.name) if band else value


def _best_taxes(state: State, realm: int) -> Line:
    draft = Draft(state, answers=[figures(state).sheet.die])
    collect_taxes(draft, realm)
    return msg("house.sheet.taxes"), draft.get(Kingdom, realm).treasury - state.get(Kingdom, realm).treasury


def _kingdom(state: State, realm: int) -> Iterator[Line]:
    yield from map(_line, (*sheet.headline(state, realm), sheet.population(state, realm)))
    for stat in STATS:
        yield msg("house.sheet.passes", what=stat_name(stat)), _odds(check_roll(state, realm, stat).odds)
    yield (
        msg("house.sheet.anarchy"),
        msg("house.said.on" if sheet.in_anarchy(state, realm) else "house.said.off"),
    )
    yield _best_taxes(state, realm)
    yield msg("house.sheet.vacancies"), len(vacancies(state, realm))
    yield from map(_line, (event_chance(state, realm), claim_price(state, realm), sales_limit(state, realm)))
    for what in LIMITED:
        most = limit(state, realm, what)
        yield msg(f"number.limit.{what}"), most.value if most else msg("house.sheet.unlimited")
    for city in cities_of(state, realm):
        for number in (sheet.city_population, sheet.base_value, sheet.defence):
            yield _of(city.name, _line(number(state, city)))
        wares = sum(item.city == city.id for item in state.all(SlotItem))
        yield _of(city.name, (msg("house.sheet.wares"), wares))


def _court(state: State, crown: Crown) -> Iterator[Line]:
    realm = crown.realm
    yield from (
        _gauge(state, each, getattr(crown, each)) for each in ("contentment", "change", "living", "prestige")
    )
    yield msg("house.sheet.mood"), mood(state, crown)
    yield _line(interest_on(state, crown.debt))
    yield from (_line(state_upkeep(state, realm, arm)) for arm in ARMS)
    yield _line(yearly_balance(state, Purse(realm)))
    for person in people_of(state, realm):
        own = sheet_of(state, person.id)
        yield from (_of(person.name, _gauge(state, field, getattr(own, field))) for field in STANDINGS)
        yield _of(person.name, _line(yearly_balance(state, Purse(realm, person.id))))
    for order in open_orders(state, realm):
        odds = roll_of(state, order.plan).odds if is_rolled(state, order.plan) else Fraction(1)
        yield msg("house.sheet.passes", what=order.title), _odds(odds)
    yield from (
        _of(each.name, _gauge(state, "strength", each.strength)) for each in movements_of(state, realm)
    )


def _clash(state: State, clash: Clash) -> Iterator[Line]:
    wins = odds_of(state, clash).wins if clash.stage == "plan" else None
    for flank in FLANKS:
        name = side_name(state, clash.sides[flank])
        yield from (_of(name, _line(bonus(state, clash, flank))) for bonus in (stake_bonus, battle_bonus))
        if wins:
            yield msg("odds.wins", name=name), _odds(wins[flank])


def _morals(state: State, morals: Morals) -> Iterator[Line]:
    realm = morals.realm
    yield from map(_line, (season_taxes(state, realm), purge_price(state, realm)))
    yield msg("law.ideology"), morals.ideology
    yield msg("law.corruption"), corruption_of(state, realm).level
    yield msg("house.sheet.morale"), realm_modifier(state, realm).value


def _armies(state: State) -> Iterator[Line]:
    for record in state.all(Laurels):
        if (person := state.get(Person, record.person)).status == "active":
            yield _of(person.name, (msg("house.sheet.morale"), general_modifier(state, person).value))
    for unit in state.all(Unit):
        if not state.get(Battle, unit.battle).over:
            yield _of(unit.name, (msg("morale.readiness"), unit.readiness))


def _sheets(state: State) -> Iterator[tuple[str, Phrase, list[Line]]]:
    """The same sheets and lines under any rule set, so that two readings pair off."""

    def name(realm: int) -> str:
        return state.get(Realm, realm).name

    yield "map", msg("house.chapter.calendar"), [(msg("house.sheet.date"), date(state, now(state)))]
    for kingdom in state.all(Kingdom) if plays(state, "kingdom") else ():
        yield "kingdom", name(kingdom.realm), list(_kingdom(state, kingdom.realm))
    for crown in state.all(Crown) if keeps_years(state) else ():
        yield "court", name(crown.realm), list(_court(state, crown))
    for clash in state.all(Clash) if plays(state, "war") else ():
        if clash.stage != "done":
            yield "war", state.get(War, clash.war).name, list(_clash(state, clash))
    if plays(state, "morale"):
        yield from (("morale", name(each.realm), list(_morals(state, each))) for each in state.all(Morals))
        yield "morale", msg("house.sheet.armies"), list(_armies(state))


def sheet_changes(before: State, after: State) -> list[SheetChange]:
    """For two campaigns that differ by one change of rules. Sheets that read the same are left out."""
    found = []
    for (system, name, old), (_, _, new) in zip(_sheets(before), _sheets(after), strict=True):
        pairs = zip(old, new, strict=True)
        if lines := [Shifted(label, was, now) for (_, was), (label, now) in pairs if was != now]:
            found.append(SheetChange(system, name, lines))
    return found
