"""Improvements that the shipped rule set lacks."""

from rules.core.messages import Text
from rules.kingdom.ruleset import Improvement

MINE = Improvement(
    "mine", Text("Mine", "Рудник"), icon="pickaxe", art="mountains", prices={"hills": 6, "mountains": 8},
    stats={"economy": 1}, a_month=1,
)  # fmt: skip
FORT = Improvement(
    "fort", Text("Fort", "Форт"), 16, price=12, needs_road=True, in_city=True, stats={"stability": 2},
    consumption=1, limit="farms",
)  # fmt: skip
WITH_MINES = {"kingdom_rules.land.improvements": (MINE, FORT)}
