"""What the whole table may know. Secrets are taken out here and nowhere else, before anything is drawn.

This lists what is kept, so a new kind of record stays the GM's until it is named here.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.campaign.kinds import REQUIRED_KINDS
from rules.core.joins import Corruption
from rules.core.journal import Entry
from rules.core.modifiers import Modifier
from rules.core.people import Laurels, Person
from rules.core.realms import Belonging, Realm, RealmRecord
from rules.core.records import Record
from rules.core.remarks import TOPIC, Remark
from rules.core.state import Campaign, State, derived
from rules.core.tallies import Tally
from rules.court import records as court
from rules.court.secrets import Reader
from rules.hexmap.annotations import Label, Marker, Rumour, TerrainPicture
from rules.hexmap.fog import Fog, codes_in_sight, fog_at, in_sight, known_survey, players_realms
from rules.hexmap.layers import Layer
from rules.hexmap.records import (
    LINKED_LAYERS,
    HexNote,
    MapRules,
    OwnerLayer,
    SurveyLayer,
    TerrainLayer,
    owner_of,
)
from rules.kingdom import records as kingdom
from rules.kingdom.ruleset import KingdomRules
from rules.morale import records as morale
from rules.war.records import Banner, Clash, War

_LAYERS: tuple[Layer, ...] = (TerrainLayer, *LINKED_LAYERS, OwnerLayer, kingdom.FarmLayer)
_OUR_OWN: tuple[type[Belonging | RealmRecord | kingdom.MonthEnd], ...] = (
    Modifier,
    Corruption,
    kingdom.Kingdom,
    kingdom.Turn,
    kingdom.Government,
    kingdom.Army,
    kingdom.Asset,
    kingdom.Valuable,
    kingdom.Trouble,
    kingdom.Orders,
    kingdom.MonthEnd,
    court.Post,
    court.Motion,
    morale.Morals,
    morale.Province,
)
_ON_THE_BOARD = {
    f"journal.{name}"
    for name in (
        "battle", "battle_over", "unit", "unit_moved", "lost_fight", "shaken", "cornered", "retreated",
        "broken", "morale", "opposed",
    )
}  # fmt: skip
_TABLE = Reader()


def _places(state: State) -> Iterator[Record]:
    ours = players_realms(state)
    yield from state.all(Rumour)
    for note in state.all(HexNote):
        public = replace(note, text=note.text * (note.shown == "all"), shown="all")  # with no hint of more
        if note.shown != "nothing" and (public.name or public.text) and fog_at(state, note.hex):
            yield public
    signs: tuple[Marker | Label, ...] = (*state.all(Marker), *state.all(Label))
    yield from (sign for sign in signs if sign.public and fog_at(state, sign.hex))
    yield from (each for each in state.all(kingdom.Feature) if fog_at(state, each.hex) is Fog.EXPLORED)
    for city in state.all(kingdom.City):
        if fog := fog_at(state, city.hex):
            yield city if fog is Fog.EXPLORED else replace(city, districts=(kingdom.District(),))
    for item in state.all(kingdom.SlotItem):
        if owner_of(state, state.get(kingdom.City, item.city).hex) in ours:
            yield item


def _banners(state: State) -> list[Banner]:
    ours = players_realms(state)
    return [
        each for each in state.all(Banner) if each.realm in ours or (each.public and fog_at(state, each.hex))
    ]


def _wars(state: State) -> list[War]:
    ours = players_realms(state)
    return [war for war in state.all(War) if not ours.isdisjoint(war.sides[0] + war.sides[1])]


def _clashes(state: State) -> list[Clash]:
    wars = {war.id for war in _wars(state)}
    return [clash for clash in state.all(Clash) if clash.war in wars]


def _battles(state: State) -> list[morale.Battle]:
    ours = players_realms(state)
    return [each for each in state.all(morale.Battle) if any(side.realm in ours for side in each.sides)]


def _books(lines: Iterable[court.LedgerLine], realm: int, person: int = 0) -> dict[court.StateField, int]:
    """A purse as the public lines add up: a hidden theft leaves no gap."""
    own = [line for line in lines if (line.realm, line.person) == (realm, person)]
    return {"funds": sum(line.funds for line in own), "debt": sum(line.debt for line in own)}


def _court(state: State) -> Iterator[Record]:
    ours = players_realms(state)
    lines = [
        line
        for line in state.all(court.LedgerLine)
        if line.realm in ours and _TABLE.knows(state, line.secrecy)
    ]
    yield from lines
    for crown in state.all(court.Crown):
        if crown.realm in ours:
            yield replace(crown, **_books(lines, crown.realm))
    for sheet in state.all(court.Courtier):
        if (person := state.get(Person, sheet.person)).realm in ours:
            yield replace(sheet, time=0, **_books(lines, person.realm, person.id))
    for end in state.all(court.YearEnd):
        if end.realm in ours:
            books = _books((line for line in lines if line.year <= end.year), end.realm)
            yield replace(end, state={**end.state, **books}, people=())
    yield from (line for line in state.all(court.BudgetLine) if line.realm in ours and not line.person)
    yield from (each for each in state.all(court.Movement) if each.realm in ours and _TABLE.sees(each))
    for order in state.all(court.Order):
        if order.realm in ours and order.result and not order.plan.secret:
            yield order


def _armies(state: State) -> Iterator[Record]:
    """Of a foreign state that is in the field, only the strength of its arms is known."""
    ours, banners, wars = players_realms(state), _banners(state), _wars(state)
    yield from banners
    yield from wars
    for clash in _clashes(state):
        if clash.stage == "done":
            yield replace(clash, story=tuple(line for line in clash.story if _TABLE.reads(state, line)))
    in_field = {banner.realm for banner in banners} | {
        each for war in wars for side in war.sides for each in side
    }
    for crown in state.all(court.Crown):
        if crown.realm in in_field - ours:
            yield court.Crown(crown.realm, 0, 0, 0, 0, army=crown.army, navy=crown.navy)
    battles = _battles(state)
    yield from battles
    yield from (unit for unit in state.all(morale.Unit) if any(unit.battle == each.id for each in battles))


def _names(state: State, kept: list[Record]) -> Iterator[Record]:
    """The realms and the people that the players have met in what is kept."""
    ours = players_realms(state)
    realms = {*ours, *codes_in_sight(state, OwnerLayer)}
    people = {person.id for person in state.all(Person) if person.realm in ours}
    for record in kept:
        match record:
            case court.Crown():
                realms.add(record.realm)
            case Clash():
                people.update(each for side in record.sides for host in side.hosts for each in host.people)
            case morale.Battle():
                realms.update(side.realm for side in record.sides)
                people.update(side.general for side in record.sides)
    yield from (realm for realm in state.all(Realm) if realm.id in realms)
    for person in state.all(Person):
        if person.id in people:
            yield person if person.realm in ours else replace(person, abilities={})
    yield from (each for each in (*state.all(Laurels), *state.all(court.Portrait)) if each.person in people)


@derived(KingdomRules)
def _without_events(state: State) -> KingdomRules:
    rules = state.get(KingdomRules)
    return replace(rules, events=replace(rules.events, table=()))


def _rules(state: State) -> Iterator[Record]:
    """The GM's own events, and terrains that only the fog holds, would give a plot away."""
    yield from (state.get(kind) for kind in REQUIRED_KINDS if kind not in (MapRules, KingdomRules))
    yield _without_events(state)
    rules, codes = state.get(MapRules), codes_in_sight(state, TerrainLayer)
    met = tuple(terrain for terrain in rules.terrains if terrain.code in codes)
    yield replace(rules, terrains=met or rules.terrains[:1])
    yield from (picture for picture in state.all(TerrainPicture) if picture.code in codes)


