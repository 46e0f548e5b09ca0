"""K21: the edicts, each level with the sheet that it would give."""

from PySide6.QtWidgets import QFrame, QLabel, QLayout

from app.text.phrases import joined
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.live import Live, Section
from app.ui.parts.offers import Offer, offer_button, offer_facts
from app.ui.widgets.basics import STRETCH, card, column, frame, glyph, label, note, row
from rules.core.actions import Authority, Done, perform
from rules.core.amounts import Amount
from rules.core.messages import msg
from rules.kingdom.edicts import banning, chosen_level, edict_cost, edict_stat
from rules.kingdom.government import IssueEdict
from rules.kingdom.ruleset import STATS, Edict, EdictLevel, KingdomRules, figures, stat_name
from rules.kingdom.sheet import headline


class EdictsPage(Live):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._now: list[
            Amount
        ] = []  # the sheet, worked out once for all the levels, which hear of a change later

    def facts(self) -> object:
        state = self.game.state
        self._now[:] = headline(state, self.game.kingdom)
        bans = [banning(state, self.game.kingdom, edict) for edict in figures(state).edicts]
        return state.table(KingdomRules).stamp, bans

    def build(self) -> QLayout:
        cards = [(self._edict(edict), 1) for edict in figures(self.game.state).edicts]
        return column(
            label(tr("edicts.intro"), "muted", wrap=True),
            *(row(*cards[at : at + 3], spacing=10) for at in range(0, len(cards), 3)),
            STRETCH,
            spacing=10,
            margins=12,
        )

    def _edict(self, edict: Edict) -> QFrame:
        office = banning(self.game.state, self.game.kingdom, edict)
        ban = label(tr("edicts.banned", office=office.name), "bad small", wrap=True) if office else None
        return card(
            say(edict.name), ban, *(_Level(self.game, edict, level, self._now) for level in edict.levels)
        )


class _Level(Live):
    def __init__(self, game: Game, edict: Edict, level: EdictLevel, now: list[Amount]) -> None:
        super().__init__(game)
        self._edict, self._level, self._now = edict, level, now
        self._name = f"{edict.id}_{level.id}"
        self._basis: object = None  # what the preview was worked out from
        self._outlook = ""
        self._label: QLabel | None = None

    def _offer(self) -> Offer:
        action = IssueEdict(self.game.kingdom, self._edict.id, self._level.id)
        return Offer(self._name, say(self._level.name), "circle-outline", action)

    def _chosen(self) -> bool:
        return self._level == chosen_level(self.game.state, self.game.kingdom, self._edict)

    def _effect(self) -> str:
        state, realm, edict, level = self.game.state, self.game.kingdom, self._edict, self._level
        gives = [(stat_name(stat), edict_stat(state, realm, edict, level, stat).value) for stat in STATS]
        gives.append((msg("number.consumption"), edict_cost(state, realm, edict, level).value))
        return joined(tr("phrase.change", what=what, value=value) for what, value in gives if value)

    def _preview(self) -> str:
        state, realm = self.game.state, self.game.kingdom
        outcome = perform(state, IssueEdict(realm, self._edict.id, self._level.id), authority=Authority.SETUP)
        now = self._now
        then = headline(state.after(outcome.changes), realm) if isinstance(outcome, Done) else now
        moves = (
            tr("edicts.move", what=old.label, before=old.value, after=new.value)
            for old, new in zip(now, then, strict=True)
            if old.value != new.value
        )
        return joined(moves) or tr("edicts.same")

    def facts(self) -> object:
        """The preview is slow to work out and changes often, so it is kept, and rewritten in place."""
        effect, chosen = self._effect(), self._chosen()
        basis = (
            self.game.kingdom,
            list(self._now),
            effect,
            chosen_level(self.game.state, self.game.kingdom, self._edict),
        )
        if basis != self._basis:
            self._basis, self._outlook = basis, "" if chosen else self._preview()
            if self._label:
                self._label.setText(self._outlook)
        return effect, chosen

    def build(self) -> QLayout:
        effect, self._label = self._effect(), None
        if self._chosen():
            name = label(say(self._level.name), "strong", wrap=True)
            title = row(glyph("check-circle", "accent"), (name, 1), margins=(9, 4, 0, 4))
            lines = column(
                title, note(effect), label(tr("edicts.chosen"), "accent small"), spacing=2, margins=6
            )
            return column(frame(lines, "current"))
        game = self.game
        choose = Section(
            game, lambda: offer_facts(game, self._offer()), lambda: offer_button(game, self._offer(), "left")
        )
        self._label = label(self._outlook, "small", wrap=True, name=f"preview_{self._name}")
        return column(choose, note(effect), self._label, spacing=2, margins=6)
