"""Long orders, free talks, opposed actions, and orders given together."""

from fractions import Fraction

import pytest

from rules.campaign.people import SetStatus
from rules.campaign.players import Knowledge, players_view
from rules.campaign.telling import Tell
from rules.core.people import Person
from rules.court.batches import EnterOrders
from rules.court.characters import WriteCharacter
from rules.court.opposing import opposed_odds, rival_of
from rules.court.orders import DropOrder, GiveOrder, ResolveOrder, ResolveOrders
from rules.court.personal_time import players_time, time_account
from rules.court.records import Courtier, Order
from rules.court.secrets import readers
from tests.support.words import render


def test_an_order_keeps_its_paragraphs_whole_and_one_too_long_is_refused(court):
    anna, text = court.add(), ("Word " * 1999 + "end\n\n") * 2
    court.table.refused(court.now("action", anna, text=text + "!"), "too_long")
    court.table.do(court.now("action", anna, text=text[:-2] + "!!"), 11)
    court.table.reopen()
    assert len(court.last_order.plan.text) == 20_000 and court.last_order.plan.text.count("\n\n") == 1
    assert len(title := render(court.last_order.title)) < 320 and title.endswith("Word…")


def test_c2_a_talk_between_players_costs_nothing_whatever_time_was_entered(court):
    anna, boris = court.add(), court.add("Boris")
    court.table.do(GiveOrder(court.plan("travel", anna, 6)))
    court.table.do(court.now("talk", anna, 2, partner=boris))
    assert (court.last_order.plan.time, court.sheet(anna).time) == (0, 6)
    court.table.do(court.now("talk", boris, 1, text=""))
    assert (render(court.last_order.title), court.sheet(boris).time) == ("Boris — a talk", 5)


def test_spent_time_is_told_from_promised(court):
    anna, _, clerk = court.add(), court.add("Boris"), court.add("Clerk", npc=True)
    court.table.do(court.now("travel", anna, 1))
    court.table.do(EnterOrders((court.plan("action", anna, 2), court.plan("action", clerk, 5, patron=anna))))
    assert time_account(court.state, court.state.get(Person, anna)) == (1, 3, 2)
    assert players_time(court.state, court.id) == (1, 3, 8)


def test_orders_given_together_hold_each_others_time_and_the_financier(court):
    king, first, second = court.add_king(), court.add("A", npc=True), court.add("B", npc=True)
    court.table.do(GiveOrder(court.plan("action", king, 3)))
    errand = court.plan("action", first, 1, patron=king)
    court.table.refused(EnterOrders((errand, court.plan("action", king, 3))), "no_time", rule="C2")
    loans = tuple(court.plan("loan", each, patron=king, amount=2) for each in (first, second))
    court.table.refused(EnterOrders(loans), "financier_asked")


@pytest.fixture
def rivals(court):
    """Order 1 has +0, and order 2, which is secret, +2."""
    anna, boris = court.add(player="Kim"), court.add("Boris", player="Lee")
    court.table.do(GiveOrder(court.plan("action", anna, 2, text="Pass the tax")))
    court.table.do(GiveOrder(court.plan("action", boris, 3, text="Sink the tax", secret=True, opposes=1)))
    return court


@pytest.mark.parametrize("action", [ResolveOrder(1), ResolveOrders(1)])
@pytest.mark.parametrize(
    ("dice", "passed", "ending"),
    [
        ((4, 1), [True, False], "= 4 against 3. Prevails"),
        ((19, 18), [False, True], "= 19 against 20. Is outdone"),
        ((15, 13), [False, False], "= 15 against 15. A tie: nothing changes"),
    ],
)
def test_opposed_actions_are_rolled_together_and_the_higher_total_wins(rivals, action, dice, passed, ending):
    done = rivals.table.do(action, *dice)
    assert [order.result.passed for order in rivals.state.all(Order)] == passed
    assert [rivals.sheet(person).time for person in (1, 2)] == [4, 3]
    (line,) = Knowledge(rivals.state).lines(done.entries)
    assert render(line.message).endswith(ending) and "Sink" not in render(line.message)
    assert [order.plan.opposes for order in players_view(rivals.state).all(Order)] == [0]


def test_the_odds_of_an_opposed_action_are_exact(rivals):
    first, second = (order.plan for order in rivals.state.all(Order))
    assert opposed_odds(rivals.state, first, second) == (Fraction(153, 400), Fraction(18, 400))
    assert opposed_odds(rivals.state, second, first) == (Fraction(229, 400), Fraction(18, 400))


@pytest.mark.parametrize("how", ["withdrawn", "dead", "changed"])
def test_an_order_that_loses_its_rival_is_rolled_alone(rivals, how):
    alone = GiveOrder(rivals.plan("action", 2), order=2)
    rivals.table.do({"withdrawn": DropOrder(2), "dead": SetStatus(2, "dead"), "changed": alone}[how])
    assert rival_of(rivals.state, rivals.state.get(Order, 1)) is None
    rivals.table.do(GiveOrder(rivals.state.get(Order, 1).plan, order=1))
    rivals.table.do(ResolveOrder(1), 11)
    assert (rivals.state.get(Order, 1).result.passed, rivals.state.get(Order, 1).result.against) == (
        True,
        None,
    )


def test_an_action_has_one_rival_who_is_someone_else(rivals):
    cato = rivals.add("Cato")
    rivals.table.refused(GiveOrder(rivals.plan("action", cato, opposes=1)), "no_rival")
    rivals.table.do(GiveOrder(rivals.plan("action", cato)))
    rivals.table.refused(GiveOrder(rivals.plan("action", cato, opposes=3)), "no_rival")


def test_a_renamed_characters_orders_follow(court):
    anna, boris, clerk = court.add(), court.add("Boris"), court.add("Clerk", npc=True)
    court.table.do(court.now("help", anna, text="", movement=court.movement(name="Anna")), 15)
    court.table.do(GiveOrder(court.plan("talk", boris, text="Anna", partner=anna)))
    court.table.do(GiveOrder(court.plan("action", clerk, patron=anna)))
    before = [render(order.title) for order in court.state.all(Order)]
    court.table.do(WriteCharacter(court.id, "Nora", person=anna))
    assert [render(order.title) for order in court.state.all(Order)] == [
        title.replace("Anna", "Nora", 1) for title in before
    ]


def test_a_theft_is_secret_until_it_is_rolled(court):
    court.office(anna := court.add())
    court.table.do(GiveOrder(court.plan("theft", anna, 1, amount=2)))
    assert court.last_order.audience.secret
    court.table.refused(Tell("order", court.last_order.id), "secret_theft")


def test_the_gms_notes_are_for_nobody_else_and_a_script_that_knows_none_leaves_them(court):
    court.table.do(
        WriteCharacter(court.id, "Anna", "Kim", person_title="Duchess", biography="Born", notes="A spy")
    )
    court.table.do(WriteCharacter(court.id, "Anna", "Kim", person=1))
    ((_, kim),) = readers(court.state)
    own = Knowledge(court.state, kim).campaign.get(Courtier, 1)
    assert (own.title, own.biography, own.notes, court.sheet(1).notes) == ("Duchess", "Born", "", "A spy")
