"""What a kind of sheet declares, and the reading of one into an action."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from app.formats.sheets.cells import letters
from app.formats.sheets.columns import Column, Headed, plain, spellings
from app.formats.sheets.rows import Fault, Matches, SheetNotes, SheetRow, Unmatched, quoted
from rules.core.actions import Action
from rules.core.messages import Message, Phrase, listing, msg
from rules.core.refusals import ImpossibleError
from rules.core.state import State


class SheetTemplate(NamedTuple):
    """What a template holds under its header, and the words that its columns offer. Both go by key."""

    rows: Iterable[Mapping[str, Phrase | int]] = ()
    choices: Mapping[str, Sequence[Phrase]] = {}


class Proposal(NamedTuple):
    action: Action
    summary: Message  # such as "3 new characters, 2 changed"
    cautions: Sequence[Phrase] = ()  # what does not stop the action


def _in_any_campaign(state: State) -> int:
    return 0


def _blank(state: State, realm: int) -> SheetTemplate:
    return SheetTemplate()


class SheetKind(NamedTuple):
    """`read` is given the state, the realm and the rows. It goes on past a wrong cell, and its proposal
    is then dropped. `realm` finds the realm for the command, or raises why the campaign takes no such sheet.
    """

    title: Message
    intro: Message
    columns: Sequence[Column]
    read: Callable[[State, int, Sequence[SheetRow]], Proposal]
    template: Callable[[State, int], SheetTemplate] = _blank
    realm: Callable[[State], int] = _in_any_campaign
    most: int = 2000  # rows


class SheetReading(NamedTuple):
    proposal: Proposal | None  # only if there is no fault
    faults: Sequence[Fault]
    rows: Sequence[SheetRow] = ()
    unmatched: Mapping[tuple[str, str], Unmatched] = {}  # those that the GM has matched too
    unread: Phrase = ""  # which filled columns were passed over


def likely_tabs(kind: SheetKind, tabs: Sequence[Headed]) -> list[Headed]:
    """Those that could be meant. With several, the GM must choose."""
    whole = [tab for tab in tabs if tab.header and not tab.lacks(kind.columns)]
    filled = [tab for tab in whole if any(map(any, tab.sheet.rows[tab.header :]))]
    named = [tab for tab in filled if plain(tab.sheet.name) in spellings(kind.title)]
    return named or filled or sorted(tabs, key=lambda tab: -len(tab.keys))[:1]


def _rows(notes: SheetNotes) -> list[SheetRow]:
    """A header that comes again, as in several pasted sheets, is passed over."""
    headed = notes.headed
    header = [plain(cell) for cell in headed.headings if cell.strip()]
    rows = []
    for number, cells in enumerate(headed.sheet.rows[headed.header :], headed.header + 1):
        filled = [cell for cell in cells if cell.strip()]
        if filled and not (len(filled) == len(header) and [plain(cell[:200]) for cell in filled] == header):
            rows.append(SheetRow(notes, number, cells))
    return rows


def _check_shape(kind: SheetKind, notes: SheetNotes, rows: Sequence[SheetRow]) -> None:
    headed = notes.headed
    if headed.sheet.broken:
        notes.faults.append(Fault(headed.sheet.broken))
    elif lacking := headed.lacks(kind.columns):
        names = listing(msg("intake.column_names", title=each.title, name=each.key) for each in lacking)
        notes.faults.append(Fault(msg("intake.lacks", n=len(lacking), columns=names)))
    elif not rows:
        notes.faults.append(Fault(msg("intake.no_rows")))
    if len(rows) > kind.most:
        notes.faults.append(Fault(msg("intake.too_many", n=len(rows), most=kind.most)))
    for place, key in headed.keys.items():
        if (first := notes.places[key]) != place:
            notes.note(msg("intake.twice", column=letters(first)), headed.header, place)


def _unread(notes: SheetNotes, rows: Sequence[SheetRow]) -> Phrase:
    """In text, a cell past the header's end is the sign of a separator that should have been quoted."""
    headed, unread = notes.headed, set()
    headings = {place: quoted(cell) for place, cell in enumerate(headed.headings) if cell.strip()}
    is_typed = headed.header and headed.sheet.separator not in ("", "\t")
    for row in rows:
        loose = [place for place, cell in enumerate(row.cells) if cell.strip() and place not in headed.keys]
        if is_typed and loose and loose[-1] > max(headings, default=0):
            notes.note(msg("intake.past_header", mark=headed.sheet.separator), row.number, loose[-1])
        unread.update(loose)
    names = listing(headings.get(place, letters(place)) for place in sorted(unread)[:30])
    return msg("intake.unread", n=len(unread), columns=names) if unread else ""


def read_sheet(
    kind: SheetKind, headed: Headed, state: State, realm: int, matches: Matches | None = None
) -> SheetReading:
    notes = SheetNotes(headed, matches or {})
    rows = _rows(notes)
    _check_shape(kind, notes, rows)
    if notes.faults:
        return SheetReading(None, notes.faults, rows[: kind.most])
    unread, proposal = _unread(notes, rows), None
    try:
        proposal = kind.read(state, realm, rows)
    except ImpossibleError as error:
        notes.faults.append(Fault(error.objection.reason))
    faults = sorted(notes.faults, key=lambda fault: (fault.row, fault.place or 0))
    return SheetReading(None if faults else proposal, faults, rows, notes.unmatched, unread)
