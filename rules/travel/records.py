"""What travel stores."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules.core.amounts import Amount
from rules.core.days import HOURS_A_DAY, today
from rules.core.hexes import Hex
from rules.core.messages import Phrase
from rules.core.records import Count, Data, Numbered, Positive, Record, find_row
from rules.core.state import State
from rules.core.systems import plays
from rules.travel.ruleset import Boat, Speed, WeatherKind, figures

MOST_PARTIES = 50
MOST_MEMBERS = 30
LARGEST_BONUS = 99
LONGEST_TRAIL = 200  # hexes; the older ones are in the journal
Bonus = Annotated[int, Meta(ge=-LARGEST_BONUS, le=LARGEST_BONUS)]
Trail = Annotated[tuple[Hex, ...], Meta(max_length=LONGEST_TRAIL)]
Reason: TypeAlias = Literal["encounter", "hazard", "site", "turn", "blocked", "long"]


class Member(Data, frozen=True):
    name: str
    speed: Speed


class Party(Numbered, frozen=True):
    """T3. The players' copy of a lost one stands where they believe it to be."""

    kind = "party"
    name: str
    hex: Hex
    members: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)] = ()
    guide: Bonus = 0  # T13
    search: Bonus = 0  # T10
    boat: str = ""
    foraging: bool = False
    forced: Annotated[int, Meta(ge=0, le=HOURS_A_DAY)] = 0  # T5: hours beyond a day's march
    trail: Trail = ()  # the hexes that it has left, the oldest first
    believed: Trail = ()  # T13: for each hex since it went astray, the one that it was taken for

    @property
    def supposed(self) -> Hex:
        """Where its members think they are."""
        return self.believed[-1] if self.believed else self.hex


class Crossing(Data, frozen=True):
    """The entering of a hex, begun and not finished."""

    aim: Hex
    into: Hex  # another, if the party is lost
    hours: Amount
    spent: Count = 0


class Halt(Data, frozen=True):
    """Why a party has stopped. An encounter has the texts of its table's entry."""

    reason: Reason
    title: Phrase = ""
    read_aloud: str = ""
    gm_text: str = ""


class Journey(Record, frozen=True):
    """What a party is about, for the GM alone."""

    kind = "journey"
    party: Positive
    route: tuple[Hex, ...] = ()  # the hexes that it has yet to enter, as it believes
    crossing: Crossing | None = None
    halts: tuple[Halt, ...] = ()

    @property
    def key(self) -> int:
        return self.party


class Exploration(Record, frozen=True):
    """T8: the hours already spent on a hex."""

    kind = "exploration"
    hex: Hex
    hours: Positive

    @property
    def key(self) -> Hex:
        return self.hex


class DayLog(Record, frozen=True):
    """What has been rolled for one day."""

    kind = "day_log"
    month: Count
    day: Positive
    weather: str | None = None  # until it is rolled
    checked: tuple[int, ...] = ()  # the parties that have had the day's roll for an encounter


def parties(state: State) -> tuple[Party, ...]:
    """Those in play. With none, the campaign shows no days."""
    return state.all(Party) if plays(state, "travel") else ()


def speed_of(state: State, party: Party) -> int:
    """T3: its slowest member's, in feet."""
    return min((member.speed for member in party.members), default=figures(state).speed)


def boat_of(state: State, party: Party) -> Boat | None:
    return find_row(figures(state).boats, party.boat) if party.boat else None


def journey_of(state: State, party: int) -> Journey:
    return state.find(Journey, party) or Journey(party)


def day_log(state: State) -> DayLog:
    """Today's."""
    clock, log = today(state), state.find(DayLog)
    return log if log and (log.month, log.day) == (clock.month, clock.day) else DayLog(clock.month, clock.day)


def weather_today(state: State) -> WeatherKind | None:
    rules = figures(state)
    return find_row(rules.weathers, day_log(state).weather or "") if rules.weather else None
