"""Sites from a spreadsheet. Its readers are loaded only when they are asked for."""

from PySide6.QtWidgets import QWidget

from app.formats.sheets.key import KEY
from app.ui.game import Game
from app.ui.parts.sheet_dialog import SheetDialog


def read_sites(game: Game, parent: QWidget) -> None:
    SheetDialog(game, parent, KEY)
