"""What travel stores."""

from typing import Annotated

from msgspec import Meta

from rules.core.hexes import Hex
from rules.core.records import Data, Numbered
from rules.core.state import State
from rules.core.systems import plays
from rules.travel.ruleset import Speed, figures

MOST_MEMBERS = 30


class Member(Data, frozen=True):
    name: str
    speed: Speed


class Party(Numbered, frozen=True):
    """T3."""

    kind = "party"
    name: str
    hex: Hex
    members: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)] = ()


def parties(state: State) -> tuple[Party, ...]:
    """Those in play."""
    return state.all(Party) if plays(state, "travel") else ()


def speed_of(state: State, party: Party) -> int:
    """T3: its slowest member's, in feet."""
    return min((member.speed for member in party.members), default=figures(state).speed)
