"""The shape of the court's figures and tables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from rules.core.figures import Keys, Listed, RowOf, Rule
from rules.core.messages import Text
from rules.core.records import Count, Data, Positive, Record
from rules.core.state import State

Standing: TypeAlias = Literal["aristocracy", "commons", "troops", "influence"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
Answer: TypeAlias = Literal["concede", "distract", "intimidate", "suppress"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)
TagId = Annotated[str, RowOf("court.tags")]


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
    time: Annotated[int, Meta(ge=1, le=24), Rule("C2")]
    least_time: Annotated[Count, Rule("C2")]
    die: Annotated[int, Meta(ge=2, le=1000), Rule("C3")]
    target: Annotated[int, Rule("C3")]
    per_time: Annotated[int, Rule("C3")]
    comfortable: Annotated[Count, Rule("C3", "house")]
    order_time: Annotated[Count, Rule("C2 C16", "ruling", after="least_time")]
    standing_from: Annotated[int, Rule("C7", "house", chapter="standing", after="influence")]
    standing_step: Annotated[Positive, Rule("C7", "house", chapter="standing", after="influence")]
    standing_most: Annotated[int, Rule("C7", "house", chapter="standing", after="influence")]


class StateRules(Data, frozen=True):
    high: Annotated[int, Rule("C10", "house", after="change")]
    large_swing: Annotated[Positive, Rule("C11", "house", after="living")]
    turmoil_prestige: Annotated[int, Rule("C12", "house")]
    middling: Annotated[Count, Rule("C10", "house", after="high")] = 0
    harvest_living: Annotated[int, Rule("C11", "house", after="large_swing")] = 10
    harvest_contentment: Annotated[int, Rule("C11", "house", after="harvest_living")] = 3


class CouncilRules(Data, frozen=True):
    heaviest: Annotated[int, Meta(ge=1, le=10), Rule("C13", "house")]
    overrule_contentment: Annotated[int, Rule("C13", "house")]
    overrule_aristocracy: Annotated[int, Rule("C13", "house")]
    free_dismissals: Annotated[Count, Rule("C14", "house")]
    dismissal_prestige: Annotated[int, Rule("C14", "house")]
    dismissal_contentment: Annotated[int, Rule("C14", "house")]
    dismissal_aristocracy: Annotated[int, Rule("C14", "house")]
    major_influence: Annotated[int, Rule("C7", "house")] = 10
    minor_influence: Annotated[int, Rule("C7", "house")] = 3
    favour_influence: Annotated[int, Rule("C7", "house")] = 5


class MoneyRules(Data, frozen=True):
    loan_time: Annotated[Count, Rule("C15")]
    debt_a_penalty: Annotated[Positive, Rule("C15")]
    debt_an_interest: Annotated[Positive, Rule("C17")]
    theft_base: Annotated[int, Rule("C18")]
    theft_a_fund: Annotated[Count, Rule("C18")]
    loan_tag: Annotated[TagId, Rule("C15", "house", after="debt_a_penalty")]
    theft_tag: Annotated[TagId, Rule("C18", "house")]


class AnswerRules(Data, frozen=True):
    success: int
    failure: int = 0
    contentment: int = 0
    rolled: bool = True
    tag: TagId = ""


Answers = Annotated[Mapping[Answer, AnswerRules], Keys("order_kind", dict.fromkeys(ANSWERS))]


class MovementRules(Data, frozen=True):
    comfortable: Annotated[Count, Rule("C22", "house", after="fading")]
    push: Annotated[int, Rule("C22", "house", after="fading")]
    push_a_fund: Annotated[int, Rule("C22", "house", after="fading")]
    tag: Annotated[TagId, Rule("C22", "house", after="fading")]
    fading: Annotated[int, Rule("C21", "house", after="answers")]
    drift: Annotated[int, Rule("C20", "house")]
    trends: Annotated[tuple[Band, ...], Rule("C20", "house")]
    strength: Annotated[Scale, Rule("C20", "house", before="drift")]
    answers: Annotated[Answers, Rule("C21", "house")]


class UsualPost(Data, frozen=True):
    name: Text
    major: bool = True
    council: bool = False


_SCALES = {
    "aristocracy": Rule("C6", chapter="standing"),
    "commons": Rule("C6", chapter="standing"),
    "troops": Rule("C6", chapter="standing"),
    "influence": Rule("C7", chapter="standing"),
    "contentment": Rule("C9"),
    "change": Rule("C10"),
    "living": Rule("C11"),
    "prestige": Rule("C12"),
}


class CourtRules(Record, frozen=True):
    kind = "court_rules"
    tags: Annotated[
        tuple[Tag, ...],
        Meta(max_length=100),
        Rule("C4", "house", chapter="actions", after="comfortable", noted=True),
    ]
    actions: ActionRules
    scales: Annotated[Mapping[str, Scale], Keys("field", _SCALES), Listed(chapter="state", noted=True)]
    state: StateRules
    council: CouncilRules
    money: MoneyRules
    movements: MovementRules
    posts: Annotated[tuple[UsualPost, ...], Rule("C14", "house", chapter="council")]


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
