"""The character and the city that the pages have open."""

from app.text.people import people_in
from app.ui.game import Game
from rules.core.people import Person
from rules.hexmap.records import owner_of
from rules.kingdom.holdings import cities_of, has_sheet
from rules.kingdom.records import City


def roster_of(game: Game) -> list[Person]:
    return people_in(game.state, game.realm)


def chosen_person(game: Game) -> Person | None:
    roster = roster_of(game)
    return next(
        (person for person in roster if person.id == game.place("person")), roster[0] if roster else None
    )


def cities_at_hand(game: Game) -> list[City]:
    """The realm's cities, and then the towns that are on no sheet, which the GM may also lay out."""
    state = game.state
    others = (city for city in state.all(City) if not has_sheet(state, owner_of(state, city.hex)))
    return [*(cities_of(state, game.kingdom) if game.kingdom else ()), *others]


def chosen_city(game: Game) -> City | None:
    cities = cities_at_hand(game)
    return next((city for city in cities if city.id == game.place("city")), cities[0] if cities else None)