def players_view(state: State) -> Campaign:
    """The campaign as the players know it. It is for reading: the rules cannot be played on it."""
    ours = players_realms(state)
    kept = [*_rules(state), *_places(state), *_court(state), *_armies(state)]
    kept += (record for kind in _OUR_OWN for record in state.all(kind) if record.realm in ours)
    kept += (omen for omen in state.all(kingdom.Omen) if omen.realm in ours and omen.revealed)
    kept += (tally for tally in state.all(Tally) if tally.realm in ours and not tally.secret)
    kept += (remark for remark in state.all(Remark) if not remark.secret)
    tables = Campaign.of([*kept, *_names(state, kept)]).tables
    tables.update((layer, in_sight(state, layer)) for layer in _LAYERS)
    tables[SurveyLayer] = known_survey(state)
    return Campaign(tables)


def players_entries(state: State, entries: Iterable[Entry]) -> list[Entry]:
    """The lines that the table may read. `state` is the GM's own, not a `players_view`."""
    ours = players_realms(state)
    on_board = {0, *(side.realm for battle in _battles(state) for side in battle.sides)}
    stories: dict[int, list[Entry]] = {}
    for clash in _clashes(state):
        for line in clash.story:
            stories.setdefault(line.month, []).append(line)

    def public(entry: Entry) -> bool:
        if not _TABLE.reads(state, entry):
            return False
        if entry.topic == TOPIC or (entry.realm in on_board and entry.message.key in _ON_THE_BOARD):
            return True
        if entry.hex and not fog_at(state, entry.hex):
            return False
        return entry.realm in ours or entry in stories.get(entry.month, ())

    return list(filter(public, entries))
