"""T1: the calendar of a campaign that travels, with its days, weeks and moons."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from app.text.words import say, tr, word_options
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.row_list import Fields, RowList
from app.ui.widgets.basics import label, note, titled
from app.ui.widgets.fields import line_edit, picker, spin
from app.ui.widgets.layouts import STRETCH, Item, column, row, scrolled
from rules.campaign.calendars import ShapeCalendar
from rules.core import calendar as limits
from rules.core.calendar import Calendar, CalendarRules, Festival, Moon, year_and_month
from rules.core.dates import LAST_YEAR
from rules.core.days import HOURS_A_DAY, YEAR_SHAPES, today, usual_length, year_length
from rules.core.messages import Text
from rules.core.refusals import LONGEST_NAME

T = TypeVar("T")
_NO_NAME = Text("", "")


class _Month(NamedTuple):
    usual: Text  # the rule set's name
    own: str  # the GM's, if it is another
    days: int


def _text(old: Text, typed: str) -> Text:
    """It stays in both languages unless it is retyped."""
    return old if typed.strip() == say(old) else Text(typed.strip(), typed.strip())


def _name(name: str, value: str) -> QLineEdit:
    return line_edit(name, tr("dialog.title"), value, tr("dialog.title"), LONGEST_NAME)


def _number(name: str, value: int, least: int, most: int, title: str) -> QSpinBox:
    return titled(spin(value, least, most, name), tr(f"days.{title}"))


def _month(old: _Month, at: int) -> Fields[_Month]:
    name = _name(f"month_{at}", old.own or say(old.usual))
    days = _number(f"days_{at}", old.days, 1, limits.LONGEST_MONTH, "length")

    def read() -> _Month:
        usual = old.usual if old.usual.en else _text(old.usual, name.text())
        return _Month(usual, "" if name.text().strip() == say(usual) else name.text(), days.value())

    return ((name, 1), days), read


def _festival(old: Festival, at: int) -> Fields[Festival]:
    name = _name(f"festival_{at}", say(old.name))
    after = _number(f"after_{at}", old.after, 1, limits.MOST_MONTHS_A_YEAR, "after")
    return ((name, 1), label(tr("days.after"), "muted"), after), lambda: Festival(
        _text(old.name, name.text()), after.value()
    )


def _moon(old: Moon, at: int) -> Fields[Moon]:
    name = _name(f"moon_{at}", say(old.name))
    days = _number(f"cycle_{at}", old.days, 2, limits.LONGEST_CYCLE, "cycle")
    hours = _number(f"cycle_hours_{at}", old.hours, 0, HOURS_A_DAY - 1, "cycle_hours")
    age = _number(f"age_{at}", old.age, 0, limits.LONGEST_CYCLE, "age")
    days.setSuffix(f" {tr('days.d')}")
    hours.setSuffix(f" {tr('days.h')}")
    fields = ((name, 1), days, hours, label(tr("days.age"), "muted"), age)
    return fields, lambda: Moon(_text(old.name, name.text()), days.value(), hours.value(), age.value())


class _CalendarForm(Form):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent, tr("calendar.title"), tr("calendar.intro"))
        self.setMinimumWidth(940)
        self._year_rules, self._calendar = game.state.get(CalendarRules), game.state.get(Calendar)
        self._lay_out_date()
        self._lay_out_year()
        self.run(self._action)

    def _lay_out_date(self) -> None:
        clock = today(self.game.state)
        year, self._place = year_and_month(self.game.state, clock.month)
        self._day = _number("today", clock.day, 1, limits.LONGEST_MONTH + limits.MOST_FESTIVALS, "day")
        self._month = picker([(self._place, "")], name="month", title=tr("calendar.month"))
        self._year = titled(spin(year, 1, LAST_YEAR, "year"), tr("calendar.year"))
        self._era = line_edit("era", tr("days.era"), say(self._year_rules.era), tr("days.era"), LONGEST_NAME)
        self._hour = _number("hour", clock.hour, 0, HOURS_A_DAY, "hour")
        date = (
            self._day,
            (self._month, 1),
            self._year,
            (self._era, 1),
            12,
            label(tr("days.hour")),
            self._hour,
        )
        self.add(tr("days.today"), row(*date))
        self.watch(self._day, self._month, self._year, self._era, self._hour)
        self._turn_day = self.number(
            tr("calendar.turn_day"), "day", self._calendar.turn_day, 0, limits.LONGEST_MONTH
        )
        self._turn_day.setSpecialValueText(tr("calendar.last_day"))

    def _rows(
        self, make: Callable[[T, int], Fields[T]], most: int, name: str, blank: T, rows: Iterable[T]
    ) -> tuple[RowList[T], Item]:
        listed = RowList(self, make, most, f"drop_{name}")
        more = listed.adder(tr(f"days.add_{name}"), blank, "flat tight", f"add_{name}")
        listed.fill(rows)
        return listed, column(
            label(tr(f"days.{name}s").upper(), "caption"), listed.lines, row(more, STRETCH), spacing=3
        )

    def _lay_out_year(self) -> None:
        rules, names = self._year_rules, self._calendar.names
        shapes = [("", tr("dialog.choose")), *word_options("days.shape.", YEAR_SHAPES)]
        self._shape = self.pick(tr("days.start_from"), "shape", shapes)
        self._shape.activated.connect(self._take_shape)
        self._week = self.text(
            tr("days.week"), "week", ", ".join(map(say, rules.week)), tr("days.week_hint"), 4000
        )
        self._leap_every = _number("leap_every", rules.leap_every, 0, limits.LONGEST_CYCLE, "leap_every")
        self._leap_every.setSpecialValueText(tr("days.never"))
        self._leap_month = _number("leap_month", rules.leap_month, 1, limits.MOST_MONTHS_A_YEAR, "leap_month")
        self._length = label("", "muted", name="year_length")
        leap = (self._leap_every, 12, label(tr("days.leap_month")), self._leap_month, STRETCH, self._length)
        self.add(tr("days.leap_every"), row(*leap))
        self.watch(self._leap_every, self._leap_month)
        self._first_months = [
            _Month(name, "".join(names[at : at + 1]), usual_length(rules, at))
            for at, name in enumerate(rules.months)
        ]
        blank = _Month(_NO_NAME, "", self._first_months[-1].days)
        self._months, months = self._rows(
            _month, limits.MOST_MONTHS_A_YEAR, "month", blank, self._first_months
        )
        self._festivals, festivals = self._rows(
            _festival, limits.MOST_FESTIVALS, "festival", Festival(_NO_NAME, 1), rules.festivals
        )
        self._moons, moons = self._rows(
            _moon, limits.MOST_MOONS, "moon", replace(limits.EARTH_MOON, name=_NO_NAME), rules.moons
        )
        left, right = (
            scrolled(months, margins=(0, 0, 6, 0)),
            scrolled(festivals, moons, note(tr("days.moons_hint")), margins=(0, 0, 6, 0)),
        )
        left.setMinimumHeight(280)
        self.extra.addLayout(row((left, 2), (right, 3), spacing=18))

    def _take_shape(self) -> None:
        if shape := YEAR_SHAPES.get(self._shape.value()):
            named = (
                *self._months.values(),
                *self._first_months[len(self._months.values()) :],
                *[_Month(_NO_NAME, "", 1)] * len(shape.month_days),
            )
            self._months.fill(
                [month._replace(days=days) for month, days in zip(named, shape.month_days, strict=False)]
            )
            self._festivals.fill(shape.festivals)
            self._moons.fill([shape.moon])
            self._leap_every.setValue(shape.leap_every)
            self.edited.emit()

    def _action(self) -> ShapeCalendar:
        rules, months = self._year_rules, self._months.values()
        known = {say(each): each for each in rules.week}
        weekdays = (each.strip() for each in self._week.text().split(","))
        lengths = tuple(month.days for month in months)
        shape = replace(
            rules,
            months=tuple(month.usual for month in months),
            month_days=rules.month_days
            if lengths == tuple(each.days for each in self._first_months)
            else lengths,
            festivals=tuple(self._festivals.values()),
            week=tuple(known.get(each) or Text(each, each) for each in weekdays if each),
            leap_every=self._leap_every.value(),
            leap_month=self._leap_month.value(),
            era=_text(rules.era, self._era.text()),
            moons=tuple(self._moons.values()),
        )
        with QSignalBlocker(self._month):
            place = self._month.value() if self._month.values else self._place
            self._month.offer(enumerate(month.own or say(month.usual) for month in months), place)
        self._length.setText(tr("days.year_length", n=year_length(shape)) if months else "")
        names = tuple(month.own for month in months)
        return ShapeCalendar(
            self._year.value(),
            max(self._month.currentIndex(), 0),
            self._calendar.names if months == self._first_months else names,
            self._turn_day.value(),
            self._day.value(),
            self._hour.value(),
            None if shape == rules else shape,
        )


def shape_calendar(game: Game, parent: QWidget) -> None:
    _CalendarForm(game, parent)
