"""What a change of rules would do, shown before it is applied."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from app.text.words import reason, say, tr
from app.ui.pages.rules.editor.pending import Pending, problem_text
from app.ui.widgets.basics import glyph, label, note
from app.ui.widgets.fields import Dialog
from app.ui.widgets.layouts import STRETCH, Item, card, column, frame, grid, row, scrolling
from rules.campaign.house_rules import ChangeRules
from rules.campaign.sheet_changes import SheetChange, sheet_changes
from rules.core.actions import Done, Refused
from rules.house.differences import Difference, differences

_MOST_SHOWN = 60  # of changes, of sheets, and of one sheet's lines


def _more(count: int) -> QWidget | None:
    return note(tr("house.more", n=count - _MOST_SHOWN)) if count > _MOST_SHOWN else None


def _change(change: Difference) -> Item:
    rule = label(change.figure.rules[0], "caption")
    rule.setFixedWidth(30)
    rule.setAlignment(Qt.AlignmentFlag.AlignTop)
    rule.setContentsMargins(0, 2, 0, 0)
    words = column(
        label(say(change.where), wrap=True), label(say(change.what), "accent", wrap=True), spacing=0
    )
    return row(rule, (words, 1))


def _right(text: str, role: str, wrap: bool = True) -> QWidget:
    widget = label(text, role, wrap=wrap)
    widget.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return widget


def _sheet(sheet: SheetChange) -> QWidget:
    before, after = (_right(tr(key), "caption", wrap=False) for key in ("house.before", "house.after"))
    lines = (
        (
            label(say(line.label), wrap=True),
            _right(say(line.before), "muted"),
            label("→", "muted"),
            _right(say(line.after), "strong"),
        )
        for line in sheet.lines[:_MOST_SHOWN]
    )
    table = grid([(None, before, None, after), *lines], (5, 2, 0, 2), (10, 3))
    return card(
        say(sheet.name), table, _more(len(sheet.lines)), corner=label(tr(f"system.{sheet.system}"), "caption")
    )


def _side(title: str, name: str, *items: Item) -> tuple[QWidget, int]:
    area = scrolling(frame(column(*items, STRETCH, spacing=8, margins=(0, 0, 6, 0)), name=name))
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setAccessibleName(title)
    return frame(column(label(title, "caption"), area)), 1


class Review(Dialog):
    def __init__(self, pending: Pending, editor: QDialog) -> None:
        super().__init__(editor, tr("house.review_title"), tr("house.review_intro"), tr("house.apply"))
        self._pending, self._editor, game = pending, editor, pending.game
        self.cancel.setText(tr("house.back"))
        outcome, changes = game.preview(ChangeRules(pending.rules)), differences(pending.base, pending.rules)
        done = isinstance(outcome, Done)
        sheets = (
            sheet_changes(game.state, game.state.after(outcome.changes)) if isinstance(outcome, Done) else []
        )
        listed = column(*map(_change, changes[:_MOST_SHOWN]), _more(len(changes)), spacing=8, margins=12)
        calm = label(tr("house.no_effect"), "muted", wrap=True) if done and not sheets else None
        both = frame(
            row(
                _side(tr("house.in_rules"), "changes", *self._cautions(), frame(listed, "card")),
                _side(
                    tr("house.on_sheets"),
                    "sheets",
                    *map(_sheet, sheets[:_MOST_SHOWN]),
                    _more(len(sheets)),
                    calm,
                ),
                spacing=12,
            )
        )
        both.setFixedHeight(440)
        self.extra.addWidget(both)
        self.setMinimumWidth(1000)
        self.ok.setEnabled(done)
        self.ok.setFocus()
        if isinstance(outcome, Refused):
            self.complain("\n".join(map(reason, outcome.objections)))

    def _cautions(self) -> Iterator[QWidget]:
        for problem in self._pending.problems()[:_MOST_SHOWN]:
            text = label(problem_text(problem, self._pending.rules), wrap=True)
            yield frame(row(glyph("alert", "warn"), (text, 1), margins=6), "notice")

    def submit(self) -> None:
        self._pending.game.do(ChangeRules(self._pending.rules), then=self._stored)

    def _stored(self) -> None:
        self._pending.discard()
        self.accept()
        self._editor.accept()
