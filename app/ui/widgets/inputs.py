"""Fields and lists, as several dialogs and pages set them up."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListView, QSlider, QSpinBox

from app.ui.widgets.basics import styled, titled
from app.ui.widgets.fields import spin
from rules.core.people import LARGEST_MODIFIER


def line_edit(name: str, title: str, value: str = "", hint: str = "", longest: int = 32767) -> QLineEdit:
    field = titled(styled(QLineEdit(value), name=name), title)
    field.setPlaceholderText(hint)
    field.setMaxLength(longest)
    return field


def search_field(name: str, title: str, longest: int = 32767) -> QLineEdit:
    field = line_edit(name, title, hint=title, longest=longest)
    field.setClearButtonEnabled(True)
    return field


def modifier_spin(
    value: int, name: str, title: str = "", on_change: Callable[[int], object] | None = None
) -> QSpinBox:
    return titled(spin(value, -LARGEST_MODIFIER, LARGEST_MODIFIER, name, on_change), title)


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
