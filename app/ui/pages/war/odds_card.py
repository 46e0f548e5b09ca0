"""The exact odds of a planned clash, for every pair of stakes."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtWidgets import QFrame

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.widgets.basics import label, note
from app.ui.widgets.fields import picker
from app.ui.widgets.heat_map import heat_map
from app.ui.widgets.layouts import card, sentence
from rules.core.messages import exactly
from rules.core.people import Person
from rules.war.odds import Prospect, odds_of
from rules.war.planning import stakes_open_to
from rules.war.reckoning import side_name
from rules.war.records import FLANKS, Clash, War, stake_name


def tenths(number: Fraction) -> str:
    return say(exactly(round(number, 1)))


def chance(odds: Fraction) -> str:
    return f"{tenths(odds * 100)}%"


def odds_card(game: Game, clash: Clash, measure: Callable[[int], object]) -> QFrame:
    state = game.state
    odds, stakes = odds_of(state, clash), stakes_open_to(state, state.get(War, clash.war))
    names = [say(side_name(state, side)) for side in clash.sides]
    people = [
        state.get(Person, person) for side in clash.sides for host in side.hosts for person in host.people
    ]
    titles = [
        *(tr("odds.expected", name=name) for name in names),
        *(tr("odds.worst", name=name) for name in names),
        *(tr("odds.death", name=person.name) for person in people),
    ]

    def readings(prospect: Prospect) -> list[tuple[str, Fraction]]:
        return [
            *((tenths(loss), loss) for loss in prospect.expected_loss),
            *((say(loss), Fraction(loss)) for loss in prospect.worst_loss),
            *((chance(prospect.deaths[person.id]), prospect.deaths[person.id]) for person in people),
        ]

    shown = picker(enumerate(titles), game.place("measure"), measure, "measure", tr("odds.title"))
    table = {
        (stakes.index(one), stakes.index(other)): readings(each)
        for (one, other), each in odds.prospects.items()
    }
    named = [side.stake for side in clash.sides if not side.drawn and side.stake in stakes]
    chosen = (
        (stakes.index(named[0]), stakes.index(named[1])) if named[1:] else (0, 0)
    )  # a sealed stake is not shown
    heads = [say(stake_name(stake)) for stake in stakes]
    cells = {cell: values[shown.value()] for cell, values in table.items()}
    heat = heat_map((heads, heads), cells, "bad", chosen, titles[shown.value()])

    def describe() -> str:
        cell = heat.chosen
        texts = [text for text, _ in table[cell]]
        lines = [tr("odds.at", first=stake_name(stakes[cell[0]]), second=stake_name(stakes[cell[1]]))]
        lines += [tr("odds.losses", name=names[f], expected=texts[f], worst=texts[2 + f]) for f in FLANKS]
        lines += [f"{title}: {text}" for title, text in zip(titles[4:], texts[4:], strict=True)]
        return "\n".join(lines)

    details = label(describe() if table else "", "small", wrap=True, name="prospect")
    heat.on_pick = lambda: details.setText(describe())
    wins = (
        sentence(tr("odds.wins", name=names[f]), label(chance(odds.wins[f]), "strong", name=f"wins_{f}"))
        for f in FLANKS
    )
    sets = tr(
        "odds.sets", tie=chance(odds.tie), first=chance(odds.sets_stake[0]), second=chance(odds.sets_stake[1])
    )
    return card(tr("odds.title"), *wins, note(sets), shown, heat, note(tr("odds.axes")), details, spacing=3)
