"""The shape of the court's figures and tables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from rules.core.messages import Text
from rules.core.records import Count, Data, Positive, Record
from rules.core.state import State

Standing: TypeAlias = Literal["aristocracy", "commons", "troops", "influence"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
Answer: TypeAlias = Literal["concede", "distract", "intimidate", "suppress"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)


class Band(Data, frozen=True):
    least: int
    name: Text
    warning: Text | None = None


def band_of(bands: Sequence[Band], value: int) -> Band | None:
    return max((band for band in bands if band.least <= value), key=lambda band: band.least, default=None)


class Scale(Data, frozen=True):
    least: int | None = None
    most: int | None = None
    start: int = 0
    bands: tuple[Band, ...] = ()

    def clamp(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)


class Tag(Data, frozen=True):
    id: str
    name: Text


class ActionRules(Data, frozen=True):
    time: Annotated[int, Meta(ge=1, le=24)]
    least_time: Count
    die: Annotated[int, Meta(ge=2, le=1000)]
    target: int
    per_time: int
    comfortable: Count
    order_time: Count
    standing_from: int
    standing_step: Positive
    standing_most: int


class StateRules(Data, frozen=True):
    high: int
    large_swing: Positive
    turmoil_prestige: int


class CouncilRules(Data, frozen=True):
    heaviest: Annotated[int, Meta(ge=1, le=10)]
    overrule_contentment: int
    overrule_aristocracy: int
    free_dismissals: Count
    dismissal_prestige: int
    dismissal_contentment: int
    dismissal_aristocracy: int


class MoneyRules(Data, frozen=True):
    loan_time: Count
    debt_a_penalty: Positive
    debt_an_interest: Positive
    theft_base: int
    theft_a_fund: Count
    loan_tag: str
    theft_tag: str


class AnswerRules(Data, frozen=True):
    success: int
    failure: int = 0
    contentment: int = 0
    rolled: bool = True
    tag: str = ""


class MovementRules(Data, frozen=True):
    comfortable: Count
    push: int
    push_a_fund: int
    tag: str
    fading: int
    drift: int
    trends: tuple[Band, ...]
    strength: Scale
    answers: Annotated[Mapping[Answer, AnswerRules], Meta(min_length=len(ANSWERS))]


class UsualPost(Data, frozen=True):
    name: Text
    major: bool = True
    council: bool = False


class CourtRules(Record, frozen=True):
    kind = "court_rules"
    tags: tuple[Tag, ...]
    actions: ActionRules
    scales: Mapping[str, Scale]
    state: StateRules
    council: CouncilRules
    money: MoneyRules
    movements: MovementRules
    posts: tuple[UsualPost, ...]


def figures(state: State) -> CourtRules:
    return state.get(CourtRules)


def scale_of(state: State, field: str) -> Scale:
    """The range and bands of any value on a sheet. Funds may go below 0; what is not in the table may not."""
    rules = figures(state)
    fixed = {
        "funds": Scale(),
        "strength": rules.movements.strength,
        "time": Scale(0, None, rules.actions.time),
    }
    return fixed.get(field) or rules.scales.get(field, Scale(0))
