"""The shape of the kingdom's figures and tables. Their values are in `resources/rulesets`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, TypeVar, get_args

from msgspec import Meta

from rules.core.figures import Filled, Keys, Listed, Rolled, RowOf, Rule
from rules.core.messages import Message, Text, msg
from rules.core.people import Ability
from rules.core.records import Colour, Count, Data, Positive, Record
from rules.core.state import State
from rules.hexmap.records import TerrainId

Stat: TypeAlias = Literal["economy", "loyalty", "stability"]
STATS: tuple[Stat, ...] = get_args(Stat)
Stats: TypeAlias = Mapping[Stat, int]
Limited: TypeAlias = Literal["claims", "roads", "farms", "districts", "buildings"]
LIMITED: tuple[Limited, ...] = get_args(Limited)
Power: TypeAlias = Literal["claims", "roads", "farms", "districts", "taxes"]
MonthStep: TypeAlias = Literal["stability", "loss", "improvement", "income", "expiry", "event", "event_check"]
Sides = Annotated[int, Meta(ge=2, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Span = Annotated[int, Meta(ge=0, le=12)]
Names = Annotated[Filled[Text], Meta(max_length=500)]
BuildingId = Annotated[str, RowOf("kingdom.cities.buildings")]
EdictId = Annotated[str, RowOf("kingdom.edicts")]
OddsByPolicy = Annotated[Mapping[str, Percent], Keys("policy", dict.fromkeys(("expand", "build")))]


def stat_name(stat: Stat) -> Message:
    return msg(f"number.{stat}")


class Preset(Data, frozen=True):
    name: Text
    treasury: int


class FoundingRules(Data, frozen=True):
    picks: Annotated[Span, Rule("K1")]
    bonus: Annotated[int, Rule("K1")]
    treasury: Annotated[int, Rule("K2")]
    presets: Annotated[tuple[Preset, ...], Rule("K2")]


class SheetRules(Data, frozen=True):
    base_dc: Annotated[int, Rule("K3")]
    dc_a_hex: Annotated[Count, Rule("K3")]
    people_a_hex: Annotated[int, Rule("K4")]
    hex_consumption: Annotated[int, Rule("K5")]
    district_consumption: Annotated[int, Rule("K5")]
    farm_relief: Annotated[int, Rule("K5")]
    consumption_floor: Annotated[bool, Rule("K5", "ruling", noted=True)]
    die: Annotated[Sides, Rule("K6")]
    natural_failure: Annotated[int, Rule("K6", face_of="die")]
    natural_success: Annotated[int, Rule("K6", face_of="die")]
    anarchy: Annotated[Positive, Rule("K8")]


class UpkeepRules(Data, frozen=True):
    calm: Annotated[int, Rule("K11")]
    surplus: Annotated[int, Rule("K11")]
    bad_margin: Annotated[int, Rule("K11")]
    bad_unrest: Annotated[int, Rule("K11")]
    debt_unrest: Annotated[int, Rule("K12")]
    debt_before_loss: Annotated[bool, Rule("K12", "ruling", noted=True)]
    loss_unrest: Annotated[Positive, Rule("K14")]


class RoadBonus(Data, frozen=True):
    stat: Stat
    every: Positive
    bonus: int


class Improvement(Data, frozen=True):
    """Something that a kingdom builds in a hex, once."""

    id: str
    name: Text
    code: Annotated[int, Meta(ge=1, le=16)] = 1  # its bit in the layer of improvements
    icon: str = "hammer"
    art: str = ""  # the shipped pictures that it is drawn with
    prices: Mapping[TerrainId, Count] = {}  # by terrain
    price: Count | None = None  # on any other terrain; with none it cannot stand there
    river_percent: Percent = 100
    trail_percent: Percent = 100
    least_price: Count = 0
    needs_road: bool = False
    in_city: bool = False  # it may share its hex with a city
    stats: Stats = {}
    bonuses: tuple[RoadBonus, ...] = ()  # for every so many of them
    consumption: int = 0
    limit: Limited | None = None  # the monthly limit that it counts against
    a_month: Count | None = None  # a limit of its own
    needs_water: bool = False  # a river in its hex, or water beside it

    def adds_to(self, stat: Stat, count: int) -> int:
        """What so many of them add together."""
        bonuses = (count // each.every * each.bonus for each in self.bonuses if each.stat == stat)
        return count * self.stats.get(stat, 0) + sum(bonuses)


class LandRules(Data, frozen=True):
    claim_price: Annotated[Count, Rule("K16")]
    abandon_unrest: Annotated[int, Rule("K17")]
    abandon_city_unrest: Annotated[int, Rule("K17")]
    annex_unrest: Annotated[Rolled, Rule("K16", "companion")]
    road_price: Annotated[Count, Rule("K19")]
    road_prices: Annotated[Mapping[TerrainId, Count], Rule("K19", noted=True)]
    river_percent: Annotated[Percent, Rule("K19")]
    trail_percent: Annotated[Percent, Rule("K19")]
    least_road_price: Annotated[Count, Rule("K19")]
    road_bonuses: Annotated[tuple[RoadBonus, ...], Rule("K9 K19", "companion")]
    farm_prices: Annotated[Mapping[TerrainId, Count], Rule("K20", noted=True)]
    improvements: Annotated[tuple[Improvement, ...], Meta(max_length=16), Rule("K20", "house")] = ()


class IncomeRules(Data, frozen=True):
    gold_a_deposit: Annotated[Positive, Rule("K22")]
    dearest_deposit: Annotated[Count, Rule("K22 K24")]
    gold_a_withdrawal: Annotated[Count, Rule("K23")]
    withdrawal_unrest: Annotated[int, Rule("K23")]
    withdrawal_dc: Annotated[Count, Rule("K23")]
    failure_unrest: Annotated[Count, Rule("K23")]
    sales_a_district: Annotated[Count, Rule("K24")]
    tax_divisor: Annotated[Positive, Rule("K25")]


class SizeBand(Data, frozen=True):
    """A row that holds from this kingdom size up to the next row's."""

    size: Count


