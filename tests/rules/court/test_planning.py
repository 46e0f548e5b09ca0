"""What is kept of an order's words."""

from rules.court.orders import GiveOrder
from rules.court.records import Order, Plan
from tests.support.court import Court


def test_an_order_keeps_no_letter_that_cannot_be_saved(new_table):
    table = new_table(systems=("court",))
    king = Court(table).add_king()
    table.override(GiveOrder(Plan("action", king, 1, "Hunt", tag="war\ud800", traits=("Bold\0",))))
    (order,) = table.state.all(Order)
    assert (order.plan.tag, order.plan.traits) == ("war", ("Bold",))
