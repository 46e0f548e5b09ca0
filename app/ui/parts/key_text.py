"""The key's Markdown as a label, whose links lead to what they name."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.text.markup import as_html
from app.ui.game import Game
from app.ui.parts.destinations import person_places
from app.ui.widgets.basics import breakable, styled
from app.ui.widgets.reuse import differs, reused
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.core.state import State
from rules.key.links import Target, addressed, hex_of

Follow = Callable[[Target], object]
_STYLE = "<style>p, ul, ol, h1, h2, h3, h4 {margin: 2px 0} h1, h2, h3 {font-size: large}</style>"


class KeyText(QLabel):
    """It is given only HTML that `app.text.markup` has made, in which all that was typed is escaped."""

    follow: Follow | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(40)
        self.linkActivated.connect(self._follow)

    def _follow(self, address: str) -> None:
        if self.follow and (target := addressed(address)):
            self.follow(target)


def linked_label(html: str, follow: Follow | None, role: str = "", name: str = "") -> KeyText:
    widget = styled(reused(KeyText, name=name), role or "plain", name)
    widget.follow = follow
    if differs(widget, html):
        flags, has_links = Qt.TextInteractionFlag, "<a " in html
        reach = flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard
        widget.setTextInteractionFlags(reach if has_links else flags.NoTextInteraction)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_links else Qt.FocusPolicy.NoFocus)
        widget.setText(_STYLE + html)
    return widget


def key_text(
    state: State, text: str, near: Hex, follow: Follow | None = None, role: str = "", name: str = ""
) -> KeyText:
    html = as_html(state, text, near, lambda target: target.address if follow else "", breakable)
    return linked_label(html, follow, role, name)


def follow_link(game: Game, target: Target) -> None:
    if hex := hex_of(game.state, target):
        game.seek(hex)
    elif person := game.state.find(Person, target.key):
        for place in person_places(game, [person]):
            place.go()
