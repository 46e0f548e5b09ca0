"""A person's face in a panel."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.render.portraits import paint_face
from app.ui.widgets.reuse import reused
from rules.core.people import Person
from rules.core.state import State
from rules.court.records import Portrait


class _Face(QWidget):
    def __init__(self, person: Person, portrait: Portrait | None, size: int) -> None:
        super().__init__()
        self._person, self._portrait = person, portrait
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_face(painter, self._person, self._portrait, self.width())


def face(state: State, person: Person, size: int) -> QWidget:
    return reused(_Face, person, state.find(Portrait, person.id), size)
