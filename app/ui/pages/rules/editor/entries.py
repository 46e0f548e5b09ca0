"""One figure as the rule book prints it: its rule, name, value and origin, and its default."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from app.formats.rulesets import default_rules
from app.text.words import say, tr
from app.ui.pages.rules.editor.forms import edit_value, inner_tables
from app.ui.pages.rules.editor.inputs import Context, Input, single_input
from app.ui.pages.rules.editor.pending import Pending
from app.ui.pages.rules.editor.rows import TITLE_WIDTH, Rows, fixed, origin_mark
from app.ui.parts.rule_links import about_rule, rule_link
from app.ui.widgets.basics import icon_button, label, note, styled
from app.ui.widgets.fields import Picker
from app.ui.widgets.layouts import STRETCH, Item, column, frame, row
from rules.house.catalogue import Figure
from rules.house.editing import pruned
from rules.house.rule_set import Place, with_value
from rules.house.shapes import shape_at, within
from rules.house.wording import details, figure_value, spoken

_RULE_WIDTH, _ORIGIN_WIDTH, _BUTTON_WIDTH = 44, 92, 26
_AS_PRINTED = """
QSpinBox, QLineEdit { font-size: 15px; font-weight: 600; color: palette(link); }
QSpinBox:!focus:!hover, QLineEdit:!focus:!hover { background: transparent; border-color: transparent; }
"""


class FigureEntry(QWidget):
    """`hidden` are the ids of a table's rows that a search has passed over."""

    def __init__(self, pending: Pending, figure: Figure, hidden: frozenset[str]) -> None:
        super().__init__()
        about_rule(styled(self, name=figure.path), figure.rules[0])
        self._pending, self._figure, self._hidden = pending, figure, hidden
        self._shape = shape_at(figure.place)
        self._input: Input | None = None
        self._parts: dict[str, tuple[object, QWidget]] = {}
        self._slots = {name: column() for name in ("about", "value", "marks", "body")}
        link = fixed(_RULE_WIDTH, rule_link(pending.game, figure.rules[0]), STRETCH)
        title = label(
            say(figure.name), "strong" if self._shape.parts or self._shape.fields else "", wrap=True
        )
        words = column(
            title, note(say(figure.note)) if figure.note else None, self._slots["about"], spacing=0
        )
        self._slots["body"].setContentsMargins(_RULE_WIDTH + 6, 0, 0, 0)
        add = Rows(pending, self, figure.place).add_button() if self._shape.is_table else None
        head = row(link, (words, 1), add, self._slots["value"], 8, self._slots["marks"])
        self.setLayout(column(head, self._slots["body"], spacing=2, margins=(0, 3, 0, 3)))
        self._show()
        pending.changed.connect(self._show)

    def _fill(self, slot: str, facts: object, build: Callable[[], Iterator[Item]]) -> None:
        """A part is built again when its facts change. The focus stays on the control of the same name."""
        known, old = self._parts.get(slot, (None, None))
        if old is not None and known == facts:
            return
        focus = self.window().focusWidget()
        focused = focus.objectName() if old and focus and old.isAncestorOf(focus) else None
        items = list(build())
        new = frame(column(*items, spacing=0))
        new.setParent(self)
        self._slots[slot].addWidget(new)
        new.setVisible(bool(items))
        self._parts[slot] = (facts, new)
        if old:
            if focused is not None:
                self.setFocus()  # or Qt would pass it on, and scroll to wherever it went
            old.hide()
            old.deleteLater()
            if focused and (same := new.findChild(QWidget, focused)):
                same.setFocus()

    def _show(self) -> None:
        rules, figure = self._pending.rules, self._figure
        value = figure.value(rules)
        changed = value != figure.value(default_rules())
        self._fill("marks", changed, partial(self._marks, changed))
        self._fill("about", changed, partial(self._default, changed))
        if self._shape.parts or self._shape.fields:
            self._fill("body", (value, figure_value(figure, rules)), partial(self._body, value))
            return
        if self._input and self._input.read() != value:
            self._parts["value"] = (object(), self._parts["value"][1])
        self._fill("value", rules.court.tags, partial(self._value, value))

    def _default(self, changed: bool) -> Iterator[Item]:
        if changed:
            origin = tr(f"house.origin.{self._figure.origin}")
            text = tr("house.default", value=figure_value(self._figure, default_rules()), origin=origin)
            yield label(text, "small warn", wrap=True, name="default")

    def _marks(self, changed: bool) -> Iterator[Item]:
        origin = origin_mark("house" if changed else self._figure.origin, changed)
        title = tr("house.reset", what=self._figure.name)
        reset = icon_button("restore", title, self._reset, "reset") if changed else None
        yield row(fixed(_ORIGIN_WIDTH, origin), fixed(_BUTTON_WIDTH, reset), spacing=0)

    def _reset(self) -> None:
        rules = pruned(
            with_value(self._pending.rules, self._figure.place, self._figure.value(default_rules()))
        )
        (self._pending.set_if_sound if self._shape.is_table else self._pending.set)(rules)

    def _value(self, value: Any) -> Iterator[Item]:
        place = self._figure.place

        def edited() -> None:
            self._pending.set(with_value(self._pending.rules, place, made.read()), typing=place)

        context = Context(self._pending.rules, edited)
        made = self._input = single_input(self._shape, value, "value", say(self._figure.name), context)
        if isinstance(made.widget, Picker):
            made.widget.setFixedWidth(220)
        made.widget.setStyleSheet(_AS_PRINTED)
        yield row(STRETCH, made.widget, 6 if self._shape.kind == "switch" else None)

    def _body(self, value: Any) -> Iterator[Item]:
        shape, place, rules = self._shape, self._figure.place, self._pending.rules
        if shape.is_table:
            yield from Rows(self._pending, self, place).lines(self._hidden)
        elif shape.fields and all(field.shape.fields for field in shape.fields.values()):
            for name, inner, each in within(shape, value):
                title = say(shape.fields[str(name)].name)
                yield self._summary((*place, name), say(details(inner, each, rules)), title)
        elif shape.fields:
            yield self._summary(place, say(details(shape, value, rules, inner_tables(shape))))
            for name in inner_tables(shape):
                yield from Rows(self._pending, self, (*place, name)).with_add_button()
        else:
            words = shape.item.kind == "words" and value
            yield self._summary(
                place, ", ".join(map(say, value)) if words else say(spoken(shape, value, rules))
            )

    def _summary(self, place: Place, text: str, title: str = "") -> QLayout:
        what = title or say(self._figure.name)
        edit = partial(edit_value, self._pending, self, place)
        return row(
            fixed(TITLE_WIDTH, label(title, wrap=True)) if title else None,
            (label(text, "accent", wrap=True), 1),
            icon_button("pencil-outline", tr("house.edit", what=what), edit, f"edit_{place[-1]}"),
            _BUTTON_WIDTH + 3,
            spacing=4,
        )
