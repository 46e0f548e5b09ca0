"""What changed for one realm."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.campaign.kinds import DECLARED
from rules.core.joins import corruption_of
from rules.core.messages import Message, Phrase, listing, msg, several
from rules.core.people import Person, active_person
from rules.core.realms import Realm, belongings
from rules.core.state import State
from rules.core.tallies import tallies_of
from rules.court.records import PERSON_FIELDS, STATE_FIELDS, Crown, Movement
from rules.court.sheets import field_name, posts_of, sheet_of
from rules.history.news import Account, MovedFigure, SomeHexes, became, came_and_went, pairs, some, topics
from rules.kingdom import holdings, sheet
from rules.kingdom.edicts import chosen_level
from rules.kingdom.improvements import improvement_counts, line_about
from rules.kingdom.offices import holder, offices
from rules.kingdom.records import City, Kingdom
from rules.kingdom.ruleset import figures
from rules.morale.records import Morals, Province


def _numbers(state: State, realm: int) -> Iterator[tuple[str, Phrase, int]]:
    """Each figure of the realm's sheets, after something that tells it from the others."""
    if kingdom := state.find(Kingdom, realm):
        stored = {"treasury": kingdom.treasury, "unrest": kingdom.unrest, "size": holdings.size(state, realm)}
        yield from ((name, msg(f"number.{name}"), value) for name, value in stored.items())
        for amount in (*sheet.headline(state, realm), sheet.population(state, realm)):
            yield amount.target, amount.label, amount.value
        for row, count in improvement_counts(state, realm):
            yield f"improvement {row.id}", line_about(row, "compare.improvements"), count
    if crown := state.find(Crown, realm):
        yield from ((field, field_name(field), getattr(crown, field)) for field in STATE_FIELDS)
    if morals := state.find(Morals, realm):
        for name in ("law", "ideology", "coffers"):
            yield name, msg(f"compare.{name}"), getattr(morals, name)
        yield "corruption", msg("compare.corruption"), corruption_of(state, realm).level
    yield from ((f"tally {tally.id}", tally.name, tally.value) for tally in tallies_of(state, realm))


def _figures(old: State, new: State, realm: int) -> list[MovedFigure]:
    before = {key: value for key, _, value in _numbers(old, realm)}
    every = (MovedFigure(name, before.get(key, 0), value) for key, name, value in _numbers(new, realm))
    return [figure for figure in every if figure.change]


def realm_name(old: State, new: State, realm: int) -> str:
    return (new.find(Realm, realm) or old.get(Realm, realm)).name


def _land(
    old: State, new: State, realm: int, owners: Mapping[tuple[int, int], SomeHexes]
) -> Iterator[Message]:
    for (before, after), patch in owners.items():
        if realm in (before, after):
            way, other = ("gained", before) if after == realm else ("lost", after)
            abroad = {"name": realm_name(old, new, other)} if other else {}
            key = f"compare.{way}_abroad" if other else f"compare.{way}"
            yield msg(key, n=patch.size, hexes=some(patch.first, patch.size), **abroad)


def _buildings(state: State, city: City | None, less: City | None) -> list[Phrase]:
    """Those that a city has, and did not have at the other date."""
    if city is None:
        return []
    counts = holdings.building_counts(city)
    if less:
        counts -= holdings.building_counts(less)
    return [several(holdings.building(state, building).name, n) for building, n in counts.most_common()]


def city_news(old: State, new: State, realm: int) -> Iterator[Message]:
    """Realm 0 has the free towns."""
    for had, has in pairs(holdings.cities_of(old, realm), holdings.cities_of(new, realm)):
        if has is None:
            assert had is not None
            yield msg("compare.city_lost" if new.find(City, had.id) else "compare.city_gone", name=had.name)
            continue
        was = old.find(City, has.id)
        if had is None:
            yield msg("compare.city_gained" if was else "compare.city_founded", name=has.name, hex=has.hex)
        if was:
            yield from became(msg("compare.name"), was.name, has.name)
            districts = msg("compare.districts", name=has.name)
            yield from became(districts, len(was.districts), len(has.districts))
        if built := _buildings(new, has, was):
            yield msg("compare.built", name=has.name, buildings=listing(built))
        if razed := _buildings(old, was, has):
            yield msg("compare.razed", name=has.name, buildings=listing(razed))


