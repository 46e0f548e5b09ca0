"""A journal line in a panel."""

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.breakdown import show_breakdown
from app.ui.widgets.basics import icon_button, label
from app.ui.widgets.layouts import row
from rules.core.journal import Entry
from rules.core.remarks import TOPIC


def entry_line(game: Game, entry: Entry) -> QLayout:
    """A journal line, with a button for its breakdown."""
    text = label(say(entry.message), f"small {entry.tone}", wrap=True)
    if (amount := entry.amount) is None:
        return row((text, 1))
    opener: QWidget = icon_button(
        "file-tree",
        tr("breakdown.open", what=amount.label),
        lambda: show_breakdown(game, opener, amount, live=False),
    )
    return row((text, 1), opener, spacing=0)


def entry_icon(entry: Entry) -> tuple[str, str]:
    """An icon and its colour. The shape says as much as the colour does."""
    if entry.secret:
        return "eye-off-outline", "muted"
    if entry.topic == TOPIC:
        return "feather", "accent"
    if entry.ruling:
        return "gavel", "warn"
    return {
        "good": ("arrow-up-thin", "good"),
        "bad": ("arrow-down-thin", "bad"),
        "plain": ("circle-small", "muted"),
    }[entry.tone]
