"""Showing the players what is read aloud."""

from functools import partial

from app.text.words import tr
from app.ui.game import Game, Notice
from app.ui.map.travel.march import party_in_hand
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.state import State
from rules.key.entries import next_to_read
from rules.key.records import ReadAloud, sites_at
from rules.key.sites import ShowSite, ShowWords
from rules.travel.records import Halt, journey_of, parties


def encounters_at(state: State, hex: Hex) -> list[Halt]:
    """Those that have stopped a party there."""
    halts = (
        halt for party in parties(state) if party.hex == hex for halt in journey_of(state, party.id).halts
    )
    return [halt for halt in halts if halt.reason in ("encounter", "hazard")]


def words_of(halt: Halt, hex: Hex) -> ShowWords:
    """Its title may say more than the players see, so it is not shown."""
    return ShowWords(hex, tr("key.encounter"), halt.read_aloud)


def is_shown(state: State, halt: Halt) -> bool:
    return (state.find(ReadAloud) or ReadAloud()).text == halt.read_aloud


def show(game: Game, action: Action) -> None:
    game.do(action, then=partial(game.begun.emit, "players"))


def _next_at(state: State, hex: Hex) -> Action | None:
    """The hex's encounter, and then each of its sites."""
    shown = (state.find(ReadAloud) or ReadAloud()).site
    met = [halt for halt in encounters_at(state, hex) if halt.read_aloud]
    is_past_it = any(each.id == shown for each in sites_at(state, hex))
    if met and not (is_past_it or is_shown(state, met[-1])):
        return words_of(met[-1], hex)
    site = next_to_read(state, hex, shown)
    return ShowSite(site.id) if site and (site.found or not met) else None


def read_next(game: Game) -> None:
    """After the last text, the players' window is cleared."""
    party = party_in_hand(game)
    hex = game.hex or (party.hex if party else None)
    if action := hex and _next_at(game.state, hex):
        show(game, action)
    elif game.state.find(ReadAloud):
        game.do(ShowSite(0))
    else:
        game.tell(Notice(remark=msg("key.nothing_to_read")))
