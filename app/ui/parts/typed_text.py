"""Keeping what is typed in a dialog until it is stored, and putting it back when the dialog next opens."""

from collections.abc import Hashable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QPushButton, QSpinBox, QWidget

from app.storage.unsaved import Unsaved
from app.text.words import tr
from app.ui.unsaved import UnsavedTexts
from app.ui.widgets.basics import button, glyph, label
from app.ui.widgets.fields import Dialog, Picker
from app.ui.widgets.layouts import frame, row

Typed: TypeAlias = QLineEdit | QPlainTextEdit
_ROWS = "+"  # among the values: the buttons with which rows were added, in their order


def _is_field(widget: QWidget) -> bool:
    if isinstance(widget, Typed):  # a spin box has a line of Qt's own
        return not (widget.isReadOnly() or widget.objectName().startswith("qt_"))
    return isinstance(widget, Picker | QSpinBox | QCheckBox)


def _value(field: QWidget) -> str | int | None:
    if isinstance(field, QLineEdit):
        return field.text()
    if isinstance(field, QPlainTextEdit):
        return field.toPlainText()
    if isinstance(field, Picker):
        return repr(field.value()) if field.values else None
    return (
        field.value() if isinstance(field, QSpinBox) else isinstance(field, QCheckBox) and field.isChecked()
    )


def _set(field: QWidget, value: object) -> None:
    """A value that the field no longer offers is passed over."""
    if isinstance(field, QLineEdit):
        field.setText(str(value))
    elif isinstance(field, QPlainTextEdit):
        field.selectAll()
        field.insertPlainText(str(value))
    elif isinstance(field, Picker) and value in (offered := [repr(each) for each in field.values]):
        field.setCurrentIndex(offered.index(value))
        field.activated.emit(field.currentIndex())
    elif isinstance(field, QSpinBox) and isinstance(value, int):
        field.setValue(max(field.minimum(), min(value, field.maximum())))
    elif isinstance(field, QCheckBox) and field.isChecked() != value:
        field.click()


class TypedText(QObject):
    """While any text differs from what the dialog opened with, all of its changed fields are kept.

    `form` and `about` tell one dialog's text from another's. With no `about`, the opening texts do.
    """

    def __init__(self, dialog: Dialog, unsaved: UnsavedTexts, form: str, about: Hashable = None) -> None:
        super().__init__(dialog)
        self._dialog, self._unsaved = dialog, unsaved
        self._fields: dict[str, QWidget] = {}
        self._first: dict[str, object] = {}
        self._rows: list[str] = []
        self._pressed, self._watching = "", False
        self._find_fields()
        texts = [self._first[name] for name, field in self._fields.items() if isinstance(field, Typed)]
        self._key = f"{form} {(texts if about is None else about)!r}"
        for each in dialog.findChildren(QPushButton):
            each.pressed.connect(partial(setattr, self, "_pressed", each.objectName()))
        if earlier := unsaved.texts.get(self._key):
            self._take_up(earlier)
        self._watching = True
        dialog.edited.connect(self._note)
        dialog.rejected.connect(unsaved.write)

    def _find_fields(self) -> None:
        """Rows come and go while the dialog is open."""
        known = self._fields
        self._fields = {
            each.objectName(): each for each in self._dialog.findChildren(QWidget) if _is_field(each)
        }
        new = {name: field for name, field in self._fields.items() if known.get(name) is not field}
        for name, field in new.items():
            self._first[name] = _value(field)
            if isinstance(field, Typed):
                field.textChanged.connect(self._note)
        if new and self._pressed:
            self._rows.append(self._pressed)
        self._pressed = ""

    def _note(self) -> None:
        if not self._watching:
            return
        self._find_fields()
        now = {name: _value(field) for name, field in self._fields.items()}
        values = {name: value for name, value in now.items() if value != self._first[name]}
        typed = (str(value) for name, value in values.items() if isinstance(self._fields[name], Typed))
        text = "\n".join(filter(str.strip, typed))
        kept = Unsaved(self._dialog.windowTitle(), text, {_ROWS: list(self._rows), **values})
        self._unsaved.keep(self._key, kept if text else None)

    def _take_up(self, earlier: Unsaved) -> None:
        for name in earlier.values.get(_ROWS, ()):
            if adder := self._dialog.findChild(QPushButton, name):
                adder.click()
                self._find_fields()
        for name, value in earlier.values.items():
            if name in self._fields:
                _set(self._fields[name], value)
                self._find_fields()
        afresh = button(tr("unsaved.afresh"), self._start_afresh, role="tight", name="afresh")
        words = label(tr("unsaved.back"), "small", wrap=True)
        self._notice = frame(
            row(glyph("history"), (words, 1), afresh, margins=(8, 3, 4, 3)), "notice", "unsaved"
        )
        self._dialog.put_above_fields(self._notice)

    def _start_afresh(self) -> None:
        for name, field in list(self._fields.items()):
            _set(field, self._first[name])
        self._unsaved.keep(self._key, None)
        self._dialog.focusNextPrevChild(True)
        self._notice.setEnabled(False)

    def stored(self) -> None:
        self._watching = False
        self._unsaved.keep(self._key, None)
