"""The one place that decides what a player may see."""

from typing import NamedTuple

from rules.core.journal import Entry, Secrecy
from rules.core.messages import Phrase
from rules.core.people import Person
from rules.core.state import State
from rules.court.purses import Purse, ledger
from rules.court.records import Courtier, Movement, Order


class Reader(NamedTuple):
    """The public, or one player, who knows what their characters know."""

    characters: frozenset[int] = frozenset()

    def knows(self, state: State, secrecy: Secrecy) -> bool:
        order = state.find(Order, secrecy.order)
        secret = order.plan.secret if order else secrecy.secret or bool(secrecy.order)
        return not secret or not self.characters.isdisjoint(secrecy.people)

    def reads(self, state: State, entry: Entry) -> bool:
        return self.knows(state, Secrecy(entry.secret, entry.people, entry.order))

    def sees(self, movement: Movement) -> bool:
        return not movement.secret or movement.founder in self.characters

    def books(self, state: State, realm: int) -> tuple[int, int]:
        """The state's funds and debt as this reader believes them to be: a hidden theft leaves no gap."""
        lines = [line for line in ledger(state, Purse(realm)) if self.knows(state, line.secrecy)]
        return sum(line.funds for line in lines), sum(line.debt for line in lines)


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
