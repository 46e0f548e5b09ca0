"""On Linux and macOS a text field takes Ctrl+K for "erase to the line's end". The palette comes first."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

KEYS = "Ctrl+K"


class PastTextFields(QObject):
    """It watches only the field that has the focus: a filter on the application would slow every event."""

    def __init__(self, space: QWidget) -> None:
        super().__init__(space)
        self._space = space
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, field: QWidget | None) -> None:
        if isinstance(field, QLineEdit | QPlainTextEdit | QAbstractSpinBox) and self._space.isAncestorOf(
            field
        ):
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        overrides = event.type() == QEvent.Type.ShortcutOverride
        return (
            overrides
            and isinstance(event, QKeyEvent)
            and QKeySequence(event.keyCombination()) == QKeySequence(KEYS)
        )
