"""No secret reaches a public copy, or another player's."""

from itertools import product

import pytest

from app.formats import forum
from app.formats.markup import MARKUPS
from rules.campaign.players import Knowledge
from rules.core.people import Person
from rules.court.money import Pay, Repay, WriteBudgetLine
from rules.court.orders import AttachConsequences, GiveOrder
from rules.court.purses import Purse
from rules.court.records import Movement, Shift
from rules.court.secrets import Reader, readers
from rules.court.shifts import MakeChanges
from tests.support.court import YEARLY, Court, newest
from tests.support.words import render


def everything(court, reader, markup="plain", language="en"):
    """All that can be copied for a reader."""
    knowledge = Knowledge(court.state, reader)
    state = knowledge.campaign
    sections = [
        *forum.news("The year", knowledge.lines(court.table.journal())),
        *forum.state_sheet(state, reader, court.id),
        *(
            section
            for person in state.all(Person)
            for section in forum.character_sheet(state, reader, person.id)
        ),
    ]
    return forum.render(sections, markup, lambda phrase: render(phrase, language))


def open_court(new_table):
    court = Court(new_table(systems=YEARLY), funds=20)
    people = [
        court.add(name, player=player, funds=9)
        for name, player in (("Anna", "Kim"), ("Boris", "Lee"), ("Clara", "Max"))
    ]
    court.office(people[0])
    court.table.do(court.now("action", people[1], text="A public ball"), 15)
    return court, people


def scheme(court, anna, clara):
    table, clerk = court.table, court.add("Clerk", npc=True)
    table.do(court.now("theft", anna, 1, amount=7, text="SECRET-theft"), 20)
    table.do(court.now("action", clerk, 1, patron=anna, secret=True, text="SECRET-errand"), 1)
    table.do(
        AttachConsequences(
            court.last_order.id, True, (Shift("state", court.id, "funds", -30),), "SECRET-words"
        )
    )
    table.do(court.now("found", anna, 0, amount=1, secret=True, name="SECRET-cabal", text="SECRET-demands"))
    table.do(court.now("help", anna, 0, amount=1, movement=newest(table, Movement).id))
    table.do(court.now("loan", anna, 1, amount=11, secret=True, text="SECRET-loan"), 20)
    table.do(court.now("action", anna, 1, text="SECRET-afterwards"), 20)
    table.do(AttachConsequences(court.last_order.id, True))
    table.do(Pay(Purse(court.id, anna), Purse(court.id, clara), 2, "SECRET-bribe", secret=True))
    table.do(WriteBudgetLine(Purse(court.id, anna), "SECRET-pension", 3))
    table.do(GiveOrder(court.plan("action", anna, 1, text="SECRET-plan")))
    table.do(MakeChanges((Shift("state", court.id, "funds", -1),), "GM-ONLY", secret=True))


def test_a_year_of_secrets_leaves_other_readers_copies_exactly_as_without_them(new_table):
    (honest, _), (court, (anna, _, clara)) = open_court(new_table), open_court(new_table)
    honest.add("Clerk", npc=True)
    scheme(court, anna, clara)
    for each in (honest, court):
        each.end_year()
    players = dict(readers(court.state))
    assert (court.crown.funds, honest.crown.funds) == (-9, 20)
    for reader, markup, language in product((Reader(), players["Lee"]), MARKUPS, ("en", "ru")):
        assert everything(court, reader, markup, language) == everything(honest, reader, markup, language)
    assert "A public ball" in everything(court, Reader())
    assert [word for word in everything(court, players["Max"]).split() if "SECRET" in word] == [
        "(SECRET-bribe))"
    ] * 2
    own = everything(court, players["Kim"])
    for secret in (
        "theft",
        "errand",
        "words",
        "cabal",
        "demands",
        "loan",
        "afterwards",
        "bribe",
        "pension",
        "plan",
    ):
        assert f"SECRET-{secret}" in own
    assert "GM-ONLY" not in own


def test_a_secret_movement_is_not_named_by_anothers_order_or_by_publishing_its_founding(new_table):
    court, (anna, boris, _) = open_court(new_table)
    table = court.table
    table.do(court.now("found", anna, 0, amount=1, secret=True, name="CABAL"))
    table.refused(AttachConsequences(court.last_order.id, False), "secret_movement")
    for secret in (False, True):
        table.do(court.now("action", boris, 1, text="A hunt", secret=secret), 15)
        boost = Shift("movement", newest(table, Movement).id, "strength", 5)
        table.do(AttachConsequences(court.last_order.id, secret, (boost,)))
    copies = {name: everything(court, reader) for name, reader in readers(court.state)}
    assert "CABAL" not in copies["Lee"] and copies["Kim"].count("CABAL: Strength\u00a0+5") == 2


def test_repaying_a_secret_loan_does_not_give_it_away(new_table):
    court, (anna, _, _) = open_court(new_table)
    court.table.do(MakeChanges((Shift("state", court.id, "debt", 10),)))
    court.table.do(court.now("loan", anna, 1, amount=6, secret=True), 20)
    court.table.do(Repay(Purse(court.id), 16))
    assert (court.crown.funds, court.crown.debt) == Reader().books(court.state, court.id) == (10, 0)


def test_a_failed_theft_is_public_and_so_is_what_the_gm_reveals(new_table):
    court, (anna, _, _) = open_court(new_table)
    court.table.do(court.now("theft", anna, 1, amount=7), 20)
    stolen = court.last_order.id
    court.table.do(court.now("theft", anna, 1, amount=2), 1)
    public = everything(court, Reader())
    assert "caught" in public and "State funds: 20" in public and "embezzling 7" not in public
    court.table.do(AttachConsequences(stolen, secret=False))
    public = everything(court, Reader())
    assert "State funds: 13" in public and "embezzling 7" in public


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("plain", "[b]*A*\n• 1. [url=x]_y_ <i> # z"),
        ("markdown", "### \\[b\\]\\*A\\*\n\n- 1\\. \\[url=x\\]\\_y\\_ \\<i\\> \\# z"),
        ("bbcode", "[b][\u200bb]*A*[/b]\n[list]\n[*]1. [\u200burl=x]_y_ <i> # z\n[/list]"),
    ],
)
def test_a_users_text_stays_text(markup, expected):
    assert forum.render([forum.Section("[b]*A*", ["1. [url=x]_y_ <i>\n# z"])], markup, render) == expected
