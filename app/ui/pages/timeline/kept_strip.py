"""At the foot of the window: the news that undone moves were kept, and the ways back to them."""

from functools import partial

from PySide6.QtWidgets import QFrame

from app.errors import UserError
from app.loading import on_first_use
from app.storage.abandoned import AbandonedLine, abandoned_line
from app.text.words import tr
from app.ui.game import Game
from app.ui.widgets.basics import button, glyph, icon_button, label, styled, tip
from app.ui.widgets.layouts import row
from rules.core.calendar import date

list_lines = on_first_use("app.ui.pages.timeline.lines_dialog:list_lines")
_offer_replay = on_first_use("app.ui.pages.timeline.replay_dialog:offer_replay")


class KeptStrip(QFrame):
    """News of a short line goes with the next move. That of a long one stays: a mend may take several."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._known = game.session.left
        self._text = label("", "muted small", name="kept_text")
        self._replay = button(tr("lines.replay"), self._offer, "replay", "flat", "kept_replay")
        back = button(tr("lines.bring_back"), self._switch, "swap-horizontal", "flat", "kept_switch")
        layout = row(
            glyph("source-branch"),
            self._text,
            tip(self._replay, tr("lines.replay_hint")),
            tip(back, tr("lines.switch_hint")),
            icon_button(
                "format-list-bulleted", tr("lines.title"), partial(list_lines, game, self), "kept_list"
            ),
            icon_button("close", tr("lines.dismiss"), self._dismiss, "kept_close"),
            spacing=4,
            margins=(8, 1, 8, 1),
        )
        styled(self, "bottom_strip", "kept").setLayout(layout)
        game.changed.connect(self._follow)
        self._follow(())

    def _read(self, line: int) -> AbandonedLine | None:
        try:
            return abandoned_line(self.game.session.file, line) if line else None
        except UserError:
            return None  # the list of lines says why

    def _follow(self, changes: object) -> None:
        game, left = self.game, self.game.session.left
        line = self._read(game.view.kept_line)
        if line and line.short and changes:
            line = None
        if left is not self._known and left and (new := self._read(left.line)) and not (line and new.short):
            line = new
        self._known, game.view.kept_line = left, line.id if line else 0
        self.setHidden(line is None or game.past is not None)
        if line:
            self._text.setText(tr("lines.kept", n=line.moves, date=date(game.session.campaign, line.month)))
            self._replay.setHidden(line.moves == 1)

    def _offer(self) -> None:
        _offer_replay(self.game, self, self.game.view.kept_line)

    def _switch(self) -> None:
        self.game.switch(self.game.view.kept_line)

    def _dismiss(self) -> None:
        self.game.view.kept_line = 0
        self._follow(())
