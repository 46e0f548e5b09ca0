"""Every realm on the map, and the standing orders of the one in view."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import say, tr
from app.ui.pages.kingdom.advance import advance_months
from app.ui.pages.kingdom.order_fields import order_fields
from app.ui.pages.kingdom.realm_forms import add_neighbour, found_kingdom, neighbour_facts
from app.ui.parts.live import KingdomPanel
from app.ui.widgets.basics import button, checkbox, elided, glyph, icon_button, label, note
from app.ui.widgets.layouts import caption, card, column, frame, row, sentence, two_piles
from rules.campaign.month import figures_now
from rules.campaign.realms import DissolveRealm, RemoveSheet
from rules.core.realms import Realm
from rules.kingdom.neighbours import is_neighbour
from rules.kingdom.records import PHASE_OF, Orders, phase_name
from rules.kingdom.steward.month import GiveOrders
from rules.kingdom.turn import step_of


class RealmsPage(KingdomPanel):
    def build(self) -> QLayout:
        game = self.game
        found = button(tr("command.found"), self.opens(found_kingdom), "plus", name="found")
        realms = card(
            tr("realm.all"),
            *(self._realm(game.state.get(Realm, each.realm)) for each in game.state.all(Orders)),
            note(tr("realm.transfer_hint")),
            corner=found,
        )
        return two_piles([self._orders()], [realms, self._neighbours()], (4, 5))

    def _neighbours(self) -> QFrame:
        state = self.game.state
        lines = (self._neighbour(each) for each in state.all(Realm) if is_neighbour(state, each.id))
        add = button(tr("command.add_neighbour"), self.opens(add_neighbour), "plus", name="add_neighbour")
        return card(tr("neighbour.all"), *lines, corner=add, empty=tr("neighbour.intro"))

    def _draw(self, realm: int) -> None:
        self.game.show_realm(realm)
        self.game.go("map")

    def _neighbour(self, realm: Realm) -> QLayout:
        text = caption(elided(realm.name, "heading"), note(neighbour_facts(self.game.state, realm.id)))
        return row(
            glyph("shield-outline", realm.colour, 32),
            text,
            button(tr("realm.show"), partial(self._draw, realm.id), name=f"show_{realm.id}"),
            icon_button(
                "crown-outline",
                tr("neighbour.give_sheet"),
                self.opens(found_kingdom, realm.id),
                f"sheet_{realm.id}",
            ),
            self.action_icon("delete-outline", DissolveRealm(realm.id), f"dissolve_{realm.id}"),
            margins=8,
        )

    def _given(self) -> GiveOrders:
        return GiveOrders(**asdict(self.game.state.get(Orders, self.game.kingdom)))

    def _order(self, **fields: Any) -> None:
        self.game.do(replace(self._given(), **fields))

    def _orders(self) -> QFrame:
        orders = self._given()
        fields = order_fields(self.game.state, self._given, self._order)
        policy, *others = (sentence(title, (widget, 1)) for title, widget in fields)
        return card(
            tr("orders.title"),
            note(tr("orders.intro")),
            checkbox(tr("orders.active"), orders.active, lambda on: self._order(active=on), "active"),
            policy,
            note(tr(f"policy_hint.{orders.policy}")),
            *others,
            button(tr("command.advance"), self.opens(advance_months), "fast-forward", "primary", "advance"),
            spacing=8,
        )

    def _realm(self, realm: Realm) -> QWidget:
        game = self.game
        end, step = figures_now(game.state, realm.id), step_of(game.state, realm.id)
        standing = [
            tr("realm.of_npcs" if realm.npc else "realm.of_players"),
            tr("orders.steward" if game.state.get(Orders, realm.id).active else "orders.by_hand"),
            say(phase_name(PHASE_OF[step])) if step in PHASE_OF else tr("step.done"),
        ]
        numbers = tr("realm.numbers", size=end.size, treasury=end.treasury, unrest=end.unrest)
        text = column(
            elided(realm.name, "heading"), label(numbers, wrap=True), note(joined(standing)), spacing=0
        )
        show = button(tr("realm.show"), partial(game.show_realm, realm.id), name=f"show_{realm.id}")
        remove = self.action_icon("delete-outline", DissolveRealm(realm.id), f"dissolve_{realm.id}")
        demote = self.action_icon("shield-outline", RemoveSheet(realm.id), f"borders_{realm.id}")
        in_view = realm.id == game.kingdom
        line = row(
            glyph("shield-crown", realm.colour, 32),
            (text, 1),
            None if in_view else show,
            None if in_view else demote,
            remove,
            margins=8,
        )
        return frame(line, "current" if in_view else "")
