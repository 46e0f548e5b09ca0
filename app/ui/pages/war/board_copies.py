"""Copying a battle's board for the forum, as text or as a picture."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from app.formats.battle_text import board_text
from app.render.battle_board import board_picture
from app.text.words import tr
from app.ui.game import Game, Notice
from app.ui.parts.audiences import pick_reader
from app.ui.parts.forum import ForumDialog, known_to
from app.ui.widgets.basics import label
from app.ui.widgets.fields import Dialog
from rules.core.messages import msg
from rules.morale.records import Battle


def copy_board_text(game: Game, parent: QWidget, battle: Battle) -> None:
    ForumDialog(game, parent).offer(lambda reader: board_text(known_to(game, reader), battle.id))


class BoardPictureDialog(Dialog):
    def __init__(self, game: Game, parent: QWidget, battle: Battle) -> None:
        super().__init__(parent.window(), tr("battle.copy_picture"), ok=tr("forum.copy"))
        self._game, self._battle = game, battle.id
        self._reader = pick_reader(self, game.state)
        self._preview = label("", "muted", name="picture")
        self._preview.setFixedSize(660, 420)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.extra.addWidget(self._preview)
        self.edited.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        known = known_to(self._game, self._reader.value())
        battle = known.find(Battle, self._battle)
        self._picture = board_picture(known, battle) if battle else QImage()
        self.ok.setEnabled(battle is not None)
        if battle is None:
            self._preview.setText(tr("forum.nothing"))
            return
        size = self._preview.size().boundedTo(self._picture.size())
        fitted = self._picture.scaled(
            size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        self._preview.setPixmap(QPixmap.fromImage(fitted))

    def submit(self) -> None:
        QApplication.clipboard().setImage(self._picture)
        self._game.tell(Notice(remark=msg("battle.picture_copied")))
        self.accept()


def copy_board_picture(game: Game, parent: QWidget, battle: Battle) -> None:
    BoardPictureDialog(game, parent, battle).open()
