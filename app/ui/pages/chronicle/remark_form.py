"""The dialog in which the GM writes an entry of their own."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from app.text.words import named_options, tr
from app.ui.game import Game, Notice
from app.ui.pages.chronicle.options import dates, person_options
from app.ui.parts.audiences import AudienceField
from app.ui.parts.forms import Form
from rules.campaign.remarks import WriteRemark
from rules.core.calendar import now
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.realms import Realm
from rules.core.remarks import Remark
from rules.core.systems import plays

MOST_MONTHS = 1200  # back from today


def _with_own(options: list[tuple[int, str]], own: int) -> list[tuple[int, str]]:
    """An entry keeps its tie to a realm or a person that is no more."""
    return options if own in dict(options) else [*options, (own, tr("remark.gone"))]


def write_remark(game: Game, parent: QWidget, remark: Remark | None = None) -> None:
    state, today = game.state, now(game.state)
    old = remark or Remark(0, today, "")
    form = Form(game, parent, WriteRemark)
    form.setMinimumWidth(560)
    text = form.prose(tr("remark.text"), "text", old.text)
    shown = text.toPlainText()  # Qt respells some spaces
    runs = dates(state, (*range(max(today - MOST_MONTHS, 0), today + 1), old.month))
    months = [(old.month if first <= old.month <= last else last, name) for first, last, name in runs]
    month = form.pick(tr("remark.date"), "month", months[::-1], old.month)
    realms = _with_own([(0, tr("remark.none")), *named_options(state.all(Realm))], old.of_realm)
    realm = form.pick(tr("filter.realm"), "of_realm", realms, old.of_realm)
    people = _with_own(person_options(state, tr("remark.none")), old.of_person)
    person = form.pick(tr("filter.person"), "of_person", people, old.of_person)
    hexes: dict[Hex | None, str] = {None: tr("remark.none" if game.hex else "remark.no_hex")}
    hexes |= {hex: tr("chronicle.hex", hex=hex) for hex in (old.hex, game.hex) if hex}
    hex = form.pick(
        tr("filter.hex"), "hex", hexes.items(), old.hex if remark or game.view.page != "map" else game.hex
    )
    form.fields.setRowVisible(hex, plays(state, "map"))
    audience = AudienceField(form, old.audience)

    def action() -> WriteRemark:
        words = old.text if text.toPlainText() == shown else text.toPlainText()
        ties = hex.value(), realm.value(), person.value()
        return WriteRemark(month.value(), words, audience.secret, *ties, old.id, audience.told)

    def explain() -> None:
        """A secret entry is not shown while the chronicle may be facing the players."""
        if audience.secret and not game.view.secrets:
            game.tell(Notice(remark=msg("remark.hidden", tick=msg("chronicle.secrets"))))

    QShortcut(QKeySequence("Ctrl+Return"), form).activated.connect(form.ok.click)  # Enter alone starts a line
    form.run(action, explain)
