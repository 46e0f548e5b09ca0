"""The one way to show a derived number: a button that opens its tree."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QWidget

from app.text.words import say, tr, worth
from app.ui.game import Game
from app.ui.parts.rule_links import rule_link
from app.ui.parts.ruling_forms import add_modifier
from app.ui.widgets.basics import button, elided, label, popup_over, tip
from app.ui.widgets.layouts import STRETCH, Item, card, column, frame, row, rule, scrolling, sentence
from rules.core.amounts import Amount


def _lines(amount: Amount, depth: int, deepest: int, game: Game | None) -> Iterator[QLayout]:
    for part in amount.parts:
        role = "muted small" if depth else ""
        value = label(worth(part, signed=True), role)
        if deepest:
            source = rule_link(game, part.rule) if game and part.rule else None
            yield row(depth * 14, elided(say(part.label), role), source, STRETCH, 12, value)
        else:
            yield sentence(say(part.label), value)
        if depth < deepest:
            yield from _lines(part, depth + 1, deepest, game)


def tree(amount: Amount, deepest: int = 8, game: Game | None = None) -> QLayout:
    """With `game`, each line that has a rule links to it."""
    lines: list[Item] = list(_lines(amount, 0, deepest, game))
    return column(*lines or [label(tr("breakdown.empty"), "muted")], spacing=2)


def show_breakdown(
    game: Game, anchor: QWidget, amount: Amount, at: QPoint | None = None, live: bool = True
) -> None:
    """`live` offers a modifier; a number from the journal is past changing."""
    window = anchor.window()
    popup = popup_over(window, "breakdown")

    def modify() -> None:
        popup.close()
        add_modifier(game, window, amount.target, amount.subject)

    lines = frame(tree(amount, game=game))
    area = scrolling(lines)
    lines.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    head = row(
        elided(say(amount.label), "heading"),
        rule_link(game, amount.rule) if amount.rule else None,
        STRETCH,
        label(worth(amount), "heading"),
    )
    modifiable = live and amount.target and game.kingdom
    offer = button(tr("ruling.add_modifier"), modify, "plus", name="modify") if modifiable else None
    popup.setLayout(column(head, rule(), area, offer, margins=12))
    popup.ensurePolished()
    area.setFixedSize(
        min(max(lines.sizeHint().width() + 14, 290), 480), min(lines.sizeHint().height() + 2, 440)
    )
    popup.adjustSize()
    place = at or anchor.mapToGlobal(anchor.rect().bottomLeft())
    screen = anchor.screen().availableGeometry()
    x = max(screen.left(), min(place.x(), screen.right() - popup.width()))
    y = max(screen.top(), min(place.y(), screen.bottom() - popup.height()))
    popup.move(x, y)
    popup.show()


def amount_button(game: Game, amount: Amount, text: str = "", role: str = "", name: str = "") -> QPushButton:
    widget: QPushButton = button(
        text or worth(amount),
        lambda: show_breakdown(game, widget, amount),
        role=f"flat number {role}",
        name=name or amount.target,
    )
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setAccessibleName(f"{say(amount.label)} {worth(amount)}")
    return tip(widget, tr("breakdown.open", what=amount.label))


def signed_button(game: Game, amount: Amount, role: str = "", name: str = "") -> QPushButton:
    return amount_button(game, amount, worth(amount, signed=True), role, name)


def price_button(game: Game, price: Amount, name: str = "") -> QPushButton:
    return amount_button(game, price, tr("unit.bp", n=price.value), name=name)


def amount_card(game: Game, amount: Amount, *above: Item, text: str = "", name: str = "") -> QFrame:
    """A number in large, over its parts."""
    return card(
        say(amount.label), *above, tree(amount, 0), corner=amount_button(game, amount, text, "big", name)
    )
