"""What changed in the whole campaign: for each realm, and in its wars, its map and its rules."""

from collections.abc import Iterator

from rules.core.messages import Message, listing, msg
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.core.systems import Systems
from rules.hexmap.annotations import Label, Marker, Rumour
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Layer
from rules.hexmap.records import (
    MARK_BITS,
    EdgeRiverLayer,
    HexNote,
    OwnerLayer,
    RiverLayer,
    SurveyLayer,
    TerrainLayer,
    TrailLayer,
)
from rules.history.news import Account, became, came_and_went, moved_cells, pairs, some, topics
from rules.history.realms import city_news, realm_account, realm_name
from rules.house.catalogue import all_figures
from rules.house.rule_set import rule_set_of
from rules.house.wording import figure_rows, figure_value
from rules.kingdom.records import Feature
from rules.morale.records import Battle
from rules.war.records import Clash, War

_DRAWN: dict[str, tuple[Layer, ...]] = {
    "terrain": (TerrainLayer,),
    "rivers": (RiverLayer, EdgeRiverLayer),
    "trails": (TrailLayer,),
}
_WRITTEN: tuple[type[Record], ...] = (HexNote, Marker, Label, Rumour, Feature)


def _wars(old: State, new: State) -> Iterator[Message]:
    for had, has in pairs(old.all(War), new.all(War)):
        if has and not had:
            first, second = (listing(realm_name(old, new, realm) for realm in side) for side in has.sides)
            yield msg("compare.war", name=has.name, first=first, second=second)
        if has and has.open != (had.open if had else True):
            yield msg("compare.war_again" if has.open else "compare.peace", name=has.name)
        if had and not has:
            yield msg("compare.peace", name=had.name)
    for was, clash in pairs(old.all(Clash), new.all(Clash)):
        if clash and clash.stage == "done" and not (was and was.stage == "done"):
            name = new.get(War, clash.war).name
            if clash.winner is None:
                yield msg("compare.clash_drawn", name=name, year=clash.year)
            else:
                victor = realm_name(old, new, clash.sides[clash.winner].leader)
                yield msg("compare.clash", name=name, year=clash.year, winner=victor)
    yield from came_and_went(msg("compare.kind.battle"), old.all(Battle), new.all(Battle), lambda b: b.name)


def _map(old: State, new: State) -> Iterator[Message]:
    sizes = (f"{grid.width} × {grid.height}" for grid in (old.get(Grid), new.get(Grid)))
    yield from became(msg("compare.map_size"), *sizes)
    for name, layers in _DRAWN.items():
        if count := sum(patch.size for layer in layers for patch in moved_cells(old, new, layer).values()):
            yield msg(f"compare.drawn.{name}", n=count)
    for mark, bit in MARK_BITS.items():
        if patch := moved_cells(old, new, SurveyLayer, bit).get((0, bit)):
            yield msg(f"compare.marked.{mark}", n=patch.size, hexes=some(patch.first, patch.size))
    if count := sum(len(list(pairs(old.all(kind), new.all(kind)))) for kind in _WRITTEN):
        yield msg("compare.annotations", n=count)


def _rules(old: State, new: State) -> Iterator[Message]:
    systems = (listing(msg(f"system.{each}") for each in state.get(Systems).on) for state in (old, new))
    yield from became(msg("compare.systems"), *systems)
    before, after = rule_set_of(old), rule_set_of(new)
    for figure in (each for each in all_figures().values() if each.differs(before, after)):
        had, has = figure_rows(figure, before), figure_rows(figure, after)
        titles = [row[0] for row in (*has, *had) if row not in had or row not in has]
        values = figure_value(figure, before), figure_value(figure, after)
        if titles:
            once = [title for index, title in enumerate(titles) if title not in titles[:index]]
            yield msg("compare.rows", what=figure.name, rows=some(once))
        elif values[0] != values[1]:
            yield from became(figure.name, *values)
        else:
            yield msg("compare.edited", what=figure.name)


def compare(old: State, new: State) -> list[Account]:
    """The players' realms come first, and what did not change is left out. No coming event is named."""
    owners = moved_cells(old, new, OwnerLayer)
    realms = {realm.id: realm for realm in (*old.all(Realm), *new.all(Realm))}.values()
    accounts = [
        realm_account(old, new, realm.id, owners) for realm in sorted(realms, key=lambda r: (r.npc, r.id))
    ]
    told = topics(
        wars=_wars(old, new), free_towns=city_news(old, new, 0), map=_map(old, new), rules=_rules(old, new)
    )
    accounts.append(Account(msg("compare.world"), "", [], told))
    return [account for account in accounts if account.figures or account.topics]
