"""Which orders the page lists, which of them is open, and the journal's lines about one."""

from collections.abc import Iterator
from functools import lru_cache

from app.text.words import say
from app.ui.game import Game
from rules.core.audiences import Occurrence
from rules.core.calendar import months_of_year, this_year
from rules.core.folding import fold
from rules.core.journal import Entry
from rules.core.people import Person
from rules.core.realms import belongings
from rules.court.records import Order
from rules.court.secrets import readers
from rules.court.sheets import open_orders, sheet_of

NPCS = -1  # among the players of the filter, each of whom goes by a character's number
_PAGE = 120  # journal lines read at a time
_ROLLS = ("journal.check", "journal.order_done")
_folded = lru_cache(4096)(fold)


def years_with_orders(game: Game) -> list[int]:
    """The newest first."""
    done = (order.result.year for order in belongings(game.state, game.realm, Order) if order.result)
    return sorted({this_year(game.state), *done}, reverse=True)


def shown_year(game: Game) -> int:
    return game.place("year") if game.place("year") in years_with_orders(game) else this_year(game.state)


def year_orders(game: Game) -> list[Order]:
    """In the order in which they were given, so that resolving one does not move it."""
    state, year = game.state, shown_year(game)
    done = [each for each in belongings(state, game.realm, Order) if each.result and each.result.year == year]
    waiting = open_orders(state, game.realm) if year == this_year(state) else []
    return sorted([*done, *waiting], key=lambda order: order.id)


def players_of(game: Game) -> dict[int, tuple[str, frozenset[int]]]:
    """Each one's name and characters, by the first of these."""
    found = {min(each.characters): (say(name), each.characters) for name, each in readers(game.state)}
    return dict(sorted(found.items(), key=lambda pair: fold(pair[1][0])))


def sought(game: Game, place: str) -> str:
    text = game.view.places.get(place, "")
    return text if isinstance(text, str) else ""


def has_words(search: str, *texts: str) -> bool:
    return all(any(word in _folded(text) for text in texts) for word in _folded(search).split())


def listed_orders(game: Game) -> list[Order]:
    """Those of the year that pass the player's filter and the search."""
    state, orders, search = game.state, year_orders(game), sought(game, "order_search")

    def givers(order: Order) -> set[int]:
        return {order.plan.person, order.plan.patron} - {0}

    if player := game.place("order_player"):
        players = players_of(game)
        if player in players:
            orders = [each for each in orders if givers(each) & players[player][1]]
        elif player == NPCS:
            played = {person for _, characters in players.values() for person in characters}
            orders = [each for each in orders if not givers(each) & played]

    def texts(order: Order) -> Iterator[str]:
        yield from (say(order.title), order.plan.text, *order.words)
        for person in givers(order):
            yield from (say(state.get(Person, person).name), sheet_of(state, person).player)

    return [each for each in orders if has_words(search, *texts(each))] if search.strip() else orders


def chosen_order(game: Game, orders: list[Order]) -> Order | None:
    """Until the GM chooses, the first that waits, or else the last."""
    chosen = (each for each in orders if each.id == game.place("order"))
    waiting = (each for each in orders if each.result is None)
    return next(chosen, None) or next(waiting, orders[-1] if orders else None)


def next_waiting(orders: list[Order], after: int) -> Order | None:
    """Past the last, it starts again from the top."""
    waiting = [each for each in orders if each.result is None and each.id != after]
    return next((each for each in waiting if each.id > after), waiting[0] if waiting else None)


def _backwards(game: Game, years: range) -> Iterator[Entry]:
    for month in reversed([month for year in years for month in months_of_year(game.state, year)]):
        before = None
        while lines := game.entries(_PAGE, month=month, before=before):
            yield from (entry for _, entry in lines)
            before = lines[-1][0]


def order_entries(game: Game, order: Order) -> list[Entry]:
    """From its roll on. Consequences may have been attached in the next year."""
    assert order.result
    year, found = order.result.year, []
    has_more = year < this_year(game.state) and any(o.order == order.id for o in game.state.all(Occurrence))
    for entry in _backwards(game, range(year, year + 1 + has_more)):
        if entry.order == order.id:
            found.append(entry)
            if entry.message.key in _ROLLS:
                break
    return found[::-1]