Band = SizeBand  # as it was released


class LimitBand(SizeBand, frozen=True):
    most: Mapping[Limited, Count]  # a missing one has no limit


class FocusBand(SizeBand, frozen=True):
    stats: Annotated[int, Meta(ge=0, le=3)]


AnyBand = TypeVar("AnyBand", bound=SizeBand)


def band_for(bands: Sequence[AnyBand], size: int) -> AnyBand | None:
    """None under the first row. A kingdom with no land counts as one hex."""
    reached = (band for band in bands if band.size <= max(size, 1))
    return max(reached, key=lambda band: band.size, default=None)


class Vacancy(Data, frozen=True):
    stats: Stats = {}
    unrest: int = 0
    forbids: tuple[Power, ...] = ()
    mutes_edict: EdictId = ""  # its bonus is lost, and its cost stays
    bans_edict: EdictId = ""  # it stands at its lowest level


class Office(Data, frozen=True):
    id: str
    name: Text
    abilities: Filled[Ability]
    adds_to: tuple[Stat, ...] = ()  # with `focus`, the order in which they are chosen at first
    focus: tuple[FocusBand, ...] = ()  # how many stats the holder chooses
    # It adds to the stats of that office, and covers its vacancy.
    seconds: Annotated[str, RowOf("kingdom.government.offices")] = ""
    upkeep_unrest: int = 0
    vacancy: Vacancy = Vacancy()


class GovernmentRules(Data, frozen=True):
    offices: Annotated[tuple[Office, ...], Rule("K15", "companion", noted=True)]
    hireling_modifier: Annotated[int, Rule("K15", "house")]
    hireling_names: Annotated[Names, Rule("K15", "house")]


class EdictLevel(Data, frozen=True):
    id: str
    name: Text
    stats: Stats = {}
    consumption: int = 0


class Edict(Data, frozen=True):
    id: str
    name: Text
    levels: Annotated[Filled[EdictLevel], Meta(max_length=12)]


class Site(Data, frozen=True):
    price: Count
    months: Count


class Building(Data, frozen=True):
    id: str
    name: Text
    icon: str
    price: Count
    shape: tuple[Span, Span] = (1, 1)  # in blocks; a wall has none
    stats: Stats = {}
    unrest: int = 0
    defence: int = 0
    base_value: int = 0
    slots: Mapping[Annotated[str, RowOf("kingdom.items")], Span] = {}
    houses: Count = 0  # how many it needs next to it
    shuns_houses: bool = False
    water: bool = False
    unique: bool = False
    is_house: bool = False
    free_a_month: Count = 0  # how many of these are not counted against the monthly limit
    upgrade: BuildingId = ""
    upgrade_price: Count = 0
    halves: Annotated[tuple[BuildingId, ...], Meta(max_length=500)] = ()
    halves_edict_cost: tuple[EdictId, ...] = ()
    halves_edict_penalty: tuple[EdictId, ...] = ()

    @property
    def is_wall(self) -> bool:
        return 0 in self.shape


