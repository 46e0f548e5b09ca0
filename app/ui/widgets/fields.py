"""Input fields, and the dialog that lays them out."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QSpinBox,
    QWidget,
)

from app.text.words import tr
from app.ui.widgets.basics import button, checkbox, label, styled, titled
from app.ui.widgets.focus import move_focus, stops
from app.ui.widgets.keyboard import STEP_KEYS
from app.ui.widgets.layouts import STRETCH, column, row
from app.ui.widgets.reuse import differs, respond, reused
from rules.core.refusals import LARGEST_NUMBER, LONGEST_NAME

T = TypeVar("T")


class Picker(QComboBox, Generic[T]):
    """A drop-down list of Python values."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.values: list[T] = []

    def offer(self, options: Iterable[tuple[T, str]], current: T | None, icons: Iterable[QIcon] = ()) -> None:
        pairs = list(options)
        if differs(self, pairs):
            self.clear()
            self.values = [value for value, _ in pairs]
            self.addItems([text for _, text in pairs])
        for index, icon in enumerate(icons):
            self.setItemIcon(index, icon)
        self.setCurrentIndex(next((i for i, value in enumerate(self.values) if value == current), 0))

    def value(self) -> T:
        return self.values[self.currentIndex()]

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 28, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change what lies under the pointer


def picker(
    options: Iterable[tuple[T, str]],
    current: T | None = None,
    on_pick: Callable[[T], object] | None = None,
    name: str = "",
    title: str = "",
) -> Picker[T]:
    widget: Picker[T] = titled(styled(reused(Picker, name=name), name=name), title)
    widget.offer(options, current)
    if on_pick:
        respond(widget, widget.activated, lambda: on_pick(widget.value()))
    return widget


def spin(
    value: int,
    least: int = -LARGEST_NUMBER,
    most: int = LARGEST_NUMBER,
    name: str = "",
    on_change: Callable[[int], object] | None = None,
) -> QSpinBox:
    """`on_change` waits until a number has been typed to its end."""
    box = styled(reused(QSpinBox, name=name), name=name)
    if differs(box, least, most) | (box.value() != value):  # or a number that is being typed would be lost
        with QSignalBlocker(box):
            box.setRange(least, most)
            box.setValue(max(least, min(value, most)))
        box.setMinimumWidth(64)
    if on_change:
        box.setKeyboardTracking(False)
        respond(box, box.valueChanged, lambda: on_change(box.value()))
    return box


def line_edit(name: str, title: str, value: str = "", hint: str = "", longest: int = 32767) -> QLineEdit:
    field = titled(styled(QLineEdit(value), name=name), title)
    field.setPlaceholderText(hint)
    field.setMaxLength(longest)
    return field


class SearchField(QLineEdit):
    """Enter takes what is found first. While the GM types, the arrows walk the list that it `steers`."""

    taken = Signal()
    steers: QAbstractItemView | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.taken.emit()
        elif self.steers and event.key() in STEP_KEYS:
            self.steers.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def search_field(name: str, title: str, longest: int = 32767) -> SearchField:
    field = titled(styled(SearchField(), name=name), title)
    field.setPlaceholderText(title)
    field.setMaxLength(longest)
    field.setClearButtonEnabled(True)
    return field


def plain_list(view: QListView, name: str, title: str, wrap: bool = False) -> None:
    """It never scrolls sideways. One that wraps keeps its bar, so that its lines keep their width."""
    titled(styled(view, "list", name), title).setHorizontalScrollBarPolicy(
        Qt.ScrollBarPolicy.ScrollBarAlwaysOff
    )
    if wrap:
        view.setWordWrap(True)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)


def form_layout(across: int, down: int) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=across, verticalSpacing=down)
    form.setContentsMargins(0, 0, 0, 0)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


def slider(name: str, title: str, least: int, most: int) -> QSlider:
    field = titled(styled(QSlider(Qt.Orientation.Horizontal), name=name), title)
    field.setRange(least, most)
    field.setSingleStep(5)
    return field


