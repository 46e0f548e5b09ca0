"""Writing and removing the GM's tables, and reading a pasted list."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, require_between, tidy_name, tidy_note
from rules.core.state import State
from rules.hexmap.records import STANDARD_TERRAINS, MapRules
from rules.hexmap.sites import HIGHEST_DC
from rules.key.calls import (
    BRACES,
    RESERVED,
    PointerCall,
    TableCall,
    called_by,
    calls_in,
    read_call,
    require_sound,
    table_key,
    tables_by_key,
)
from rules.key.pointers import meaning
from rules.key.records import HEAVIEST, MOST_ENTRIES, MOST_TABLES, NamedRegion, Purpose, RollTable, TableEntry
from rules.key.sites import TOPIC

LONGEST_ENTRY = 4000  # characters in each of its parts
_PART = re.compile(r"\|(?![^\[\]]*\]\])|\t")  # the bar inside a link is the link's own
_FACES = re.compile(r"([0-9]{1,3})(?:\s*[-–—]\s*([0-9]{1,3}))?(?:[.):]\s+|\s*[\t|]\s*|\s+|[.)](?=\D))")
_TIMES = re.compile(r"([0-9]{1,4})[x×х]\s+")
_BULLET = re.compile(r"[-*•–—]\s+")


def usual_entry(use: Purpose) -> TableEntry:
    """T14, T15: what a site from a table of this use is, unless its entry says otherwise."""
    return TableEntry(
        "",
        finding="hidden" if use == "secret" else "landmark" if use == "difficult" else "standard",
        danger=use == "hunting",
        feature="resource" * (use == "resource"),
    )


def entry_of(line: str, use: Purpose) -> TableEntry:
    """From `title | read aloud | GM's text`, or the same cells of a spreadsheet."""
    title, read_aloud, gm_text = (*(part.strip() for part in _PART.split(line, 2)), "", "")[:3]
    return replace(usual_entry(use), title=title, read_aloud=read_aloud, gm_text=gm_text)


def _spans(lines: list[str]) -> list[tuple[int, str]] | None:
    """Each line's number of faces and its words, if the lines are numbered as a die's table is."""
    spans, last = list[tuple[int, str]](), 0
    for line in lines:
        if not (match := _FACES.match(line)):
            return None
        low, high = (100 if each == "00" else int(each) for each in (match[1], match[2] or match[1]))
        if high < low or (spans and low != last + 1) or (len(lines) == 1 and match[0].strip().isdigit()):
            return None
        spans.append((high - low + 1, line[match.end() :]))
        last = high
    return spans


def _weighed(line: str) -> tuple[int, str]:
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    return (int(match[1]), line[match.end() :]) if (match := _TIMES.match(line)) else (1, line)


def pasted_entries(text: str, use: Purpose) -> tuple[TableEntry, ...]:
    """An entry a line. Bullets are dropped; "1–3" in a numbered list, or "3x", gives a weight."""
    lines = [line for each in text.replace("\ufeff", "").splitlines() if (line := each.strip())]
    if len(lines) > MOST_ENTRIES:
        raise ImpossibleError("refusal.many_entries", most=MOST_ENTRIES)
    weighed = _spans(lines) or map(_weighed, lines)
    return tuple(replace(entry_of(words, use), weight=weight) for weight, words in weighed)


def _tidy_entry(state: State, entry: TableEntry) -> TableEntry:
    if max(map(len, entry.texts)) > LONGEST_ENTRY:
        raise ImpossibleError("refusal.too_long", most=LONGEST_ENTRY)
    title, read_aloud, gm_text = map(tidy_note, entry.texts)
    if not title:
        raise ImpossibleError("refusal.empty_entry")
    tidied = replace(
        entry,
        title=title,
        read_aloud=read_aloud,
        gm_text=gm_text,
        weight=require_between(entry.weight, 1, HEAVIEST),
        dc=require_between(entry.dc, 1, HIGHEST_DC),
        skill=tidy_name(entry.skill, optional=True),
        feature=tidy_name(entry.feature, optional=True),
        building=tidy_name(entry.building, optional=True),
    )
    for call in calls_in(tidied):
        if isinstance(call, PointerCall) and not meaning(state, call.sought):
            raise ImpossibleError("refusal.bad_pointer", word=call.sought[:80])
    return tidied


def _tidy_table(state: State, table: RollTable) -> RollTable:
    name = tidy_name(table.name)
    if set(name) & set(RESERVED) or read_call(name) != TableCall(name, 1, 1, places=False):
        raise ImpossibleError("refusal.bad_table_name", signs=" ".join(RESERVED))
    if not table.entries:
        raise ImpossibleError("refusal.no_entries")
    if len(table.entries) > MOST_ENTRIES:
        raise ImpossibleError("refusal.many_entries", most=MOST_ENTRIES)
    old = state.find(RollTable, table.id)
    known = {
        *STANDARD_TERRAINS,
        *(row.id for row in state.get(MapRules).terrains),
        *(old.terrains if old else ()),
    }
    for terrain in set(table.terrains) - known:
        raise ImpossibleError("refusal.unknown_row", id=terrain)
    return replace(
        table,
        name=name,
        entries=tuple(_tidy_entry(state, entry) for entry in table.entries),
        terrains=tuple(dict.fromkeys(table.terrains)),
        region=table.region and state.get(NamedRegion, table.region).id,
    )


def _with_calls_renamed(table: RollTable, old: str, new: str) -> RollTable:
    def renamed(match: re.Match[str]) -> str:
        call = read_call(match[1])
        if not isinstance(call, TableCall) or table_key(call.name) != table_key(old):
            return match[0]
        marks = f"#{call.roll}" * (call.roll != 1) + f":{call.part}" * (call.part != 1)
        return f"{{{'+' * call.places}{new}{marks}}}"

    def entry(each: TableEntry) -> TableEntry:
        title, read_aloud, gm_text = (BRACES.sub(renamed, text) for text in each.texts)
        return replace(each, title=title, read_aloud=read_aloud, gm_text=gm_text)

    return replace(table, entries=tuple(map(entry, table.entries)))


def _require_room(state: State) -> None:
    if len(state.all(RollTable)) > MOST_TABLES:
        raise ImpossibleError("refusal.many_tables", most=MOST_TABLES)


def add_tables(draft: Draft, tables: Iterable[RollTable]) -> None:
    """Those whose names the campaign lacks. They may call one another."""
    taken = set(tables_by_key(draft))
    fresh = {
        table_key(each.name): each for each in (_tidy_table(draft, replace(table, id=0)) for table in tables)
    }
    added = [
        draft.put(replace(each, id=draft.new_id(RollTable)))
        for key, each in fresh.items()
        if key not in taken
    ]
    if added:
        _require_room(draft)
        require_sound(draft)
        draft.log(0, msg("journal.tables_added", n=len(added)))


class AddTables(Action, frozen=True):
    """A table whose name is taken is left out, so the GM's own version stays."""

    topic = TOPIC
    tables: tuple[RollTable, ...]

    def apply(self, draft: Draft) -> None:
        add_tables(draft, self.tables)


