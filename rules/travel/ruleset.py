"""Travel's figures. The defaults stand on the fields, since older campaigns have no such record."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules.core.days import HOURS_A_DAY
from rules.core.figures import Filled, Rule, Share
from rules.core.messages import Text
from rules.core.records import Count, Data, Positive, Record
from rules.core.state import State
from rules.hexmap.records import TerrainId

FASTEST = 1000  # feet
Speed = Annotated[int, Meta(ge=1, le=FASTEST)]
Pace = Annotated[int, Meta(ge=1, le=1000)]  # in percent
Days = Annotated[int, Meta(ge=1, le=100)]
Effort: TypeAlias = Literal["easy", "middling", "hard"]


class Country(Data, frozen=True):
    """What some terrains are like to cross and to explore."""

    id: str
    name: Text
    terrains: tuple[TerrainId, ...] = ()  # besides the one that has this row's id or name
    trackless: Pace = 50
    road: Pace = 100
    highway: Pace = 100
    effort: Effort = "middling"
    revised_effort: Effort = "middling"
    sight: Annotated[int, Meta(ge=0, le=10)] = 1  # in hexes
    lost_dc: Count = 0  # at 0, nobody gets lost there


class Boat(Data, frozen=True):
    id: str
    name: Text
    miles: Positive  # a day


class ExploringDays(Data, frozen=True):
    least: Speed
    easy: Days
    middling: Days
    hard: Days


class WeatherKind(Data, frozen=True):
    id: str
    name: Text
    least: Annotated[int, Meta(ge=1, le=100)]  # on a d100
    hours_percent: Pace = 100


_COUNTRIES = (
    Country("plains", Text("Plains", "Равнина"), (), 75, 100, 100, "easy", "easy"),
    Country("forest", Text("Forest", "Лес"), (), 50, 100, 100, lost_dc=16),
    Country("hills", Text("Hills", "Холмы"), (), 50, 75, 100, "middling", "easy", 2, 10),
    Country("swamp", Text("Swamp", "Болото"), (), 50, 75, 100, "hard", "middling", lost_dc=11),
    Country("mountains", Text("Mountains", "Горы"), (), 50, 75, 75, "hard", "hard", 2, 12),
    Country("desert", Text("Desert", "Пустыня"), (), 50, 50, 100),
    Country("jungle", Text("Jungle", "Джунгли"), (), 50, 75, 100),
    Country("tundra", Text("Tundra", "Тундра"), (), 75, 75, 100),
)
_BOATS = (
    Boat("raft", Text("Raft", "Плот"), 5),
    Boat("keelboat", Text("Keelboat", "Ладья"), 10),
    Boat("rowboat", Text("Rowboat", "Гребная лодка"), 15),
    Boat("ship", Text("Sailing ship", "Парусник"), 48),
)
_EXPLORING = (
    ExploringDays(15, 3, 4, 5),
    ExploringDays(20, 2, 3, 4),
    ExploringDays(30, 1, 2, 3),
    ExploringDays(40, 1, 1, 2),
    ExploringDays(50, 1, 1, 1),
)
_WEATHERS = (
    WeatherKind("fair", Text("Fair", "Ясно"), 1),
    WeatherKind("harsh", Text("Heat or cold", "Жара или стужа"), 71),
    WeatherKind("wet", Text("Fog, rain or snow", "Туман, дождь или снег"), 81),
    WeatherKind("storm", Text("Storm", "Буря"), 91, 200),
    WeatherKind("tempest", Text("Great storm", "Ураган"), 100, 200),
)


class TravelRules(Record, frozen=True):
    kind = "travel_rules"
    speed: Annotated[Speed, Rule("T3", "companion")] = 30
    feet_a_mile: Annotated[Positive, Rule("T4", "companion")] = 10  # of speed, for a mile an hour
    countries: Annotated[Filled[Country], Rule("T4 T8 T9 T13", "companion", noted=True)] = _COUNTRIES
    highways: Annotated[bool, Rule("T4", "house")] = False
    day_hours: Annotated[int, Meta(ge=1, le=HOURS_A_DAY), Rule("T5 T8", "companion")] = 8
    forced_dc: Annotated[int, Rule("T5", "companion")] = 10
    forced_step: Annotated[int, Rule("T5", "companion")] = 2
    ford_hours: Annotated[int, Meta(ge=0, le=100), Rule("T6", "house")] = 1
    boats: Annotated[tuple[Boat, ...], Rule("T6", "companion")] = _BOATS
    foraging_percent: Annotated[Pace, Rule("T7", "companion")] = 50
    exploring: Annotated[Filled[ExploringDays], Rule("T8", "companion", chapter="exploring")] = _EXPLORING
    revised_efforts: Annotated[bool, Rule("T8", "companion", chapter="exploring")] = False
    experience: Annotated[Count, Rule("T9", "companion", chapter="exploring")] = 100
    encounters: Annotated[bool, Rule("T11", "companion", chapter="chance")] = True
    entering_chance: Annotated[Share, Rule("T11", "companion", chapter="chance")] = 5
    daily_chance: Annotated[Share, Rule("T11", "companion", chapter="chance")] = 15
    revised_encounters: Annotated[bool, Rule("T11", "companion", chapter="chance")] = False
    revised_chance: Annotated[Share, Rule("T11", "companion", chapter="chance")] = 50
    hazard_percent: Annotated[Share, Rule("T11", "companion", chapter="chance")] = 20
    claimed_percent: Annotated[Share, Rule("T11", "house", chapter="chance")] = 50
    weather: Annotated[bool, Rule("T12", "companion", chapter="chance")] = True
    weathers: Annotated[Filled[WeatherKind], Rule("T12", "companion", chapter="chance")] = _WEATHERS
    getting_lost: Annotated[bool, Rule("T13", "companion", chapter="chance")] = False


def figures(state: State) -> TravelRules:
    return state.get(TravelRules)