class Dialog(QDialog):
    """Labelled fields over a line of buttons. Show it with `open`; it deletes itself when closed."""

    edited = Signal()

    def __init__(self, parent: QWidget, title: str, intro: str = "", ok: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.fields = QFormLayout()
        self.fields.setSpacing(8)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.extra = column()
        self.status = label("", "bad", wrap=True, name="status")
        self.ok = button(ok or tr("dialog.ok"), self.submit, role="primary", name="ok")
        self.ok.setDefault(True)
        self.cancel = button(tr("dialog.cancel"), self.reject, name="cancel")
        self.buttons = row(STRETCH, self.ok, self.cancel)
        self._body = column(self.fields, self.extra, spacing=10)
        heading = label(title, "heading", wrap=True)
        about = label(intro, "muted", wrap=True) if intro else None
        self._whole = column(
            heading, about, self._body, self.status, STRETCH, self.buttons, spacing=10, margins=16
        )
        self.setLayout(self._whole)
        self.setMinimumWidth(460)

    def put_above_fields(self, widget: QWidget) -> None:
        self._whole.insertWidget(self._whole.indexOf(self._body), widget)

    def extra_beside(self, width: int) -> None:
        """For a form too tall for a laptop: what would stand under its fields stands to their right."""
        self._body.setDirection(QBoxLayout.Direction.LeftToRight)
        self._body.setSpacing(18)
        self._body.setStretch(0, self.minimumWidth() - width)
        self._body.setStretch(1, width)

    def showEvent(self, event: QShowEvent) -> None:
        """Typing starts in the first field, unless the dialog has chosen another."""
        if self.focusWidget() is None:
            first = next((each for each in stops(self) if not isinstance(each, QAbstractButton)), self)
            first.setFocus(Qt.FocusReason.TabFocusReason)
        if (layout := self.layout()) and layout.hasHeightForWidth():
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))
        super().showEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, and otherwise OK."""
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focus, QPushButton):
            focus.click()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        self.accept()

    def complain(self, text: str) -> None:
        self.status.setText(text)
        self.fit()

    def fit(self) -> None:
        """Grow for wrapped text, which a window's minimum size does not allow for."""
        if (layout := self.layout()) and self.isVisible():
            layout.activate()
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def add(self, title: str, field: QWidget | QLayout) -> None:
        known = self.findChildren(QWidget)
        self.fields.addRow(label(title), field)
        if isinstance(field, QWidget):
            field.setAccessibleName(title)
        for each in self.findChildren(QWidget):
            if isinstance(each, QComboBox | QSpinBox | QLineEdit) and each not in known:
                each.setAccessibleName(each.accessibleName() or title)

    def _edit(self, *_: object) -> None:
        self.edited.emit()

    def watch(self, *fields: QWidget) -> None:
        for field in fields:
            if isinstance(field, QComboBox):
                field.currentIndexChanged.connect(self._edit)
            elif isinstance(field, QSpinBox):
                field.valueChanged.connect(self._edit)
            elif isinstance(field, QCheckBox):
                field.toggled.connect(self._edit)
            elif isinstance(field, QLineEdit | QPlainTextEdit):
                field.textChanged.connect(self._edit)

    def _field(self, title: str, field: QWidget) -> None:
        self.add(title, field)
        self.watch(field)

    def text(
        self, title: str, name: str, value: str = "", hint: str = "", longest: int = LONGEST_NAME
    ) -> QLineEdit:
        field = styled(QLineEdit(value), name=name)
        field.setMaxLength(max(longest, len(value)))
        field.setPlaceholderText(hint)
        self._field(title, field)
        return field

    def name(self, value: str = "", hint: str = "") -> QLineEdit:
        return self.text(tr("dialog.title"), "name", value, hint)

    def prose(self, title: str, name: str, value: str = "") -> QPlainTextEdit:
        field = styled(QPlainTextEdit(value), name=name)
        field.setTabChangesFocus(True)
        self._field(title, field)
        return field

    def number(
        self, title: str, name: str, value: int, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER
    ) -> QSpinBox:
        field = spin(value, least, most, name)
        self._field(title, field)
        return field

    def pick(
        self, title: str, name: str, options: Iterable[tuple[T, str]], current: T | None = None
    ) -> Picker[T]:
        field = picker(options, current, name=name)
        self._field(title, field)
        return field

    def tick(self, title: str, name: str, checked: bool) -> QCheckBox:
        field = checkbox(title, checked, name=name)
        self.fields.addRow(field)
        self.watch(field)
        return field
