"""The shape of the kingdom's figures and tables. Their values are in `resources/rulesets`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, TypeVar, get_args

from msgspec import Meta

from rules.core.messages import Message, Text, msg
from rules.core.people import Ability
from rules.core.records import Colour, Count, Data, Positive, Record
from rules.core.state import State

Stat: TypeAlias = Literal["economy", "loyalty", "stability"]
STATS: tuple[Stat, ...] = get_args(Stat)
Stats: TypeAlias = Mapping[Stat, int]
Limited: TypeAlias = Literal["claims", "roads", "farms", "districts", "buildings"]
LIMITED: tuple[Limited, ...] = get_args(Limited)
Power: TypeAlias = Literal["claims", "roads", "farms", "districts", "taxes"]
Sides = Annotated[int, Meta(ge=2, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Span = Annotated[int, Meta(ge=0, le=12)]
T = TypeVar("T")
Filled = Annotated[tuple[T, ...], Meta(min_length=1)]


def stat_name(stat: Stat) -> Message:
    return msg(f"number.{stat}")


class Preset(Data, frozen=True):
    name: Text
    treasury: int


class FoundingRules(Data, frozen=True):
    picks: Span
    bonus: int
    treasury: int
    presets: tuple[Preset, ...]


class SheetRules(Data, frozen=True):
    base_dc: int
    dc_a_hex: Count
    people_a_hex: int
    hex_consumption: int
    district_consumption: int
    farm_relief: int
    consumption_floor: bool
    die: Sides
    natural_failure: int
    natural_success: int
    anarchy: Positive


class UpkeepRules(Data, frozen=True):
    calm: int
    surplus: int
    bad_margin: int
    bad_unrest: int
    debt_unrest: int
    debt_before_loss: bool
    loss_unrest: Positive


class RoadBonus(Data, frozen=True):
    stat: Stat
    every: Positive
    bonus: int


class LandRules(Data, frozen=True):
    claim_price: Count
    abandon_unrest: int
    abandon_city_unrest: int
    annex_unrest: str
    road_price: Count
    road_prices: Mapping[str, Count]
    river_percent: Percent
    trail_percent: Percent
    least_road_price: Count
    road_bonuses: tuple[RoadBonus, ...]
    farm_prices: Mapping[str, Count]


class IncomeRules(Data, frozen=True):
    gold_a_deposit: Positive
    dearest_deposit: Count
    gold_a_withdrawal: Count
    withdrawal_unrest: int
    withdrawal_dc: Count
    failure_unrest: Count
    sales_a_district: Count
    tax_divisor: Positive


class Band(Data, frozen=True):
    """A row that holds from this kingdom size up to the next row's."""

    size: Count


class LimitBand(Band, frozen=True):
    most: Mapping[Limited, Count]  # a missing one has no limit


class FocusBand(Band, frozen=True):
    stats: Annotated[int, Meta(ge=0, le=3)]


AnyBand = TypeVar("AnyBand", bound=Band)


def band_for(bands: Sequence[AnyBand], size: int) -> AnyBand | None:
    """None under the first row. A kingdom with no land counts as one hex."""
    reached = (band for band in bands if band.size <= max(size, 1))
    return max(reached, key=lambda band: band.size, default=None)


class Vacancy(Data, frozen=True):
    stats: Stats = {}
    unrest: int = 0
    forbids: tuple[Power, ...] = ()
    mutes_edict: str = ""  # its bonus is lost, and its cost stays
    bans_edict: str = ""  # it stands at its lowest level


class Office(Data, frozen=True):
    id: str
    name: Text
    abilities: Filled[Ability]
    adds_to: tuple[Stat, ...] = ()  # with `focus`, the order in which they are chosen at first
    focus: tuple[FocusBand, ...] = ()  # how many stats the holder chooses
    seconds: str = ""  # adds to the stats of that office, and covers its vacancy
    upkeep_unrest: int = 0
    vacancy: Vacancy = Vacancy()


class GovernmentRules(Data, frozen=True):
    offices: tuple[Office, ...]
    hireling_modifier: int
    hireling_names: Filled[Text]


class EdictLevel(Data, frozen=True):
    id: str
    name: Text
    stats: Stats = {}
    consumption: int = 0


class Edict(Data, frozen=True):
    id: str
    name: Text
    levels: Filled[EdictLevel]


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
    slots: Mapping[str, Span] = {}
    houses: Count = 0  # how many it needs next to it
    shuns_houses: bool = False
    water: bool = False
    unique: bool = False
    is_house: bool = False
    free_a_month: Count = 0  # how many of these are not counted against the monthly limit
    upgrade: str = ""
    upgrade_price: Count = 0
    halves: tuple[str, ...] = ()
    halves_edict_cost: tuple[str, ...] = ()
    halves_edict_penalty: tuple[str, ...] = ()

    @property
    def is_wall(self) -> bool:
        return 0 in self.shape


class CityRules(Data, frozen=True):
    sites: Mapping[str, Site]
    district_side: Annotated[int, Meta(ge=2, le=12)]
    people_a_block: int
    base_value: int
    discount_percent: Percent
    rebuild_percent: Percent
    destroyed_unrest: int
    corners_adjacent: bool
    names: Filled[Text]
    buildings: Filled[Building]


class ItemTier(Data, frozen=True):
    id: str
    name: Text
    colour: Colour
    dc: int
    price: int
    names: Filled[Text]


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
    amount: str = "0"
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
    die: Sides
    chance: int
    chance_after_quiet: int
    effect_months: Positive
    table: tuple[Event, ...]


class StewardRules(Data, frozen=True):
    reserve: Count
    safe_odds: Mapping[str, Percent]  # by policy: the odds that it wants before it claims more
    calm_unrest: Count
    sale_odds: Percent
    trouble_unrest: Positive
    hexes_a_district: Positive
    road_divisor: Positive


class KingdomRules(Record, frozen=True):
    kind = "kingdom_rules"
    founding: FoundingRules
    sheet: SheetRules
    upkeep: UpkeepRules
    land: LandRules
    income: IncomeRules
    limits: Filled[LimitBand]
    government: GovernmentRules
    edicts: tuple[Edict, ...]
    cities: CityRules
    items: Filled[ItemTier]
    features: Filled[FeatureKind]
    events: EventRules
    steward: StewardRules


def figures(state: State) -> KingdomRules:
    return state.get(KingdomRules)