class WriteTable(Action, frozen=True):
    """Add a table whose id is 0, or else change the one with its id. Calls follow a new name."""

    topic = TOPIC
    table: RollTable

    def apply(self, draft: Draft) -> None:
        table = _tidy_table(draft, self.table)
        old = draft.get(RollTable, table.id) if table.id else None
        if tables_by_key(draft).get(table_key(table.name), table).id != table.id:
            raise ImpossibleError("refusal.table_exists", name=table.name)
        draft.put(replace(table, id=table.id or draft.new_id(RollTable)))
        for each in draft.all(RollTable) if old and old.name != table.name else ():
            draft.put(_with_calls_renamed(each, old.name if old else "", table.name))
        _require_room(draft)
        require_sound(draft, table.name)
        draft.log(0, msg("journal.table_written", name=table.name))


class RemoveTable(Action, frozen=True):
    topic = TOPIC
    roll_table: int

    def apply(self, draft: Draft) -> None:
        table = draft.get(RollTable, self.roll_table)
        draft.delete(table)
        for other in draft.all(RollTable):
            if any(table_key(table.name) in called_by(entry) for entry in other.entries):
                raise ImpossibleError("refusal.table_called", name=table.name, table=other.name)
        draft.log(0, msg("journal.table_removed", name=table.name))
