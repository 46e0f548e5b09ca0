"""Years and seasons: reading a year's journal, and the dialogs that end one."""

from random import Random

from PySide6.QtWidgets import QWidget

from app.dice import AppDice
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.parts.breakdown import amount_button
from app.ui.parts.forms import Form
from app.ui.widgets.basics import button, glyph, label
from app.ui.widgets.layouts import STRETCH, frame, plate, row, scrolling, sentence
from rules.campaign.month import EndYear, foresee_year_end
from rules.core.calendar import Calendar, months_of_year, now, this_year, year_and_month
from rules.core.dates import LAST_YEAR, SetCalendar
from rules.core.journal import Entry
from rules.core.systems import plays
from rules.court.records import Crown
from rules.court.sheets import open_orders

MOST_LINES = 5000  # of one month


def year_entries(game: Game, year: int) -> list[Entry]:
    """In the order in which they happened, with the secrets."""
    lines = (
        line for month in months_of_year(game.state, year) for line in game.entries(MOST_LINES, month=month)
    )
    return [entry for _, entry in sorted(lines, key=lambda line: line[0])]


def _warn_of_orders(game: Game, form: Form) -> None:
    waiting = [order for crown in game.state.all(Crown) for order in open_orders(game.state, crown.realm)]
    if not (waiting and plays(game.state, "court")):
        return

    def show() -> None:
        form.reject()
        game.show_realm(waiting[0].realm)
        game.go("court", tab="orders", year=0, order=waiting[0].id, order_player=0, order_search="")

    go = button(tr("year.to_orders"), show, "feather", name="to_orders")
    words = sentence(tr("year.unresolved", n=len(waiting)), go, sign=glyph("alert", "warn"), margins=8)
    form.put_above_fields(frame(words, "notice", "unresolved"))


def end_year(game: Game, parent: QWidget) -> None:
    """C19: every change is listed before any is applied."""
    form = Form(
        game, parent, tr("year.end_title", year=this_year(game.state)), tr("year.end_intro"), tr("year.apply")
    )
    form.setMinimumWidth(720)
    _warn_of_orders(game, form)
    entries = list(foresee_year_end(game.state, AppDice(Random(0))))
    lines = (
        row(
            (label(say(entry.message), entry.tone, wrap=True, name="change"), 1),
            amount_button(game, entry.amount, signed(entry.amount.value)) if entry.amount else None,
        )
        for entry in entries
    )
    area = scrolling(plate(*lines, STRETCH, spacing=3, margins=8))
    area.setMinimumHeight(min(26 * len(entries) + 24, 420))
    form.extra.addWidget(area)
    form.ok.setFocus()
    form.run(EndYear)


def set_year(game: Game, parent: QWidget) -> None:
    """The calendar of a campaign that has no months."""
    calendar, (year, month) = game.state.get(Calendar), year_and_month(game.state, now(game.state))
    form = Form(game, parent, tr("calendar.title"), tr("calendar.intro"))
    field = form.number(tr("calendar.year"), "year", year, 1, LAST_YEAR)
    form.run(lambda: SetCalendar(field.value(), month, calendar.names, calendar.turn_day))
