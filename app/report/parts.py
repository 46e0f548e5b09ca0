"""What sheets of every kind are put together from."""

from collections.abc import Iterable

from app.formats.report.document import Card, Cards, Meter, NumberTile, PrintedTable, TableRow
from app.text.words import say, signed, tr, worth
from rules.core.amounts import Amount
from rules.core.journal import Tone
from rules.core.messages import Argument
from rules.core.state import State
from rules.core.tallies import tallies_of


def blocks(*parts: Cards | PrintedTable) -> list[Cards | PrintedTable]:
    """Those that have anything in them."""
    return [part for part in parts if (part.rows if isinstance(part, PrintedTable) else part.cards)]


def cards(columns: int, *given: Card) -> Cards:
    """Those that have anything in them, in fewer columns if the last would stand alone or none fill a row."""
    kept = [card for card in given if card.rows or card.picture or card.figure]
    return Cards(2 if len(kept) in (2, 4) else columns, kept)


def said(text: Argument, value: Argument = "", note: Argument = "", tone: Tone = "plain") -> TableRow:
    return TableRow(say(text), say(value), say(note), tone)


def table(title: str, heads: Iterable[str], rows: Iterable[Iterable[Argument]], worded: int) -> PrintedTable:
    """The title and the heads are keys of the catalogue."""
    return PrintedTable(tr(title), list(map(tr, heads)), [list(map(say, row)) for row in rows], worded)


def sum_card(amount: Amount, with_sign: bool = False) -> Card:
    rows = [TableRow(say(part.label), worth(part, signed=True)) for part in amount.parts]
    return Card(say(amount.label), rows, worth(amount, with_sign))


def meter(value: int, least: int, most: int, marks: Iterable[int] = ()) -> Meter:
    def share(number: int) -> float:
        return min(max((number - least) / max(most - least, 1), 0), 1)

    return Meter(share(value), [share(mark) for mark in marks if least < mark < most])


def tiles(now: dict[str, int], before: dict[str, int] | None = None) -> list[NumberTile]:
    """By title. Each says how far it has moved, if the earlier figures are known."""
    changes = {title: now[title] - old for title, old in (before or {}).items() if now[title] != old}
    return [
        NumberTile(
            title, say(value), tr("printed.change", by=signed(changes[title])) if title in changes else ""
        )
        for title, value in now.items()
    ]


def secret_note(secret: bool) -> str:
    return tr("audience.secret") if secret else ""


def counters(state: State, realm: int, person: int = 0) -> Card:
    rows = [
        said(each.name, each.value, secret_note(each.secret)) for each in tallies_of(state, realm, person)
    ]
    return Card(tr("counter.title"), rows)
