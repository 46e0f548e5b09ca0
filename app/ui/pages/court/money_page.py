"""C15 to C18: one purse at a time, with its ledger and the odds of a loan."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.people import people_options
from app.text.words import percent, say, signed, tr
from app.ui.pages.court import money_forms
from app.ui.pages.court.order_form import give_order
from app.ui.parts.audiences import cause_of, tell_button
from app.ui.parts.breakdown import signed_button
from app.ui.parts.live import CourtPanel
from app.ui.widgets.basics import button, elided, icon_button, label, note
from app.ui.widgets.fields import picker
from app.ui.widgets.heat_map import heat_map
from app.ui.widgets.layouts import STRETCH, Cell, card, grid, plate, row, rule, two_piles
from rules.campaign.dealings import Exchange, SetExchangeRate
from rules.campaign.year import yearly_balance
from rules.core.joins import JoinRules
from rules.court import rolls
from rules.court.purses import Purse, contents, funds_name, ledger
from rules.court.records import Plan
from rules.court.ruleset import figures
from rules.court.secrets import TABLE
from rules.court.sheets import king_of

AMOUNTS = (5, 10, 20, 30, 50)
LEDGER_PAGE = 30


class MoneyPage(CourtPanel):
    _lines_shown = LEDGER_PAGE

    def _look_at(self, name: str, value: int) -> None:
        self._lines_shown = LEDGER_PAGE
        self.remember(name, value)

    def build(self) -> QLayout:
        game = self.game
        options = money_forms.purse_options(game)
        field = picker(
            options,
            Purse(game.realm, game.place("purse")),
            lambda purse: self._look_at("purse", purse.person),
            "purse",
            tr("character.purse"),
        )
        purse = field.value()
        left = self._purse(field, purse), self._loan(purse), money_forms.budget_card(game, self, purse)
        return two_piles(left, [self._ledger(purse)])

    def _purse(self, field: QWidget, purse: Purse) -> QFrame:
        game, sheet = self.game, contents(self.game.state, purse)
        balance = yearly_balance(game.state, purse)
        numbers = row(
            label(say(funds_name(purse)), "muted"),
            label(say(sheet.funds), "title", name="value_funds"),
            12,
            label(tr("field.debt"), "muted"),
            label(say(sheet.debt), "title", name="value_debt"),
            STRETCH,
        )
        yearly = row(
            label(say(balance.label), "muted"), signed_button(game, balance, "medium", "balance"), STRETCH
        )
        steal = self.opens(give_order, "theft", person=purse.person, amount=1)
        controls = row(
            button(tr("money.pay"), self.opens(money_forms.pay, purse), name="pay"),
            button(tr("money.repay"), self.opens(money_forms.repay, purse), name="repay"),
            button(tr("money.steal"), steal, name="steal"),
            STRETCH,
            *self._exchange(purse),
        )
        return plate(field, numbers, yearly, controls, margins=12)

    def _exchange(self, purse: Purse) -> Iterator[QWidget]:
        game = self.game
        if game.kingdom and not purse.person:
            if game.state.get(JoinRules).points_a_fund:
                yield icon_button(
                    "swap-horizontal", say(Exchange.name()), self.opens(money_forms.exchange), "exchange"
                )
            yield icon_button(
                "scale-balance", say(SetExchangeRate.name()), self.opens(money_forms.set_rate), "rate"
            )

    def _loan(self, purse: Purse) -> QFrame:
        game, state = self.game, self.game.state
        people = [
            each for each in people_options(state, game.realm) if each[0] == purse.person or not purse.person
        ]
        if not people:
            return card(tr("money.loan"), note(tr("character.none_hint")))
        king = king_of(state, game.realm)
        asker = picker(
            people,
            game.place("borrower") or (king.id if king else 0),
            partial(self._look_at, "borrower"),
            "borrower",
            tr("orders.who"),
        )
        person, times = asker.value(), range(1, figures(state).actions.time + 1)
        traits = rolls.proposed_traits(state, person, rolls.usual_terms(state, "loan")[1])
        cells = {}
        for line, amount in enumerate(AMOUNTS):
            for index, time in enumerate(times):
                odds = rolls.roll_of(
                    state,
                    Plan("loan", person, time, traits=traits, amount=amount, for_state=not purse.person),
                ).odds
                cells[line, index] = percent(odds), odds
        table = heat_map(
            ([say(each) for each in AMOUNTS], [say(each) for each in times]),
            cells,
            "good",
            (0, min(1, len(times) - 1)),
            tr("money.loan_odds"),
        )

        def borrow() -> None:
            amount, time = AMOUNTS[table.chosen[0]], times[table.chosen[1]]
            give_order(
                game, self, "loan", person=person, amount=amount, time=time, for_state=not purse.person
            )

        ask = button(tr("money.borrow"), borrow, "bank-outline", "primary", "borrow")
        return card(tr("money.loan"), row((asker, 1), ask), note(tr("money.loan_odds")), table)

    def _show_more(self) -> None:
        self._lines_shown *= 2
        self.refresh()

    def _ledger(self, purse: Purse) -> QFrame:
        state = self.game.state
        lines, sheet = ledger(state, purse), contents(state, purse)
        year, funds, debt = (
            label(tr(key), "caption") for key in ("calendar.year", "field.funds", "field.debt")
        )
        totals = (label(text, "strong") for text in (tr("money.total"), say(sheet.funds), say(sheet.debt)))
        rows: list[Sequence[Cell] | QWidget] = [(year, None, funds, debt), (None, *totals), rule()]
        for line in lines[: -self._lines_shown - 1 : -1]:
            hidden = None
            if not TABLE.knows(state, line.secrecy):
                hidden = tell_button(
                    self.game, self, cause_of(state, line.secrecy) or line, f"line_{line.id}"
                )
            sums = (
                label(signed(value) if value else "", name=f"ledger_{at}")
                for at, value in ((2, line.funds), (3, line.debt))
            )
            rows.append((label(str(line.year), "muted"), row(hidden, (elided(say(line.label)), 1)), *sums))
        more = (
            button(tr("money.earlier"), self._show_more, role="flat", name="earlier")
            if len(lines) > self._lines_shown
            else None
        )
        return card(tr("money.ledger"), grid(rows, (0, 1), (10, 2), right=(0, 2, 3)), more)
