"""The shipped tables, against the rules and against each other."""

import pytest
from msgspec.structs import replace

from app.shipped_tables import shipped_tables
from app.text.translator import LANGUAGES
from rules.campaign.new import new_campaign
from rules.core.actions import Done, perform
from rules.core.hexes import Hex
from rules.core.refusals import LONGEST_NAME
from rules.hexmap.grid import Grid
from rules.hexmap.records import STANDARD_TERRAINS
from rules.key.calls import (
    BRACES,
    EitherCall,
    PointerCall,
    TableCall,
    called_by,
    calls_in,
    read_call,
    table_key,
)
from rules.key.pointers import meaning
from rules.key.records import STOCKED, RollTable
from rules.key.rolling import Filling, seeded_die, tables_for
from rules.key.sites import can_carry
from rules.key.tables import AddTables
from tests.support.table import rule_set


def with_tables(language, ground="plains"):
    state = new_campaign(rule_set(), Grid(3, 3), ground)
    done = perform(state, AddTables(shipped_tables(language)))
    assert isinstance(done, Done), done
    return state.after(done.changes)


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def state(language):
    return with_tables(language)


def test_every_table_is_accepted_and_used(language, state):
    tables = state.all(RollTable)
    assert [each.name for each in tables] == [each.name for each in shipped_tables(language)]
    called = {key for table in tables for entry in table.entries for key in called_by(entry)}
    assert [table.name for table in tables if not table.use and table_key(table.name) not in called] == []


def test_every_land_has_a_table_for_each_use_and_water_has_encounters(state):
    for terrain in STANDARD_TERRAINS:
        land = new_campaign(rule_set(), Grid(3, 3), terrain)
        land.tables[RollTable] = state.table(RollTable)
        uses = ("encounter", *STOCKED * (terrain != "water"))
        assert [use for use in uses if not tables_for(land, use, Hex(1, 1))] == [], terrain


def test_every_entry_fills_in_whole_and_carries_what_the_kingdom_has(state):
    die = seeded_die("check")
    for table in state.all(RollTable):
        for entry in table.entries:
            assert entry.feature in ("", "town") or can_carry(state, entry.feature, entry.building), entry
            assert not table.use or all(entry.texts) or BRACES.fullmatch(entry.title), entry
            titled = [read_call(each) for each in BRACES.findall(entry.title)]
            assert not table.use or not any(isinstance(call, PointerCall) for call in titled), entry
            for _ in range(3):
                filled = Filling(state, die).fill(table, entry)
                assert not set("{}") & set("".join(filled.texts)), entry
                assert not table.use or len(filled.title) <= LONGEST_NAME, entry


def skeleton(state, tables):
    """All but the words. Grammar may need a table's result or a choice more often in one language."""
    numbers = {table_key(table.name): table.id for table in tables}

    def shape(call):
        if isinstance(call, TableCall):
            return f"table {numbers[table_key(call.name)]} {call.roll} {call.places}"
        return meaning(state, call.sought) if isinstance(call, PointerCall) else repr(call)

    for table in tables:
        yield table.id, table.use, table.terrains, len(table.entries)
        for number, entry in enumerate(table.entries, 1):
            calls = {shape(call) for call in calls_in(entry) if not isinstance(call, EitherCall)}
            flags = replace(entry, title="", read_aloud="", gm_text="", skill="")
            yield table.id, number, flags, bool(entry.skill), sorted(calls)


def test_the_two_languages_match():
    state = new_campaign(rule_set(), Grid(3, 3))
    english, russian = (list(skeleton(state, shipped_tables(each))) for each in LANGUAGES)
    assert [pair for pair in zip(english, russian, strict=True) if pair[0] != pair[1]] == []
