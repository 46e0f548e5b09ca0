"""The readers, and whether one is in a line's audience: the first step of `rules.campaign.players`."""

from typing import NamedTuple

from rules.core.audiences import Occurrence
from rules.core.journal import Entry, Secrecy
from rules.core.messages import Phrase
from rules.core.people import Person
from rules.core.state import State
from rules.court.purses import Purse, ledger
from rules.court.records import Courtier, Movement, Order


def audience_now(state: State, secrecy: Secrecy) -> Secrecy:
    """A line of an occurrence or of an order has that one's audience, whatever it was at the time."""
    if secrecy.occurrence:
        occurrence = state.find(Occurrence, secrecy.occurrence)
        return occurrence.audience if occurrence else Secrecy(True)
    if secrecy.order:
        order = state.find(Order, secrecy.order)
        return order.audience if order else Secrecy(True, secrecy.people)
    return secrecy


class Reader(NamedTuple):
    """The table, or one player, who knows what their characters know, or the GM."""

    characters: frozenset[int] = frozenset()
    gm: bool = False

    def knows(self, state: State, secrecy: Secrecy) -> bool:
        return self.gm or audience_now(state, secrecy).includes(self.characters)

    def reads(self, state: State, entry: Entry) -> bool:
        return self.knows(state, entry.secrecy)

    def sees(self, movement: Movement) -> bool:
        return self.gm or movement.audience.includes(self.characters)

    def books(self, state: State, realm: int) -> tuple[int, int]:
        """The state's funds and debt as this reader believes them to be: a hidden theft leaves no gap."""
        lines = [line for line in ledger(state, Purse(realm)) if self.knows(state, line.secrecy)]
        return sum(line.funds for line in lines), sum(line.debt for line in lines)


TABLE = Reader()
GM = Reader(gm=True)


def readers(state: State) -> list[tuple[Phrase, Reader]]:
    """Each player, by name. A player's character whose player is not named stands for that player."""
    by_player: dict[str, set[int]] = {}
    for sheet in state.all(Courtier):
        if sheet.player:
            by_player.setdefault(sheet.player, set()).add(sheet.person)
    named = {person for people in by_player.values() for person in people}
    alone = (person for person in state.all(Person) if not person.npc and person.id not in named)
    return [
        *((player, Reader(frozenset(people))) for player, people in sorted(by_player.items())),
        *((person.name, Reader(frozenset({person.id}))) for person in alone),
    ]


def players_among(state: State, people: tuple[int, ...]) -> list[Phrase]:
    return [name for name, reader in readers(state) if not reader.characters.isdisjoint(people)]
