"""C9 to C12: the state's sheet, beside the other powers'."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.words import say, tr, word_options
from app.ui.game import Game
from app.ui.pages.court.gauges import Bar, alarms, gauge
from app.ui.pages.court.money_forms import budget_card
from app.ui.parts import state_forms
from app.ui.parts.breakdown import amount_card, signed_button
from app.ui.parts.counters import counters_card
from app.ui.parts.forms import Form
from app.ui.parts.forum import copy_state
from app.ui.parts.live import CourtPanel
from app.ui.parts.realm_forms import realm_heading
from app.ui.parts.shift_editor import make_changes, offer_changes
from app.ui.widgets.basics import button, elided, icon_button, label, note
from app.ui.widgets.layouts import STRETCH, Cell, Item, card, column, fact, grid, row, whole_page
from app.ui.widgets.reuse import reused
from rules.campaign.dealings import state_upkeep
from rules.campaign.realms import DissolveRealm
from rules.campaign.year import projected_funds
from rules.core.realms import Realm
from rules.court.offers import HARVEST_STEPS, harvest_offer
from rules.court.purses import Purse
from rules.court.records import Crown, StateField
from rules.court.ruleset import Scale
from rules.court.sheets import field_name, mood, warnings
from rules.court.shifts import MakeChanges
from rules.war.forces import NORMAL, power
from rules.war.records import ARMS

MOODS: tuple[StateField, ...] = ("contentment", "change", "living")
COMPARED: tuple[StateField, ...] = ("prestige", "army", "navy", "funds", "debt", "contentment")


def bring_in_harvest(game: Game, parent: QWidget) -> None:
    form = Form(game, parent, tr("court_offer.harvest_title"), tr("court_offer.harvest_intro"))
    harvest = form.pick(
        tr("court_offer.this_year"), "harvest", word_options("cause.", HARVEST_STEPS), "good_harvest"
    )
    offer_changes(form, lambda: (harvest.value(), harvest_offer(game.state, game.realm, harvest.value())))


class StatePage(CourtPanel):
    def build(self) -> QLayout:
        game, state = self.game, self.game.state
        realm, crown = state.get(Realm, game.realm), state.get(Crown, game.realm)
        heading = row(
            *realm_heading(self, realm),
            self.copy_button("copy_state", copy_state),
            STRETCH,
            self.form_button(
                MakeChanges, self.opens(make_changes), "plus-minus-variant", name="make_changes"
            ),
            button(
                tr("command.set_values"),
                self.opens(state_forms.edit_state, realm.id),
                "gavel",
                name="edit_state",
            ),
        )
        gauges = (gauge(state, field, getattr(crown, field)) for field in MOODS)
        reap = button(tr("court_offer.harvest"), self.opens(bring_in_harvest), "barley", "flat", "harvest")
        people = card(tr("state.people"), *gauges, note(say(mood(state, crown))), corner=reap, spacing=7)
        outlook = amount_card(game, projected_funds(state, Purse(realm.id)), name="projected")
        beside = column(
            budget_card(game, self, Purse(realm.id)), counters_card(game, self, realm.id), spacing=10
        )
        return whole_page(
            heading,
            *alarms(warnings(state, crown)),
            row((people, 1), (self._might(crown), 1), (outlook, 1), spacing=10),
            row((self._powers(), 2), (beside, 1), spacing=10),
        )

    def _might(self, crown: Crown) -> QFrame:
        game = self.game
        lines: list[Item] = [
            fact(tr("field.prestige"), label(say(crown.prestige), "heading", name="value_prestige"))
        ]
        for arm in ARMS:
            strength, normal = power(game.state, crown.realm, arm), getattr(crown, NORMAL[arm])
            cost = state_upkeep(game.state, crown.realm, arm)
            more = state_forms.reinforce_button(self, crown.realm, arm, f"reinforce_{arm}")
            lines += [
                fact(
                    say(field_name(arm)),
                    label(tr("state.of_normal", power=strength, normal=normal), "heading"),
                    more,
                ),
                reused(Bar, Scale(0, max(normal, strength, 1)), strength),
                row(
                    (elided(say(cost.label), "muted small"), 1),
                    signed_button(game, cost, name=f"upkeep_{arm}"),
                ),
            ]
        return card(tr("state.might"), *lines, spacing=2)

    def _powers(self) -> QFrame:
        game = self.game
        rows: list[list[Cell]] = [[None, *(label(tr(f"brief.{field}"), "caption") for field in COMPARED)]]
        for crown in game.state.all(Crown):
            realm, role = game.state.get(Realm, crown.realm), "strong" * (crown.realm == game.realm)
            name = state_forms.crown_name(game.state, crown, role)
            controls = row(
                icon_button(
                    "eye-outline", tr("realm.show"), partial(game.show_realm, realm.id), f"show_{realm.id}"
                ),
                self.edit_button(f"edit_state_{realm.id}", state_forms.edit_state, realm.id),
                self.action_icon("delete-outline", DissolveRealm(realm.id), f"dissolve_{realm.id}"),
                spacing=0,
            )
            rows.append([name, *(label(say(getattr(crown, field)), role) for field in COMPARED), controls])
        add = self.add_button("add_state", state_forms.found_state, "state.add")
        return card(
            tr("state.powers"), grid(rows, (1,), (10, 1), right=range(1, len(COMPARED) + 1)), corner=add
        )
