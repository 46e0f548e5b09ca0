"""The sheets of the wars and battles, and of a realm's Moral Law."""

from collections.abc import Iterator

from app.formats.report.document import Card, Sheet, TableRow
from app.report.lettering import BAD
from app.report.parts import blocks, cards, said, sum_card, table, tiles
from app.text.phrases import joined
from app.text.words import say, tr
from rules.core.joins import corruption_of
from rules.core.lines import tells
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import plays
from rules.court.records import Crown
from rules.morale.board import units_of
from rules.morale.law import level_effects, provinces_of, season_taxes
from rules.morale.records import CAMPS, Battle, Morals
from rules.war.reckoning import clash_date, clash_result
from rules.war.records import Clash, War, stake_name
from rules.war.wars import clashes_of, fought_by, names_of


def _clash(state: State, clash: Clash) -> TableRow:
    year = say(clash_date(state, clash))
    if clash.stage != "done":
        return TableRow(year, tr("printed.under_way"))
    losses = [say(line.message) for line in clash.story if tells(line.message, "losses")]
    stake = f"{tr('stage.stake')} {say(stake_name(clash.stake))}" if clash.stake else ""
    return TableRow(year, say(clash_result(state, clash)), joined([stake, *losses]))


def _wars(state: State, before: State | None) -> Iterator[Card]:
    """Not those that were over before the period began."""
    for war in state.all(War) if plays(state, "war") else ():
        if war.open or not (before and before.find(War, war.id) == war):
            first, second = (names_of(state, side) for side in war.sides)
            about = [tr(f"war.by_{fought_by(war)}"), war.theatre, "" if war.open else tr("war.over")]
            sides = TableRow(tr("war.against", first=first, second=second), note=joined(about))
            years = (_clash(state, clash) for clash in clashes_of(state, war.id))
            terms = [TableRow(tr("war.terms"), note=war.terms)] if war.terms else []
            yield Card(war.name, [sides, *years, *terms])


def _battles(state: State, before: State | None) -> Iterator[Card]:
    for battle in state.all(Battle) if plays(state, "morale") else ():
        if battle.over and before and before.find(Battle, battle.id) == battle:
            continue
        rows = []
        for camp in CAMPS:
            units = [unit for unit in units_of(state, battle.id) if unit.side == camp]
            note = tr("printed.standing", n=sum(unit.cell is not None for unit in units), all=len(units))
            result = "" if battle.over or camp else tr("printed.under_way")
            rows.append(
                TableRow(battle.sides[camp].name, tr("war.winner") if battle.winner == camp else result, note)
            )
        yield Card(battle.name, rows)


def war_sheets(state: State, before: State | None) -> Iterator[Sheet]:
    """One, if there has been any fighting."""
    fought = cards(2, *_wars(state, before), *_battles(state, before))
    if fought.cards:
        crowns = state.all(Crown) if plays(state, "war") else ()
        forces = ((state.get(Realm, crown.realm).name, crown.army, crown.navy) for crown in crowns)
        parts = blocks(fought, table("war.forces", ("filter.realm", "arm.army", "arm.navy"), forces, 1))
        yield Sheet(tr("page.war_table"), tr("printed.wars"), BAD, blocks=parts)


def law_sheet(state: State, realm_id: int) -> Sheet:
    realm, morals = state.get(Realm, realm_id), state.get(Morals, realm_id)
    level = corruption_of(state, realm.id).level
    numbers = {"tab.law": morals.law, "law.ideology": morals.ideology, "law.corruption": level}
    provinces = [
        said(each.name, each.wealth, tr("morale.in_revolt"), "bad")
        if each.in_revolt
        else said(each.name, each.wealth)
        for each in provinces_of(state, realm.id)
    ]
    return Sheet(
        tr("tab.law"),
        realm.name,
        realm.colour,
        tiles=tiles({tr(key): value for key, value in (numbers | {"law.coffers": morals.coffers}).items()}),
        alarms=[tr("law.now", effects=level_effects(state, level))] if level else [],
        blocks=blocks(
            cards(2, Card(tr("printed.provinces"), provinces), sum_card(season_taxes(state, realm.id)))
        ),
    )
