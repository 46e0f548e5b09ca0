"""The steward's edicts."""

from itertools import islice, product

from rules.core.actions import attempt
from rules.core.draft import Draft
from rules.kingdom.edicts import edict_cost, edict_stat, level_in_force
from rules.kingdom.government import IssueEdict
from rules.kingdom.ruleset import STATS, Edict, EdictLevel, figures
from rules.kingdom.sheet import consumption
from rules.kingdom.steward.outlook import margins, spare, worth

POINT_OF_CONSUMPTION = 16  # on the scale of `worth`
MOST_PLANS = 2000


def set_edicts(draft: Draft, realm: int) -> None:
    """Try the combinations of levels, and keep the one whose stats are best worth their cost."""
    edicts = figures(draft).edicts

    def effect(edict: Edict, level: EdictLevel) -> list[int]:
        stats = [edict_stat(draft, realm, edict, level, stat).value for stat in STATS]
        return [*stats, edict_cost(draft, realm, edict, level).value]

    due = consumption(draft, realm)
    unfloored = sum(part.value for part in due.parts if part.rule not in ("K5", "K27"))
    bare = [*margins(draft, realm).values(), unfloored]
    for edict in edicts:
        bare = [a - b for a, b in zip(bare, effect(edict, level_in_force(draft, realm, edict)), strict=True)]
    price = POINT_OF_CONSUMPTION * (1 if spare(draft, realm) >= 0 else 4)

    def value(plan: tuple[tuple[EdictLevel, list[int]], ...]) -> int:
        *stats, cost = map(sum, zip(bare, *(numbers for _, numbers in plan), strict=True))
        return sum(map(worth, STATS, stats)) - price * max(cost, 0) - cost

    plans = product(*([(level, effect(edict, level)) for level in edict.levels] for edict in edicts))
    best = max(islice(plans, MOST_PLANS), key=value)
    for edict, (level, _) in zip(edicts, best, strict=True):
        attempt(draft, IssueEdict(realm, edict.id, level.id))
