"""What stands in the turn's place while a neighbour that is only borders is in view."""

from functools import partial

from PySide6.QtWidgets import QLayout

from app.text.words import tr
from app.ui.pages.kingdom.realm_forms import found_kingdom, neighbour_facts
from app.ui.parts.live import Live
from app.ui.parts.realm_forms import realm_heading
from app.ui.widgets.basics import button, label, note
from app.ui.widgets.layouts import across, column, plate, row
from rules.campaign.realms import DissolveRealm
from rules.core.realms import Realm
from rules.core.systems import plays
from rules.kingdom.neighbours import is_neighbour


class NeighbourPanel(Live):
    def ready(self) -> bool:
        return is_neighbour(self.game.state, self.game.realm)

    def _leave(self, realm: int) -> None:
        self.game.go(self.game.view.page, tool="select")
        self.game.show_realm(realm)

    def build(self) -> QLayout:
        game, state = self.game, self.game.state
        realm, monthly = state.get(Realm, game.realm), plays(state, "kingdom")
        sign, name, edit = realm_heading(self, realm)
        remove = self.action_icon("delete-outline", DissolveRealm(realm.id), "dissolve")
        ways = [
            button(
                tr(f"neighbour.{tool}"), partial(game.go, "map", tool=tool), icon, name=f"neighbour_{tool}"
            )
            for tool, icon in (("ownership", "flag-plus-outline"), ("town", "home-group-plus"))
        ]
        sheet = button(
            tr("neighbour.give_sheet"), self.opens(found_kingdom, realm.id), "crown", name="give_sheet"
        )
        home = next((each for each in state.all(Realm) if not each.npc), None)
        if home:
            onward = button(tr("neighbour.back"), partial(self._leave, home.id), "check", "primary", "back")
        else:
            onward = button(tr("command.found"), self.opens(found_kingdom), "crown", "primary", "found")
        lines = (
            row(sign, (name, 1), edit, remove, spacing=4),
            label(neighbour_facts(state, realm.id), wrap=True),
            note(tr("neighbour.hint")) if monthly else None,
            across(2, ways),
            sheet if monthly else None,
            onward if home or monthly else None,
        )
        return column(plate(*lines, margins=8, name="neighbour"))
