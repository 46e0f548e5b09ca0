"""C20 to C22: the board of movements."""

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import tr, word_options
from app.ui.game import Game
from app.ui.pages.court.gauges import gauge
from app.ui.pages.court.order_form import give_order
from app.ui.parts.audiences import AudienceField, tell_button
from app.ui.parts.forms import Form
from app.ui.parts.live import CourtPanel
from app.ui.parts.offers import editable
from app.ui.parts.realm_forms import spare_colour
from app.ui.parts.shift_editor import ShiftEditor
from app.ui.widgets.basics import button, elided, glyph, label, note
from app.ui.widgets.layouts import STRETCH, across, column, fact, frame, row, sentence, whole_page
from rules.court.movements import (
    STRONGEST_DRIFT,
    EndMovement,
    RaiseRebels,
    WriteMovement,
    in_revolt,
    turmoil_cost,
)
from rules.court.records import ESTATES, Movement, OrderKind
from rules.court.ruleset import ANSWERS, band_of, figures
from rules.court.sheets import king_of, movements_of
from rules.court.states import limits_of

_ICONS = {"aristocracy": "shield-crown-outline", "commons": "account-group", "court": "pillar"}


def write_movement(game: Game, parent: QWidget, movement: Movement | None = None) -> None:
    rules = figures(game.state).movements
    old = movement or Movement(0, game.realm, "", "commons", "", rules.strength.start, rules.drift)
    form = Form(game, parent, WriteMovement, tr("movement.intro"))
    name = form.name(old.name)
    estate = form.pick(tr("movement.estate"), "estate", word_options("estate.", ESTATES), old.estate)
    demands = form.prose(tr("movement.demands"), "demands", old.demands)
    demands.setFixedHeight(70)
    strength = form.number(
        tr("field.strength"), "strength", old.strength, 1, limits_of(game.state, "strength")[1]
    )
    drift = form.number(tr("movement.drift"), "drift", old.drift, -STRONGEST_DRIFT, STRONGEST_DRIFT)
    audience = AudienceField(form, old.audience, old.insiders)

    def action() -> WriteMovement:
        text = demands.toPlainText() if demands.document().isModified() else old.demands
        return WriteMovement(
            old.realm,
            name.text(),
            estate.value(),
            text,
            strength.value(),
            drift.value(),
            audience.secret,
            old.id,
            audience.told,
        )

    form.run(action)


def raise_rebels(game: Game, parent: QWidget, movement: Movement) -> None:
    form = Form(game, parent, RaiseRebels, tr("movement.rebels_intro"))
    form.setMinimumWidth(600)
    name = form.name(movement.name)
    army = form.number(tr("field.army"), "army", 0, 0)
    costs = ShiftEditor(form, turmoil_cost(game.state, movement.realm))
    form.run(
        lambda: RaiseRebels(movement.id, name.text(), army.value(), spare_colour(game.state), costs.shifts())
    )


class MovementsPage(CourtPanel):
    def build(self) -> QLayout:
        game = self.game
        cards = list(map(self._card, movements_of(game.state, game.realm)))
        offers = row(
            button(tr("movement.arises"), self.opens(write_movement), "plus", "primary", "add_movement"),
            button(
                tr("movement.founded_by"),
                self.opens(give_order, "found"),
                "account-voice",
                name="found_movement",
            ),
            STRETCH,
        )
        return whole_page(
            offers, across(2, cards, (10, 10)) if cards else label(tr("movement.intro"), "muted", wrap=True)
        )

    def _order(self, movement: Movement, kind: OrderKind) -> QWidget:
        king = king_of(self.game.state, movement.realm) if kind in ANSWERS else None
        opens = self.opens(give_order, kind, person=king.id if king else 0, movement=movement.id)
        return button(tr(f"movement.{kind}"), opens, role="tight", name=f"{kind}_{movement.id}")

    def _card(self, movement: Movement) -> QFrame:
        game, state = self.game, self.game.state
        trend = band_of(figures(state).movements.trends, movement.drift)
        about = [
            tr(f"estate.{movement.estate}"),
            tr("movement.trend", trend=trend.name if trend else "", drift=movement.drift),
        ]
        title = row(
            glyph(_ICONS[movement.estate], "text", 22),
            (elided(movement.name, "heading"), 1),
            tell_button(game, self, movement),
        )
        revolt = None
        if movement.risen:
            about.append(tr("movement.risen"))
        elif in_revolt(state, movement):
            rise = self.form_button(
                RaiseRebels, self.opens(raise_rebels, movement), "fire", name=f"rise_{movement.id}"
            )
            revolt = frame(sentence(tr("movement.revolt"), rise, role="strong", margins=5), "alarm")
        body = column(
            editable(
                game,
                title,
                self.opens(write_movement, movement),
                EndMovement(movement.id),
                f"movement_{movement.id}",
            ),
            note(joined([*about, tr("audience.secret") if movement.secret else ""])),
            label(movement.demands, wrap=True) if movement.demands else None,
            STRETCH,
            gauge(state, "strength", movement.strength, "warn"),
            revolt,
            fact(
                tr("movement.anyone"),
                self._order(movement, "help"),
                self._order(movement, "hinder"),
                role="muted small",
                spacing=4,
            ),
            fact(
                tr("movement.crown"),
                *(self._order(movement, answer) for answer in ANSWERS),
                role="muted small",
                spacing=4,
            ),
            margins=12,
        )
        return frame(body, "card")
