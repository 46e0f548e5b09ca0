"""K21: the edicts, each level with the sheet that it would give."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QLayout

from app.text.phrases import edict_text, joined
from app.text.words import say, tr
from app.ui.parts.live import KingdomPanel
from app.ui.parts.offers import Offer, offer_button
from app.ui.widgets.basics import glyph, label, note
from app.ui.widgets.layouts import Item, card, column, frame, row, whole_page
from rules.core.actions import Authority, Done, perform
from rules.core.amounts import Amount
from rules.kingdom.edicts import banning, chosen_level
from rules.kingdom.government import IssueEdict
from rules.kingdom.ruleset import Edict, EdictLevel, figures
from rules.kingdom.sheet import headline


class EdictsPage(KingdomPanel):
    def build(self) -> QLayout:
        state = self.game.state
        now = headline(state, self.game.kingdom)
        cards = [(self._edict(edict, now), 1) for edict in figures(state).edicts]
        return whole_page(
            label(tr("edicts.intro"), "muted", wrap=True),
            *(row(*cards[at : at + 3], spacing=10) for at in range(0, len(cards), 3)),
        )

    def _edict(self, edict: Edict, now: Sequence[Amount]) -> QFrame:
        office = banning(self.game.state, self.game.kingdom, edict)
        ban = label(tr("edicts.banned", office=office.name), "bad small", wrap=True) if office else None
        return card(say(edict.name), ban, *(self._level(edict, level, now) for level in edict.levels))

    def _level(self, edict: Edict, level: EdictLevel, now: Sequence[Amount]) -> Item:
        state, realm, name = self.game.state, self.game.kingdom, f"{edict.id}_{level.id}"
        effect = note(edict_text(state, realm, edict, level))
        if level == chosen_level(state, realm, edict):
            named = label(say(level.name), "strong", wrap=True)
            title = row(glyph("check-circle", "accent"), (named, 1), margins=(9, 4, 0, 4))
            planned = self.game.planning and level != chosen_level(self.game.actual, realm, edict)
            status = label(tr("plan.planned" if planned else "edicts.chosen"), "accent small")
            lines = column(title, effect, status, spacing=2, margins=6)
            return frame(lines, "current")
        action = IssueEdict(realm, edict.id, level.id)
        choose = offer_button(self.game, Offer(name, say(level.name), "circle-outline", action), "left")
        preview = label(self._preview(action, now), "small", wrap=True, name=f"preview_{name}")
        return column(choose, effect, preview, spacing=2, margins=6)

    def _preview(self, action: IssueEdict, now: Sequence[Amount]) -> str:
        state = self.game.state
        outcome = perform(state, action, authority=Authority.SETUP)
        then = headline(state.after(outcome.changes), action.realm) if isinstance(outcome, Done) else now
        moves = (
            tr("edicts.move", what=old.label, before=old.value, after=new.value)
            for old, new in zip(now, then, strict=True)
            if old.value != new.value
        )
        return joined(moves) or tr("edicts.same")
