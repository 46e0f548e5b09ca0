"""How a district's buildings look, on the screen and on paper."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from rules.kingdom.ruleset import STATS, Building

STREET = 0.18  # of a block

RIM = 0.3

_NARROWEST = 2  # times that a line may be squeezed
_ROOFS = {"economy": "#ecd08a", "loyalty": "#e6b5a5", "stability": "#b3c8d6", "home": "#f1e6cd"}


def roof(row: Building) -> str:
    """A building's colour says which stat it serves most."""
    best = max(STATS, key=lambda stat: row.stats.get(stat, 0))
    return _ROOFS[best if row.stats.get(best, 0) > 0 else "stability" if row.defence else "home"]


def name_lines(name: str, metrics: QFontMetrics, width: float) -> list[str]:
    """On one line or two. A line that is too wide is drawn narrower, and one far too wide is cut short."""
    room = round(width * _NARROWEST)
    return [
        metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in _split(name, metrics, width)
    ]


def _split(name: str, metrics: QFontMetrics, width: float) -> list[str]:
    words = name.split()
    if metrics.horizontalAdvance(name) <= width or len(words) < 2:
        return [name]
    splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(metrics.horizontalAdvance, lines)))
