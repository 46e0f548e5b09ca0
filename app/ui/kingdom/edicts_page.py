"""K21: the edicts, each level with the sheet that it would give."""

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.ui.kingdom.phrases import joined
from app.ui.widgets.basics import STRETCH, card, column, frame, glyph, label, note, row
from app.ui.widgets.live import Live
from app.ui.widgets.offers import Offer, offer_button
from app.ui.words import say, tr
from rules.core.actions import Authority, Done
from rules.core.amounts import Amount
from rules.core.messages import msg
from rules.kingdom.edicts import banning, chosen_level, edict_cost, edict_stat
from rules.kingdom.government import IssueEdict
from rules.kingdom.ruleset import STATS, Edict, EdictLevel, figures, stat_name
from rules.kingdom.sheet import headline


class EdictsPage(Live):
    def build(self) -> QLayout:
        now = headline(self.game.state, self.game.kingdom)
        cards = ((self._edict(edict, now), 1) for edict in figures(self.game.state).edicts)
        return column(
            label(tr("edicts.intro"), "muted", wrap=True),
            row(*cards, spacing=10),
            STRETCH,
            spacing=10,
            margins=12,
        )

    def _edict(self, edict: Edict, now: list[Amount]) -> QFrame:
        office = banning(self.game.state, self.game.kingdom, edict)
        ban = label(tr("edicts.banned", office=office.name), "bad small", wrap=True) if office else None
        return card(say(edict.name), ban, *(self._level(edict, level, now) for level in edict.levels))

    def _level(self, edict: Edict, level: EdictLevel, now: list[Amount]) -> QWidget:
        game, state, realm = self.game, self.game.state, self.game.kingdom
        gives = [(stat_name(stat), edict_stat(state, realm, edict, level, stat).value) for stat in STATS]
        gives.append((msg("number.consumption"), edict_cost(state, realm, edict, level).value))
        effect = note(joined(tr("phrase.change", what=what, value=value) for what, value in gives if value))
        if level == chosen_level(state, realm, edict):
            title = row(
                glyph("check-circle", "accent"),
                label(say(level.name), "strong"),
                STRETCH,
                margins=(9, 4, 0, 4),
            )
            return frame(
                column(title, effect, label(tr("edicts.chosen"), "accent small"), spacing=2, margins=6),
                "current",
            )
        action = IssueEdict(realm, edict.id, level.id)
        outcome = game.preview(action, Authority.SETUP)
        then = headline(state.after(outcome.changes), realm) if isinstance(outcome, Done) else now
        moves = (
            tr("edicts.move", what=old.label, before=old.value, after=new.value)
            for old, new in zip(now, then, strict=True)
            if old.value != new.value
        )
        choose = offer_button(
            game, Offer(f"{edict.id}_{level.id}", say(level.name), "circle-outline", action), "left"
        )
        preview = label(
            joined(moves) or tr("edicts.same"), "small", wrap=True, name=f"preview_{edict.id}_{level.id}"
        )
        return frame(column(choose, effect, preview, spacing=2, margins=6))
