"""Finding the player whom a command names."""

from app.errors import UserError
from app.text.words import say
from rules.core.folding import fold
from rules.core.messages import listing
from rules.core.state import State
from rules.court.secrets import Reader, readers


def player_named(state: State, name: str) -> Reader:
    """The letter case is free, unless it is all that tells two players apart."""
    players, name = [(say(each), reader) for each, reader in readers(state)], " ".join(name.split())
    found = [reader for each, reader in players if each == name]
    found = found or [reader for each, reader in players if fold(each) == fold(name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise UserError("error.several_players", name=name)
    if not players:
        raise UserError("error.no_players", name=name)
    raise UserError("error.no_such_player", name=name, known=listing(each for each, _ in players))
