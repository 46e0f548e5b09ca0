"""Paying, repaying, exchanging and budget lines."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.text.people import people_options
from app.text.words import signed, tr
from app.ui.game import Game
from app.ui.parts.audiences import AudienceField
from app.ui.parts.forms import Form
from app.ui.parts.offers import editable
from app.ui.widgets.basics import elided, icon_button, label
from app.ui.widgets.layouts import Item, card, row
from rules.campaign.dealings import Exchange, SetExchangeRate
from rules.core.joins import JoinRules
from rules.court.money import DropBudgetLine, Pay, Repay, WriteBudgetLine, budget_lines
from rules.court.purses import Purse, contents, purse_name
from rules.court.records import BudgetLine, Crown
from rules.house.shapes import LARGEST_FIGURE


def purse_options(game: Game, abroad: bool = False) -> list[tuple[Purse, str]]:
    state = game.state
    realms = [
        game.realm,
        *(crown.realm for crown in state.all(Crown) if abroad and crown.realm != game.realm),
    ]
    options = []
    for realm in realms:
        options.append((Purse(realm), tr("money.treasury_of", name=purse_name(state, Purse(realm)))))
        options += [(Purse(realm, person), name) for person, name in people_options(state, realm)]
    return options


def pay(game: Game, parent: QWidget, payer: Purse) -> None:
    intro = tr("money.holds", name=purse_name(game.state, payer), funds=contents(game.state, payer).funds)
    form = Form(game, parent, Pay, intro, about=payer)
    payees: list[tuple[Purse | None, str]] = [(None, tr("money.spend"))]
    payee = form.pick(
        tr("money.payee"),
        "payee",
        payees + [each for each in purse_options(game, abroad=True) if each[0] != payer],
    )
    amount = form.number(tr("money.amount"), "amount", 0, 0)
    words = form.text(tr("money.what_for"), "words", hint=tr("dialog.optional"))
    audience = AudienceField(form, insiders=())
    form.run(lambda: Pay(payer, payee.value(), amount.value(), words.text(), audience.secret, audience.told))


def repay(game: Game, parent: QWidget, purse: Purse) -> None:
    sheet = contents(game.state, purse)
    form = Form(
        game,
        parent,
        Repay,
        tr("money.owes", name=purse_name(game.state, purse), debt=sheet.debt, funds=sheet.funds),
    )
    amount = form.number(tr("money.amount"), "amount", 0, 0)
    form.run(lambda: Repay(purse, amount.value()))


def set_rate(game: Game, parent: QWidget) -> None:
    form = Form(game, parent, SetExchangeRate, tr("money.rate_intro"))
    rate = form.number(tr("money.rate"), "rate", game.state.get(JoinRules).points_a_fund, 0, LARGEST_FIGURE)
    form.run(lambda: SetExchangeRate(rate.value()))


def exchange(game: Game, parent: QWidget) -> None:
    form = Form(
        game, parent, Exchange, tr("money.exchange_intro", points=game.state.get(JoinRules).points_a_fund)
    )
    way = form.pick(tr("money.way"), "way", [(1, tr("money.into_points")), (-1, tr("money.into_funds"))])
    funds = form.number(tr("field.funds"), "funds", 0, 0)
    form.run(lambda: Exchange(game.realm, way.value() * funds.value()))


def write_line(game: Game, parent: QWidget, purse: Purse, line: BudgetLine | None = None) -> None:
    form = Form(game, parent, WriteBudgetLine, tr("money.line_intro"), about=line.id if line else purse)
    name = form.name(line.name if line else "")
    signs = [(1, tr("ledger.income")), (-1, tr("ledger.spending"))]
    sign = form.pick(tr("hex.feature_kind"), "sign", signs, -1 if line and line.amount < 0 else 1)
    amount = form.number(tr("money.a_year"), "amount", abs(line.amount) if line else 1, 0)
    form.run(
        lambda: WriteBudgetLine(purse, name.text(), sign.value() * amount.value(), line.id if line else 0)
    )


def budget_card(game: Game, parent: QWidget, purse: Purse) -> QFrame:
    lines: list[Item] = [
        editable(
            game,
            row((elided(line.name), 1), label(signed(line.amount), "strong"), 4),
            partial(write_line, game, parent, purse, line),
            DropBudgetLine(line.id),
            f"line_{line.id}",
        )
        for line in budget_lines(game.state, purse)
    ]
    add = icon_button("plus", tr("dialog.add"), partial(write_line, game, parent, purse), "add_line")
    return card(tr("money.budget"), *lines, empty=tr("money.no_lines"), corner=add, spacing=1)
