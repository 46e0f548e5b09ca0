"""The party in hand, and its march from hex to hex at a pace that the table can follow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from app.ui.game import Game
from rules.campaign.journeys import Travel, TravelOn
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.state import State
from rules.core.systems import plays
from rules.travel.records import Party, journey_of, parties

STEP_MS = 260


def party_in_hand(game: Game) -> Party | None:
    everyone = parties(game.state)
    return next((each for each in everyone if each.id == game.place("party")), next(iter(everyone), None))


def seek_party(game: Game) -> None:
    if party := party_in_hand(game):
        game.select(party.hex)
        game.sought.emit(party.hex)


def is_travelling(game: Game) -> bool:
    """Whether the party's panel stands beside the map, in the place of the kingdom's turn."""
    if game.view.page != "map" or game.past or game.planning or not plays(game.state, "travel"):
        return False
    usually = bool(parties(game.state)) and not game.kingdom
    return not plays(game.state, "kingdom") or bool(game.view.places.get("travelling", usually))


class Marcher(QObject):
    """Each hex is an action of its own. The march ends at a halt, or when anything else is done or undone."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._game, self._party = game, 0
        self._left_at: State | None = None
        self._timer = QTimer(self, singleShot=True, interval=STEP_MS)
        self._timer.timeout.connect(self._step)
        game.closed.connect(self._timer.stop)
        self._places = self._where()
        game.reported.connect(self._follow_moves)  # which comes before the panels are built again

    @classmethod
    def of(cls, game: Game) -> "Marcher":
        return game.findChild(cls) or cls(game)

    @property
    def under_way(self) -> bool:
        return self._timer.isActive()

    def stop(self) -> bool:
        """Says whether it was under way. The route is kept."""
        was_under_way = self.under_way
        self._timer.stop()
        return was_under_way

    def go(self, party: int, goal: Hex | None = None) -> None:
        """With no goal, along the rest of the route."""
        self._begin(party, Travel(party, goal, most=1) if goal else TravelOn(party, most=1), self._stepped)

    def spend(self, party: int, action: Action) -> None:
        """Time in one place."""
        self._begin(party, action, partial(seek_party, self._game))

    def _begin(self, party: int, action: Action, then: Callable[[], object]) -> None:
        self.stop()
        self._party = party
        if not (is_travelling(self._game) and party == self._game.place("party")):
            self._game.go("map", travelling=True, party=party)
        self._game.do(action, then=then)

    def _where(self) -> set[tuple[int, Hex]]:
        return {(party.id, party.hex) for party in parties(self._game.actual)}

    def _follow_moves(self) -> None:
        """An undo moves a party too."""
        before, self._places = self._places, self._where()
        if self._places - before and is_travelling(self._game):
            seek_party(self._game)

    def _stepped(self) -> None:
        seek_party(self._game)
        self._left_at = self._game.actual
        journey = journey_of(self._left_at, self._party)
        if journey.route and not journey.halts:
            self._timer.start()

    def _step(self) -> None:
        if self._game.actual is self._left_at and is_travelling(self._game):
            self.go(self._party)
