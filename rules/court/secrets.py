"""The readers, and whether one is in a line's audience: the first step of `rules.campaign.players`."""

from collections import defaultdict
from typing import NamedTuple

from rules.core.audiences import Occurrence
from rules.core.calendar import year_and_month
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
    former: tuple[tuple[int, int], ...] = ()  # C1: the characters left to the GM, each with its last year

    def knows(self, state: State, secrecy: Secrecy) -> bool:
        return self.gm or audience_now(state, secrecy).includes(self.characters)

    def reads(self, state: State, entry: Entry) -> bool:
        """A line with no record behind it was not handed down to a successor, so it goes by its date."""
        if self.former and entry.people and not (entry.order or entry.occurrence):
            year = year_and_month(state, entry.month)[0]
            if any(person in entry.people and year <= last for person, last in self.former):
                return True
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
    sheets = {sheet.person: sheet for sheet in state.all(Courtier)}
    players: dict[int, str | int] = {}  # by character: the player's name, or the character who stands for one
    own: defaultdict[str | int, set[int]] = defaultdict(set)
    former: defaultdict[str | int, list[tuple[int, int]]] = defaultdict(list)
    for person in reversed(state.all(Person)):  # a successor comes first
        sheet = sheets.get(person.id)
        heir = players.get(sheet.successor) if sheet else None
        player: str | int | None = sheet.player if sheet else None
        if not player and not person.npc:
            player = heir if heir and person.status != "active" else person.id
        if player:
            own[player].add(person.id)
        if sheet and heir and heir != player:
            former[heir].append((person.id, sheet.replaced))
        if known := heir or player:
            players[person.id] = known
    return [
        (
            each if isinstance(each, str) else state.get(Person, each).name,
            Reader(frozenset(own[each]), former=tuple(former[each])),
        )
        for each in sorted(own, key=lambda each: (isinstance(each, int), each))
    ]


def players_among(state: State, people: tuple[int, ...]) -> list[Phrase]:
    return [name for name, reader in readers(state) if not reader.characters.isdisjoint(people)]
