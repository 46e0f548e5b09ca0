"""The action dialog: one form for every kind of order, with its odds as the GM types."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from app.text.people import people_options, tag_options
from app.text.words import named_options, percent, say, signed, tr, word_options
from app.ui.game import Game, Notice
from app.ui.parts.audiences import AudienceField
from app.ui.parts.breakdown import signed_button, tree
from app.ui.parts.forms import Form, modifier_spin
from app.ui.parts.rolls import roll_prompt
from app.ui.widgets.basics import checkbox, label, note
from app.ui.widgets.fields import spin
from app.ui.widgets.layouts import STRETCH, column, frame, row
from rules.core.actions import Outcome
from rules.core.journal import Secrecy
from rules.core.messages import msg
from rules.core.people import LARGEST_MODIFIER, Person
from rules.court import rolls
from rules.court.opposing import opposed_odds, possible_rivals
from rules.court.orders import GiveOrder
from rules.court.personal_time import is_free_talk
from rules.court.planning import time_promised
from rules.court.records import ESTATES, ORDER_KINDS, Movement, Order, OrderKind, Plan
from rules.court.rolls import AGITATION, ON_MOVEMENT
from rules.court.ruleset import ANSWERS, STANDINGS, Standing
from rules.court.sheets import field_name, movements_of, sheet_of


def _show_newest(game: Game) -> None:
    game.go(game.view.page, year=0, order=game.state.all(Order)[-1].id, order_player=0, order_search="")


def rival_odds(game: Game, plan: Plan, rival: Order) -> QLayout:
    own, theirs = (rolls.roll_of(game.state, each) for each in (plan, rival.plan))
    assert own.bonus and theirs.bonus
    wins, ties = opposed_odds(game.state, plan, rival.plan)
    formula = row(
        label(f"d{own.sides}", "strong"),
        signed_button(game, own.bonus, name="roll_bonus"),
        label(f" {tr('roll.against')} ", "muted"),
        label(f"d{theirs.sides}", "strong"),
        signed_button(game, theirs.bonus, name="rival_bonus"),
        STRETCH,
        spacing=2,
    )
    odds = tr("orders.opposed_odds", wins=percent(wins), ties=percent(ties))
    return column(formula, label(odds, "strong", wrap=True, name="odds"), spacing=4)


class OrderForm(Form):
    def __init__(self, game: Game, parent: QWidget, plan: Plan, order: int, now: bool) -> None:
        super().__init__(
            game, parent, tr("orders.form"), about=order or (plan.kind, plan.person, plan.movement)
        )
        self.setMinimumWidth(1010)
        self.extra_beside(330)
        state, realm = game.state, game.realm
        self._order = order
        movements = named_options(movements_of(state, realm))
        if plan.movement and plan.movement not in dict(movements):
            movements.append((plan.movement, tr("orders.dissolved")))
        kinds = [
            (kind, tr(f"order_kind.{kind}")) for kind in ORDER_KINDS if movements or kind not in ON_MOVEMENT
        ]
        self._kind = self.pick(tr("orders.kind"), "kind", kinds, plan.kind)
        self._person = self.pick(tr("orders.who"), "person", people_options(state, realm), plan.person)
        self._patron = self.pick(
            tr("orders.patron"), "patron", people_options(state, realm, tr("orders.own_will")), plan.patron
        )
        everyone = [(each.id, say(each.name)) for each in state.all(Person) if each.status == "active"]
        self._partner = self.pick(
            tr("orders.partner"), "partner", [(0, tr("orders.no_partner")), *everyone], plan.partner
        )
        self._movement = self.pick(tr("orders.movement"), "movement", movements or [(0, "")], plan.movement)
        self._name = self.text(tr("dialog.title"), "name", plan.name)
        self._estate = self.pick(
            tr("movement.estate"), "estate", word_options("estate.", ESTATES), plan.estate
        )
        self._text = self.prose(tr("orders.what"), "text", plan.text)
        self._text.setMinimumHeight(90)
        self._text.setMaximumHeight(150)
        purses = [(True, tr("money.for_state")), (False, tr("money.for_self"))]
        self._for_state = self.pick(tr("money.borrower"), "for_state", purses, plan.for_state)
        self._amount = self.number(tr("money.amount"), "amount", plan.amount, 0)
        self._time = spin(plan.time, 0, LARGEST_MODIFIER, "time")
        self._comfortable = spin(plan.comfortable, 0, LARGEST_MODIFIER, "comfortable")
        self._left = label("", "muted small")
        self._comfort_title = label(tr("orders.comfortable"))
        self.add(tr("orders.time"), row(self._time, (self._left, 1), self._comfort_title, self._comfortable))
        self._difficulty = modifier_spin(plan.difficulty, "difficulty")
        self._hardness = frame(row(self._difficulty, (note(tr("orders.difficulty_hint")), 1)))
        self.add(tr("part.difficulty"), self._hardness)
        self._tag = self.pick(tr("orders.tag"), "tag", tag_options(state), plan.tag)
        self._traits: dict[str, QCheckBox] = {}
        self._trait_grid = QGridLayout()
        self._trait_grid.setContentsMargins(0, 0, 0, 0)
        self._trait_row = frame(self._trait_grid)
        self.add(tr("character.traits"), self._trait_row)
        self._standing = self.pick(tr("orders.standing"), "standing", self._standings(), plan.standing)
        rivals = [(each.id, say(each.title)) for each in possible_rivals(state, realm, order)]
        self._rival = self.pick(
            tr("orders.opposes"), "opposes", [(0, tr("orders.unopposed")), *rivals], plan.opposes
        )
        self._audience = AudienceField(self, Secrecy(plan.secret, plan.told), ())
        self._now = checkbox(tr("orders.now"), now, name="now")
        self._typed = checkbox(tr("roll.type_once"), game.preferences.typed_dice, name="typed")
        self.fields.addRow(row(self._now, self._typed, STRETCH, spacing=14))
        self.watch(self._time, self._comfortable, self._difficulty, self._now, self._typed)
        self._seen = (plan.kind, plan.person, plan.tag)
        self._offer_traits(plan.traits)
        (self._name if plan.kind == "found" else self._text).setFocus()
        self.run(self._action, None if order else partial(_show_newest, game), self._odds)

    def _standings(self) -> list[tuple[Standing | None, str]]:
        state, person = self.game.state, self._person.value()
        named = (
            (each, f"{say(field_name(each))} {signed(rolls.standing_bonus(state, person, each))}")
            for each in STANDINGS
        )
        return [(None, tr("orders.no_standing")), *named]

    def _offer_traits(self, ticked: tuple[str, ...]) -> None:
        for box in self._traits.values():
            box.hide()
            box.deleteLater()
        self._traits = {}
        for index, trait in enumerate(sheet_of(self.game.state, self._person.value()).traits):
            name = trait.name if len(trait.name) < 26 else f"{trait.name[:24]}…"
            self._traits[trait.name] = checkbox(
                f"{name} {signed(trait.modifier)}", trait.name in ticked, name=f"trait_{index}"
            )
            self._trait_grid.addWidget(self._traits[trait.name], *divmod(index, 2))
        self.watch(*self._traits.values())

    def _follow(self) -> None:
        """A new kind brings its usual terms; a new person or kind of action, the traits that match."""
        state, kind, person = self.game.state, self._kind.value(), self._person.value()
        self.blockSignals(True)
        if kind != self._seen[0]:
            comfortable, tag = rolls.usual_terms(state, kind)
            self._comfortable.setValue(comfortable)
            self._time.setValue(comfortable)
            self._tag.setCurrentIndex(self._tag.values.index(tag) if tag in self._tag.values else 0)
        if person != self._seen[1]:
            self._standing.offer(self._standings(), self._standing.value())
        if (person, self._tag.value()) != self._seen[1:]:
            self._offer_traits(rolls.proposed_traits(state, person, self._tag.value()))
        self.blockSignals(False)
        self._seen = (kind, person, self._tag.value())

    def _plan(self) -> Plan:
        is_npc = self.game.state.get(Person, self._person.value()).npc
        return Plan(
            self._kind.value(),
            self._person.value(),
            self._time.value(),
            self._text.toPlainText(),
            self._audience.secret,
            self._patron.value() if is_npc else 0,
            self._difficulty.value(),
            self._comfortable.value(),
            self._tag.value(),
            tuple(name for name, box in self._traits.items() if box.isChecked()),
            self._standing.value(),
            self._partner.value(),
            self._amount.value(),
            self._for_state.value(),
            self._movement.value(),
            self._name.text(),
            self._estate.value(),
            self._audience.told,
            self._rival.value() if self._kind.value() == "action" else 0,
        )

    def _action(self) -> GiveOrder:
        self._follow()
        state, plan = self.game.state, self._plan()
        kind, person, rolled = plan.kind, state.get(Person, plan.person), rolls.is_rolled(state, plan)
        for field, shown in (
            (self._patron, person.npc),
            (self._partner, kind == "talk"),
            (self._movement, kind in ON_MOVEMENT),
            (self._name, kind == "found"),
            (self._estate, kind == "found"),
            (self._for_state, kind == "loan"),
            (self._amount, kind in ("loan", "theft", *AGITATION)),
            (self._hardness, rolled),
            (self._tag, rolled),
            (self._trait_row, rolled and bool(self._traits)),
            (self._standing, rolled),
            (self._rival, kind == "action" and len(self._rival.values) > 1),
        ):
            self.fields.setRowVisible(field, shown)
        for widget in (self._comfort_title, self._comfortable):
            widget.setVisible(rolled and kind != "theft")
        is_free = is_free_talk(state, plan)
        self._time.setEnabled(not (rolls.by_financier(plan) or is_free))
        self._time.setVisible(not is_free)
        self._comfortable.setEnabled(kind in ("action", *ANSWERS, *rolls.AGITATION))
        self._comfortable.setMinimum(kind in rolls.AGITATION)
        movement = state.find(Movement, plan.movement) if kind in ON_MOVEMENT else None
        self._audience.require_secret(kind == "theft" or bool(movement and movement.secret))
        self._typed.setVisible(rolled and self._now.isChecked())
        self._text.setPlaceholderText(
            tr({"action": "orders.what_hint", "found": "movement.demands"}.get(kind, "dialog.optional"))
        )
        free = sheet_of(state, person.id).time - time_promised(state, person, self._order)
        self._left.setText(tr("orders.free_talk") if is_free else tr("orders.free_time", n=free))
        self.typed = self._typed.isChecked()
        return GiveOrder(plan, self._now.isChecked(), self._order)

    def _odds(self, _: Outcome) -> QLayout:
        state, plan = self.game.state, self._plan()
        about = note(
            tr(
                f"order_hint.{'financier' if rolls.by_financier(plan) else plan.kind}",
                **rolls.stakes_of(state, plan),
            )
        )
        if not rolls.is_rolled(state, plan):
            return column(about, STRETCH)
        roll = rolls.roll_of(state, plan)
        lines = tree(roll.bonus, 0) if roll.bonus and roll.bonus.parts else None
        rival = state.find(Order, plan.opposes)
        odds = rival_odds(self.game, plan, rival) if rival else roll_prompt(self.game, roll, titled=False)
        return column(about, frame(column(odds, lines, margins=8), "current"), STRETCH)


def give_order(
    game: Game,
    parent: QWidget,
    kind: OrderKind = "action",
    *,
    person: int = 0,
    movement: int = 0,
    amount: int = 0,
    time: int = 0,
    for_state: bool = True,
) -> None:
    """A plain action joins the year's orders; any other kind starts ticked to be resolved at once."""
    people = people_options(game.state, game.realm)
    if not people:
        game.tell(Notice(remark=msg("character.none_hint")))
        return
    person = person if person in dict(people) else people[0][0]
    comfortable, tag = rolls.usual_terms(game.state, kind)
    traits = rolls.proposed_traits(game.state, person, tag)
    plan = Plan(
        kind,
        person,
        time or comfortable,
        comfortable=comfortable,
        tag=tag,
        traits=traits,
        movement=movement,
        amount=amount,
        for_state=for_state,
    )
    OrderForm(game, parent, plan, 0, now=kind != "action")


def edit_order(game: Game, parent: QWidget, order: Order) -> None:
    OrderForm(game, parent, order.plan, order.id, now=False)
