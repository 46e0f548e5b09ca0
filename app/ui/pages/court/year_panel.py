"""Beside the court and the war table: the year's progress, and the state's main numbers."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from app.text.words import say, tr
from app.ui.parts.breakdown import signed_button
from app.ui.parts.live import CourtPanel, Live, has_state
from app.ui.parts.offers import Offer, offer_button, rolling_offer
from app.ui.parts.year_posts import copy_year, private_messages
from app.ui.parts.years import end_year
from app.ui.widgets.basics import button, elided, label, note, tip
from app.ui.widgets.layouts import STRETCH, Item, column, frame, plate, row
from rules.campaign.month import EndSeason, EndYear
from rules.campaign.year import yearly_balance
from rules.core.calendar import date, now
from rules.core.systems import keeps_years, plays
from rules.court.movements import in_revolt
from rules.court.personal_time import players_time
from rules.court.purses import Purse
from rules.court.records import Crown, StateField
from rules.court.ruleset import band_of, scale_of
from rules.court.sheets import field_name, movements_of, open_orders
from rules.war.forces import wars_of

WATCHED: tuple[StateField, ...] = (
    "funds",
    "debt",
    "contentment",
    "change",
    "living",
    "prestige",
    "army",
    "navy",
)


class StateStrip(CourtPanel):
    def build(self) -> QLayout:
        game, crown = self.game, self.game.state.get(Crown, self.game.realm)
        pairs = []
        for field in WATCHED:
            value = getattr(crown, field)
            band = band_of(scale_of(game.state, field).bands, value)
            alarming = value < 0 or bool(band and band.warning)
            number = label(
                say(value) + " !" * alarming,
                f"heading {'bad' if alarming else 'accent'}",
                name=f"strip_{field}",
            )
            pairs.append(row(tip(elided(tr(f"brief.{field}"), "muted"), say(field_name(field))), number))
        balance = yearly_balance(game.state, Purse(game.realm))
        pairs.append(
            row(
                label(say(balance.label), "muted"),
                signed_button(game, balance, "medium", "strip_balance"),
                spacing=1,
            )
        )
        return column(frame(row(*pairs, STRETCH, spacing=18, margins=(14, 2, 8, 3)), "top_strip"))


class YearPanel(Live):
    def build(self) -> QLayout:
        return column(plate(*self._items(), spacing=4, margins=10, name="year_panel"))

    def _link(self, text: str, icon: str, page: str, tab: str) -> Item:
        return button(text, partial(self.game.go, page, tab=tab), icon, "flat left tight", f"go_{tab}")

    def _business(self) -> Iterator[Item]:
        state, realm = self.game.state, self.game.realm
        if plays(state, "court"):
            time = players_time(state, realm)
            text = tr("year.time_spent", spent=time.spent, whole=sum(time))
            yield self._link(
                text if any(time) else tr("year.no_players"), "timer-sand", "court", "characters"
            )
            if any(time):
                held = tr("year.time_held", promised=time.promised, free=time.free)
                yield row(25, (label(held, "muted small", wrap=True, name="time_held"), 1), spacing=0)
            yield self._link(
                tr("year.open_orders", n=len(open_orders(state, realm))), "feather", "court", "orders"
            )
            if any(in_revolt(state, each) and not each.risen for each in movements_of(state, realm)):
                yield self._link(tr("movement.revolt"), "fire", "court", "movements")
        if plays(state, "war") and (wars := wars_of(state, realm)):
            yield self._link(tr("year.wars", n=len(wars)), "sword-cross", "war_table", "campaign")

    def _items(self) -> Iterator[Item]:
        game, state = self.game, self.game.state
        yield label(say(date(state, now(state))), "heading", wrap=True)
        if has_state(game):
            yield from self._business()
        yield button(
            tr("posting.open_post"), self.opens(copy_year), "content-copy", "flat left tight", "copy_year"
        )
        if plays(state, "court"):
            messages = self.opens(private_messages)
            yield button(
                tr("posting.open_messages"), messages, "email-outline", "flat left tight", "messages"
            )
        by_months = game.why_not(EndYear()) is not None
        if plays(state, "morale") and not by_months:
            season, role = EndSeason(), "" if keeps_years(state) else "primary"
            yield row(
                *rolling_offer(game, season, "end_season", say(season.name()), "weather-partly-cloudy", role)
            )
        if by_months:
            yield note(tr("year.by_months"))
        if keeps_years(state):
            offer = Offer(
                "end_year", f"{say(EndYear.name())}…", "calendar-check", EndYear(), self.opens(end_year)
            )
            yield offer_button(game, offer, "" if by_months else "primary")
