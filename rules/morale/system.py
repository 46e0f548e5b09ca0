"""Morale, as the rest of a campaign knows it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.declaration import GameSystem, Kind, Place, Sheet, SheetLine, Viewpoint, amount_line, line_of
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.joins import Corruption, corruption_of
from rules.core.journal import Entry
from rules.core.lines import LineKind, line_kind
from rules.core.messages import Phrase, msg
from rules.core.people import Laurels, Person
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.morale.checks import general_modifier, realm_modifier
from rules.morale.invariants import faults
from rules.morale.law import pass_season, purge_price, season_taxes
from rules.morale.records import (
    Battle,
    FieldCheck,
    MoraleAction,
    MoraleRules,
    Morals,
    Province,
    Unit,
    figures,
)


def _battles(state: State, viewpoint: Viewpoint) -> list[Battle]:
    """One that is no realm's is fought at the table for its own sake."""
    sides = ((each, {side.realm for side in each.sides}) for each in state.all(Battle))
    return [each for each, realms in sides if realms == {0} or realms & viewpoint.realms]


def _province(state: State, province: Province) -> Place | None:
    return Place(province.hexes[0], "province", province.name) if province.hexes else None


def _morals(state: State, morals: Morals) -> Iterator[SheetLine]:
    realm = morals.realm
    yield from map(amount_line, (season_taxes(state, realm), purge_price(state, realm)))
    yield msg("law.ideology"), morals.ideology
    yield msg("law.corruption"), corruption_of(state, realm).level
    yield msg("house.sheet.morale"), realm_modifier(state, realm).value


def _armies(state: State) -> Iterator[SheetLine]:
    for record in state.all(Laurels):
        if (person := state.get(Person, record.person)).status == "active":
            yield line_of(person.name, (msg("house.sheet.morale"), general_modifier(state, person).value))
    for unit in state.all(Unit):
        if not state.get(Battle, unit.battle).over:
            yield line_of(unit.name, (msg("morale.readiness"), unit.readiness))


class MoraleSystem(GameSystem):
    name = "morale"
    topic = "morale"
    rules = MoraleRules
    kinds = (
        Kind(MoraleRules, "all", required=True),
        Kind(Battle),
        Kind(Unit),
        Kind(FieldCheck),
        Kind(Morals, "own"),
        Kind(Corruption, "own"),
        Kind(Province, "own", title=lambda province: province.name, place=_province),
    )
    invariants = (faults,)
    lines = {
        "battle battle_over battle_drawn": LineKind("news", audience="battle"),
        "unit unit_moved": LineKind(audience="battle"),
        "lost_fight shaken cornered retreated": LineKind("unit", audience="battle"),
        "broken": LineKind("unit", "unit_lost", audience="battle"),
        "morale": LineKind("dice", "die", "unit", audience="battle"),
        "morals decay province province_drawn": LineKind(),
        "corruption purged": LineKind("news"),
        "season_taxes": LineKind("money"),
        "revolt": LineKind("unrest", "dice", "die", "news"),
        "no_revolt": LineKind("dice", "die"),
    }

    def end_season(self, draft: Draft) -> None:
        for morals in draft.all(Morals):
            pass_season(draft, morals.realm)

    def drop_realm(self, draft: Draft, realm: Realm, people: set[int]) -> None:
        for battle in draft.all(Battle):
            sides = (replace(side, realm=0) if side.realm == realm.id else side for side in battle.sides)
            led = (replace(side, general=0) if side.general in people else side for side in sides)
            draft.put(replace(battle, sides=tuple(led)))

    def fit_rules(self, draft: Draft, old: State) -> None:
        rules = figures(draft)
        for unit in draft.all(Unit):
            draft.put(replace(unit, readiness=min(unit.readiness, rules.readiness)))
        for morals in draft.all(Morals):
            draft.put(replace(morals, ideology=min(morals.ideology, rules.highest_ideology)))
        for corruption in draft.all(Corruption):
            draft.put(replace(corruption, level=min(corruption.level, rules.highest_corruption)))

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Record]:
        battles = {battle.id: battle for battle in _battles(state, viewpoint)}
        yield from (*battles.values(), *(unit for unit in state.all(Unit) if unit.battle in battles))

    def met(self, known: State) -> Iterator[tuple[type[Realm | Person], int]]:
        for side in (side for battle in known.all(Battle) for side in battle.sides):
            yield from ((Realm, side.realm), (Person, side.general))

    def witnessed(self, state: State, viewpoint: Viewpoint, entries: list[Entry]) -> Iterator[Entry]:
        """The same realm may fight elsewhere too, so a line is known by its battle or its unit."""
        lines = [
            e for e in entries if e.topic == MoraleAction.topic and line_kind(e.message).audience == "battle"
        ]
        battles = {battle.id: battle for battle in _battles(state, viewpoint)} if lines else {}
        units = {unit.id: unit for unit in state.all(Unit) if unit.battle in battles}
        names = [(each.sides[0].realm, each.name) for each in battles.values()]
        names += [(battles[each.battle].sides[each.side].realm, each.name) for each in units.values()]
        for entry in lines:
            unit, name = (entry.message.args.get(each) for each in ("unit", "name"))
            if unit in units if unit else (entry.realm, name) in names or (unit, entry.realm) == (0, 0):
                yield entry

    def held(self, state: State) -> Iterator[tuple[Hex, Phrase]]:
        return ((hex, province.name) for province in state.all(Province) for hex in province.hexes)

    def sheets(self, state: State) -> Iterator[Sheet]:
        for each in state.all(Morals):
            yield self.name, state.get(Realm, each.realm).name, list(_morals(state, each))
        yield self.name, msg("house.sheet.armies"), list(_armies(state))
