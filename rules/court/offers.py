"""C7 and C11: the changes that are offered to the GM for an office, a favour and a harvest."""

from typing import Literal, TypeAlias

from rules.core.state import State
from rules.court.records import Post, Shift
from rules.court.ruleset import figures

Harvest: TypeAlias = Literal["failed_harvest", "poor_harvest", "good_harvest", "rich_harvest"]
Cause: TypeAlias = Literal["gm", "office", "favour", Harvest]
HARVEST_STEPS: dict[Harvest, int] = {
    "failed_harvest": -2,
    "poor_harvest": -1,
    "good_harvest": 1,
    "rich_harvest": 2,
}


def office_offer(state: State, post: Post, appointed: int, dismissed: int) -> tuple[Shift, ...]:
    """The influence that goes with an office passes from its old holder to its new one. Either may be 0."""
    rules = figures(state).council
    worth = rules.major_influence if post.major or post.council else rules.minor_influence
    moved = ((appointed, worth), (dismissed, -worth))
    return tuple(Shift("person", person, "influence", by) for person, by in moved if person and by)


def favour_offer(state: State, person: int) -> tuple[Shift, ...]:
    return (Shift("person", person, "influence", figures(state).council.favour_influence),)


def harvest_offer(state: State, realm: int, harvest: Harvest) -> tuple[Shift, ...]:
    rules, steps = figures(state).state, HARVEST_STEPS[harvest]
    return (
        Shift("state", realm, "living", steps * rules.harvest_living),
        Shift("state", realm, "contentment", steps * rules.harvest_contentment),
    )
