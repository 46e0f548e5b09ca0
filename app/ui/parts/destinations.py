"""The places that a journal line tells of, and how to go to each."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from app.report.kinds import KINDS
from app.storage.journal import terms_of
from app.text.words import say, tr
from app.ui.game import Game
from rules.core.hexes import Hex
from rules.core.journal import Entry, message_parts
from rules.core.lines import tells
from rules.core.messages import Text
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.remarks import Remark
from rules.core.state import State
from rules.core.systems import plays
from rules.court.records import Crown
from rules.hexmap.grid import Grid
from rules.hexmap.records import owner_of
from rules.kingdom.holdings import has_sheet
from rules.kingdom.records import City, Kingdom
from rules.morale.records import Battle
from rules.war.records import Clash, War


class Destination(NamedTuple):
    icon: str
    title: str
    go: Callable[[], object]


def hex_places(game: Game, hexes: Iterable[Hex]) -> Iterator[Destination]:
    for hex in hexes:
        if plays(game.state, "map") and hex in game.state.get(Grid):
            yield Destination("map-marker-outline", tr("chronicle.hex", hex=hex), partial(game.seek, hex))


def city_places(game: Game, cities: Iterable[City]) -> Iterator[Destination]:
    def go(city: City) -> None:
        if has_sheet(game.state, owner := owner_of(game.state, city.hex)):
            game.show_realm(owner)
        if game.kingdom:
            game.go("kingdom", tab="cities", city=city.id)
        else:
            game.seek(city.hex)

    for city in cities if plays(game.state, "kingdom") else ():
        yield Destination("home-city-outline", say(city.name), partial(go, city))


def _person_tab(state: State, realm: int) -> tuple[str, str] | None:
    """The fullest sheet that a realm's people have in the systems in play."""
    crown, kingdom = state.find(Crown, realm), state.find(Kingdom, realm)
    tabs = (
        (crown and plays(state, "court"), "court", "characters"),
        (crown and plays(state, "war"), "war_table", "characters"),
        (kingdom and plays(state, "kingdom"), "kingdom", "government"),
        (plays(state, "morale"), "war_table", "generals"),
    )
    return next(((page, tab) for shown, page, tab in tabs if shown), None)


def person_places(game: Game, people: Iterable[Person]) -> Iterator[Destination]:
    def go(person: Person, page: str, tab: str) -> None:
        game.show_realm(person.realm)
        game.go(page, tab=tab, person=person.id)

    for person in people:
        if tab := _person_tab(game.state, person.realm):
            yield Destination("account-outline", say(person.name), partial(go, person, *tab))


def realm_places(game: Game, realms: Iterable[Realm]) -> Iterator[Destination]:
    def go(realm: int) -> None:
        game.show_realm(realm)
        if game.kingdom:
            game.go("kingdom", tab="sheet")
        elif plays(game.state, "court"):
            game.go("court", tab="state")

    return (Destination("shield-outline", realm.name, partial(go, realm.id)) for realm in realms)


def war_places(game: Game, wars: Iterable[War]) -> Iterator[Destination]:
    for war in wars if plays(game.state, "war") else ():
        yield Destination("sword-cross", war.name, partial(game.go, "war_table", tab="campaign", war=war.id))


def battle_places(game: Game, battles: Iterable[Battle]) -> Iterator[Destination]:
    for battle in battles if plays(game.state, "morale") else ():
        go = partial(game.go, "war_table", tab="battles", battle=battle.id)
        yield Destination("chess-rook", battle.name, go)


def _wars(state: State, entry: Entry, names: list[str | Text]) -> list[War]:
    """The latest first. A line of a clash is known by that clash's own copy of it."""
    if entry.topic != "war" and not tells(entry.message, "war"):
        return []
    fought = {clash.war for clash in state.all(Clash) if entry in clash.story}
    wars = state.all(War)[::-1]
    told = [war for war in wars if war.id in fought or war.name in names]
    return told or [war for war in wars if not entry.hex and any(entry.realm in s for s in war.sides)][:1]


def _people(state: State, entry: Entry, names: list[str | Text]) -> list[Person]:
    """In the order in which the line names them. Of two namesakes, the line's own realm's is meant."""
    everyone = sorted(state.all(Person), key=lambda person: person.realm != entry.realm)
    named = (next((person for person in everyone if person.name == name), None) for name in names)
    concerned = (state.find(Person, person) for person in entry.people)
    return list({person.id: person for person in (*named, *concerned) if person}.values())


def places_of(game: Game, entry: Entry, remark: Remark | None) -> list[Destination]:
    """The likeliest first."""
    state, parts = game.state, list(message_parts(entry.message))
    names = [part for part in parts if isinstance(part, str | Text)]
    hexes = dict.fromkeys(part for part in (entry.hex, *parts) if isinstance(part, Hex))
    if remark:
        person, realm = state.find(Person, remark.of_person), state.find(Realm, remark.of_realm)
        return [
            *hex_places(game, hexes),
            *person_places(game, [person] if person else []),
            *realm_places(game, [realm] if realm else []),
        ]
    of_city = not terms_of(entry).isdisjoint(KINDS["cities"])
    cities = [city for city in state.all(City) if city.hex in hexes and (of_city or city.name in names)] or [
        city for city in state.all(City) if city.name in names and owner_of(state, city.hex) == entry.realm
    ]
    battles = [each for each in state.all(Battle)[::-1] if entry.topic == "battle" and each.name in names]
    return [
        *city_places(game, cities),
        *war_places(game, _wars(state, entry, names)),
        *battle_places(game, battles),
        *hex_places(game, hexes),
        *person_places(game, _people(state, entry, names)),
    ]