class CityRules(Data, frozen=True):
    sites: Annotated[Mapping[TerrainId, Site], Rule("K18", "companion", noted=True)]
    district_side: Annotated[int, Meta(ge=2, le=12), Rule("K18", "companion")]
    people_a_block: Annotated[int, Rule("K4 K18", "companion")]
    base_value: Annotated[int, Rule("K18", "companion")]
    discount_percent: Annotated[Percent, Rule("K18", "companion")]
    rebuild_percent: Annotated[Percent, Rule("K18", "companion")]
    destroyed_unrest: Annotated[int, Rule("K18", "companion")]
    corners_adjacent: Annotated[bool, Rule("K18", "ruling", noted=True)]
    names: Annotated[Names, Rule("K18", "house")]
    buildings: Annotated[
        Filled[Building], Meta(max_length=500), Rule("K18", "companion", chapter="buildings")
    ]
    fresh_items: Annotated[bool, Rule("K13", "house", chapter="income", before="tax_divisor")] = False


class ItemTier(Data, frozen=True):
    id: str
    name: Text
    colour: Colour
    dc: int
    price: int
    names: Names


class FeatureKind(Data, frozen=True):
    id: str
    name: Text
    icon: str
    stats: Stats = {}
    bridge: bool = False
    building_percent: Percent | None = None  # what its building costs in a city founded here


EffectKind: TypeAlias = Literal[
    "treasury", "unrest", "stat", "consumption", "unclear", "halt", "destroy", "vacate"
]
When: TypeAlias = Literal["always", "failed", "passed"]
Target: TypeAlias = Literal["kingdom", "leader", "city", "hex"]


class Effect(Data, frozen=True):
    """One step of an event. `amount` is dice notation; for `consumption` it is a percentage."""

    kind: EffectKind
    when: When = "always"
    amount: Rolled = "0"
    stat: Stat = "stability"  # what `stat` changes, and what `destroy` checks for each block


class Event(Data, frozen=True):
    id: str
    name: Text | str
    story: Text | str = ""
    weight: Annotated[int, Meta(ge=0, le=1000)] = 0  # its faces of the die that picks an event
    good: bool = False
    lasting: bool = False
    target: Target = "kingdom"
    check: Stat | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=20)] = ()


class EventRules(Data, frozen=True):
    die: Annotated[Sides, Rule("K26")]
    chance: Annotated[int, Rule("K26", face_of="die")]
    chance_after_quiet: Annotated[int, Rule("K26", face_of="die")]
    effect_months: Annotated[Positive, Rule("K27", "house")]
    table: Annotated[tuple[Event, ...], Meta(max_length=500), Rule("K27", "companion", noted=True)]


class StewardRules(Data, frozen=True):
    reserve: Annotated[Count, Rule("K28", "house")]
    # The odds that it wants before it claims more.
    safe_odds: Annotated[OddsByPolicy, Rule("K28", "house")]
    calm_unrest: Annotated[Count, Rule("K28", "house")]
    sale_odds: Annotated[Percent, Rule("K28", "house")]
    trouble_unrest: Annotated[Positive, Rule("K28", "house")]
    hexes_a_district: Annotated[Positive, Rule("K28", "house")]
    road_divisor: Annotated[Positive, Rule("K28", "house", after="sale_odds")]
    joins_towns: Annotated[bool, Rule("K28", "house")] = False
    edge_margin: Annotated[Span, Rule("K28", "house")] = 0


class KingdomRules(Record, frozen=True):
    kind = "kingdom_rules"
    founding: Annotated[FoundingRules, Listed(chapter="sheet")]
    sheet: SheetRules
    upkeep: UpkeepRules
    land: LandRules
    income: IncomeRules
    limits: Annotated[
        Filled[LimitBand], Rule("K29", "companion", chapter="land", before="claim_price", noted=True)
    ]
    government: GovernmentRules
    edicts: Annotated[tuple[Edict, ...], Meta(max_length=12), Rule("K21", "companion", chapter="edicts")]
    cities: CityRules
    items: Annotated[
        Filled[ItemTier],
        Meta(max_length=10),
        Rule("K24 K13", chapter="income", before="tax_divisor", noted=True),
    ]
    features: Annotated[Filled[FeatureKind], Meta(max_length=100), Rule("K9", "companion", chapter="land")]
    events: EventRules
    steward: StewardRules
    month: Annotated[tuple[MonthStep, ...], Rule("K10", chapter="sheet", rare=True)] = get_args(MonthStep)


def figures(state: State) -> KingdomRules:
    return state.get(KingdomRules)
