"""Exporting a rule set and importing one, from the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from app.errors import UserError
from app.formats.rulesets import Finding, export_rules, import_rules
from app.storage.database import require_not_campaign
from app.text.words import say, tr, translator
from app.ui.game import Game
from app.ui.parts.saving import save_as
from app.ui.widgets.basics import button, complain, glyph, label
from app.ui.widgets.fields import Dialog
from app.ui.widgets.files import choose_file
from app.ui.widgets.layouts import column, frame, row, scrolled
from rules.core.state import State
from rules.house.problems import MOST_PROBLEMS
from rules.house.rule_set import RuleSet


def export_file(game: Game, parent: QWidget, state: State) -> None:
    def write(path: Path, _: object) -> None:
        require_not_campaign(path)
        export_rules(state, path, translator.language)

    save_as(game, parent, tr("command.export_rules"), game.session.file.path.with_suffix(".toml"), write)


def _finding(finding: Finding) -> QWidget:
    problem = finding.problem
    words = column(
        label(say(finding.where), "small muted", wrap=True),
        label(say(problem.what), wrap=True),
        label(say(problem.mend), "accent", wrap=True),
        spacing=0,
    )
    sign = glyph("close-circle", "bad") if problem.grave else glyph("alert", "warn")
    return frame(row(sign, (words, 1), spacing=10, margins=(10, 6, 10, 6)), "card")


def _show_findings(parent: QWidget, path: Path, findings: list[Finding], again: Callable[[], None]) -> None:
    intro = tr(
        "house.first_problems" if len(findings) >= MOST_PROBLEMS else "house.problems", n=len(findings)
    )
    dialog = Dialog(parent, tr("house.not_imported", file=path.name), intro, tr("house.read_again"))
    area = scrolled(*map(_finding, findings), spacing=4, margins=(0, 0, 6, 0))
    area.setFixedHeight(min(30 + 66 * len(findings), 460))
    dialog.extra.addWidget(area)
    text = "\n".join(say(each.message) for each in findings)
    copy = button(
        tr("house.copy"), lambda: QApplication.clipboard().setText(text), "content-copy", name="copy"
    )
    dialog.buttons.insertWidget(0, copy)
    dialog.setMinimumWidth(720)
    dialog.accepted.connect(again)
    dialog.open()


def import_file(game: Game, parent: QWidget, state: State, then: Callable[[RuleSet], None]) -> None:
    """A file with problems can be mended in another program and read again with one key."""

    def read(path: Path) -> None:
        try:
            rules, findings = import_rules(path, state)
        except UserError as error:
            complain(parent, say(error.message))
            return
        if rules:
            then(rules)
        else:
            _show_findings(parent, path, findings, lambda: read(path))

    folder = game.session.file.path.parent
    choose_file(parent, tr("command.import_rules"), folder, read, saving=False, suffix="toml")