def _posts(state: State, realm: int) -> Iterator[tuple[str, Phrase, Phrase]]:
    """Each office and edict, with who holds it or where it stands."""

    def name(person: Person | None) -> Phrase:
        return person.name if person else msg("compare.nobody")

    if state.find(Kingdom, realm):
        for office in offices(state):
            yield f"office {office.id}", office.name, name(holder(state, realm, office))
        for edict in figures(state).edicts:
            yield f"edict {edict.id}", edict.name, chosen_level(state, realm, edict).name
    if crown := state.find(Crown, realm):
        yield "king", msg("compare.king"), name(active_person(state, crown.king))
        for post in posts_of(state, realm):
            yield f"post {post.id}", post.name, name(active_person(state, post.holder))


def _government(old: State, new: State, realm: int) -> Iterator[Message]:
    before = {key: value for key, _, value in _posts(old, realm)}
    for key, what, value in _posts(new, realm):
        yield from became(what, before.get(key, value), value)


def _standing(old: State, new: State, person: Person) -> Iterator[Message]:
    before, after = sheet_of(old, person.id), sheet_of(new, person.id)
    for field in (field for field in PERSON_FIELDS if field != "time"):
        yield from became(field_name(field), getattr(before, field), getattr(after, field))
    values = {tally.id: tally.value for tally in tallies_of(old, person.realm, person.id)}
    for tally in tallies_of(new, person.realm, person.id):
        yield from became(tally.name, values.get(tally.id, 0), tally.value)


def _people(old: State, new: State, realm: int) -> Iterator[Message]:
    people = belongings(new, realm, Person)
    if newcomers := [person.name for person in people if not old.find(Person, person.id)]:
        yield msg("compare.newcomers", names=some(newcomers))
    for person in people:
        was = old.find(Person, person.id)
        if person.status != (was.status if was else "active"):
            yield msg(f"compare.status.{person.status}", name=person.name)
        if was:
            yield from became(msg("compare.name"), was.name, person.name)
            if moves := list(_standing(old, new, person)):
                yield msg("compare.person", name=person.name, moves=listing(moves))


def _affairs(old: State, new: State, realm: int) -> Iterator[Message]:
    def both(kind: type[Any]) -> tuple[list[Any], list[Any]]:
        return belongings(old, realm, kind), belongings(new, realm, kind)

    for record, kind in DECLARED.items():
        if kind.title:
            yield from came_and_went(msg(f"compare.kind.{record.kind}"), *both(record), kind.title)
    for had, has in pairs(*both(Movement)):
        if had and has:
            yield from became(msg("compare.strength", name=has.name), had.strength, has.strength)
    for had, has in pairs(*both(Province)):
        if had and has and had.in_revolt != has.in_revolt:
            yield msg("compare.revolt" if has.in_revolt else "compare.revolt_over", name=has.name)


def _fate(before: Realm | None, after: Realm | None) -> Iterator[Message]:
    if before and after:
        yield from became(msg("compare.name"), before.name, after.name)
    else:
        yield msg("compare.founded" if after else "compare.dissolved")


def realm_account(old: State, new: State, realm: int, owners: Mapping[tuple[int, int], SomeHexes]) -> Account:
    """`owners` holds the hexes that changed hands."""
    latest = new.find(Realm, realm) or old.get(Realm, realm)
    told = topics(
        realm=_fate(old.find(Realm, realm), new.find(Realm, realm)),
        land=_land(old, new, realm, owners),
        cities=city_news(old, new, realm),
        government=_government(old, new, realm),
        people=_people(old, new, realm),
        affairs=_affairs(old, new, realm),
    )
    return Account(latest.name, latest.colour, _figures(old, new, realm), told)
