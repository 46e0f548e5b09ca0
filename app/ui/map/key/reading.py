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


def read_next(game: Game) -> None:
    """The hex's encounter, then each of its sites, and then nothing."""
    state, party = game.state, party_in_hand(game)
    hex, shown = game.hex or (party.hex if party else None), state.find(ReadAloud)
    met = [halt for halt in encounters_at(state, hex) if halt.read_aloud] if hex else []
    site = next_to_read(state, hex, shown.site if shown else 0) if hex else None
    is_here = shown and hex and any(each.id == shown.site for each in sites_at(state, hex))
    if hex and met and not (is_here or is_shown(state, met[-1])):
        show(game, words_of(met[-1], hex))
    elif site and (site.found or not met):
        show(game, ShowSite(site.id))
    elif shown:
        game.do(ShowSite(0))
    else:
        game.tell(Notice(remark=msg("key.nothing_to_read")))
