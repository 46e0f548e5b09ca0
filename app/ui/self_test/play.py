"""The steps that play the demo."""

from PySide6.QtWidgets import QLabel, QLineEdit

from app.ui.self_test.seat import Seat, expect
from rules.core.calendar import now
from rules.court.records import Order
from rules.war.records import Clash

MOST_CLICKS = 30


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
