"""The steps that play the demo."""

from PySide6.QtWidgets import QLabel, QLineEdit, QSpinBox, QWidget

from app.ui.forecast.page import FEWEST_FUTURES, ForecastPage
from app.ui.self_test.seat import Seat, expect
from app.ui.words import say
from rules.core.calendar import now
from rules.court.records import Order
from rules.house.rule_set import rule_set_of
from rules.war.records import Clash

MOST_CLICKS = 30
_BASE_DC = "kingdom.sheet.base_dc"


def month(seat: Seat) -> None:
    before = now(seat.state)
    for _ in range(MOST_CLICKS):
        if now(seat.state) == before:
            seat.click("next")
            seat.decide()
    expect(now(seat.state) == before + 1, "the month has not ended")


def court(seat: Seat) -> None:
    before = len(seat.state.all(Order))
    seat.go("court", "orders")
    seat.click("give_order")
    seat.find(QLineEdit, "text").setText("A ball")
    seat.click("ok")
    expect(len(seat.state.all(Order)) == before + 1, "the order was not given")
    seat.click(f"resolve_{seat.state.all(Order)[-1].id}")
    expect(seat.state.all(Order)[-1].result, "the order has no result")


def war(seat: Seat) -> None:
    def is_over() -> bool:
        return seat.state.all(Clash)[-1].stage == "done"

    expect(not is_over(), "the demo has no campaign to fight")
    seat.go("war_table", "campaign")
    for _ in range(MOST_CLICKS):
        if not is_over():
            seat.click("fight_on")
            seat.decide()
    expect(is_over(), "the campaign has not ended")


def morale(seat: Seat) -> None:
    seat.go("war_table", "generals")
    seat.click("quick_check")
    expect(seat.find(QLabel, "held").text(), "the check has no verdict")


def forecast(seat: Seat) -> None:
    """It is played in other processes, which a build starts in a way of its own."""
    before = seat.state
    seat.go("kingdom", "forecast")
    page = seat.find(ForecastPage)
    seat.find(QSpinBox, "futures").setValue(FEWEST_FUTURES)
    seat.click("run_forecast")
    seat.wait(lambda: page.run and page.run.over, "the forecast has not finished")
    failure = page.run.failure if page.run else None
    expect(not failure, say(failure or ""))
    expect(
        page.bands.isVisible() and seat.state is before, "the forecast has no bands, or changed the campaign"
    )


def timeline(seat: Seat) -> None:
    seat.command("earlier")
    seat.wait(lambda: seat.game.past, "the past is not shown")
    expect(seat.state != seat.game.session.campaign, "the past is the present")
    seat.command("timeline")
    expect(not seat.game.past, "the present has not come back")


def house_rule(seat: Seat) -> None:
    def base_dc() -> int:
        return rule_set_of(seat.state).kingdom.sheet.base_dc

    wanted = base_dc() + 1
    seat.command("house_rules")
    seat.find(QLineEdit, "search").setText("Control DC")
    seat.wait(lambda: seat.shown(QWidget, _BASE_DC), "the editor has not found the figure")
    for field in seat.find(QWidget, _BASE_DC).findChildren(QSpinBox):
        field.setValue(wanted)
    seat.settle()
    seat.click("ok")  # to the review
    seat.click("ok")
    expect(base_dc() == wanted, "the house rule has not been applied")
