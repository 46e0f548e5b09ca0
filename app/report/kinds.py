"""The kinds that the journal can be narrowed to. A line may be of several."""

from typing import get_args

from app.storage.journal import Term
from rules.core.lines import LINES, Sort
from rules.core.remarks import TOPIC

_TOPICS = {"court": ("court",), "war": ("war",), "morale": ("battle", "morale")}  # all that is written there


def _terms(sort: Sort) -> set[Term]:
    keys = {("key", key) for key, kind in LINES.items() if sort in kind.marks}
    return keys | {("topic", topic) for topic in _TOPICS.get(sort, ())}


KINDS: dict[str, set[Term]] = {
    "remarks": {("topic", TOPIC)},
    **{sort: _terms(sort) for sort in get_args(Sort)},
    "rulings": {("mark", "ruling")},
}
