"""Which journal lines are set-up, and the line that stands for a month's worth of them."""

from collections.abc import Container

import numpy as np

from app.report.kinds import KINDS
from app.storage.journal import Line, Term
from app.storage.journal_index import JournalIndex, Mask
from rules.core.journal import Entry
from rules.core.lines import LINES, Fact
from rules.core.messages import msg

FEWEST = 3  # lines in a month that are worth folding
FOLDED, UNFOLDED = "chronicle.folded", "chronicle.unfolded"


def _telling(fact: Fact) -> set[Term]:
    return {("key", key) for key, kind in LINES.items() if fact in kind.marks}


def _set_up(index: JournalIndex) -> Mask:
    """Map edits, what was done in set-up mode, and the staffing and figures typed in before play. No news."""
    rulings = index.having(KINDS["rulings"])
    played = np.logical_or.accumulate(index.having(KINDS["dice"] | _telling("date")) & ~rulings)
    typed = KINDS["people"] | _telling("news_in_play") | KINDS["money"] - _telling("treasury")
    opening = ~played & (rulings | index.having(typed))
    found: Mask = opening | index.having({("mark", "setup"), *KINDS["map"]})
    return found & ~index.having(_telling("news"))


def folded(index: JournalIndex, shown: Mask, unfolded: Container[int]) -> tuple[Mask, list[Line]]:
    """The lines that stay in sight, and each month's fold under the number of its newest line."""
    set_up, folds, left = _set_up(index) & shown, [], shown.copy()
    months = index.months()
    for month in np.flatnonzero(np.bincount(months[set_up]) >= FEWEST).tolist():
        numbers = index.numbers(inside := set_up & (months == month))
        words = msg(UNFOLDED if month in unfolded else FOLDED, n=len(numbers))
        folds.append((numbers[0], Entry(month, 0, words)))
        if month not in unfolded:
            left &= ~inside
    return left, sorted(folds, key=lambda fold: -fold[0])
