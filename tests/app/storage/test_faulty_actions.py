"""An action with a bug in it cannot leave a file that does not open."""

from random import Random
from typing import Any

import numpy as np
import pytest
from msgspec.structs import asdict, replace

from app.session import Session
from app.storage import limits
from app.storage.check import check
from app.storage.codec import DamageError, decode, text_of
from rules.campaign.invariants import faults, fresh_faults
from rules.campaign.kinds import KINDS, RULE_KINDS
from rules.core.actions import Action
from rules.core.calendar import Calendar
from rules.core.hexes import Hex
from rules.core.invariants import Findings, OfEach
from rules.core.messages import msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import Counters, Record
from rules.core.remarks import Remark
from rules.core.state import Campaign, Change
from rules.hexmap.edits import DrawLine, NoteHex
from rules.hexmap.grid import Grid
from rules.hexmap.layers import Chunk, write
from rules.hexmap.records import HexNote, OwnerLayer, RiverLayer, TerrainLayer
from rules.kingdom.records import City, Kingdom, Turn
from tests.proofs.play import next_move
from tests.support.files import failure
from tests.support.kingdom import Crown
from tests.test_properties import prepared


class Bug(Action, frozen=True):
    deed: Any

    def apply(self, draft):
        draft.put(HexNote(Hex(2, 2), "Sound"))
        self.deed(draft)


class Undeclared(Record, frozen=True):
    kind = "undeclared"


class Namesake(Record, frozen=True):
    kind = Remark.kind


BUGS = {
    "an undeclared kind": lambda draft: draft.put(Undeclared()),
    "a kind's name taken twice": lambda draft: draft.put(Namesake()),
    "below its bounds": lambda draft: draft.update(Kingdom, 1, unrest=-1),
    "a float": lambda draft: draft.update(Kingdom, 1, treasury=0.5),
    "a NumPy number": lambda draft: draft.update(Kingdom, 1, treasury=np.int64(5)),
    "half a character": lambda draft: draft.put(HexNote(Hex(1, 1), "\ud800")),
    "a lost capital": lambda draft: draft.delete(draft.all(City)[0]),
    "a lost turn": lambda draft: draft.delete(draft.get(Turn, 1)),
    "a lost realm": lambda draft: draft.delete(draft.get(Realm, 1)),
    "a lost officer": lambda draft: draft.delete(draft.all(Person)[0]),
    "a lost calendar": lambda draft: draft.delete(draft.get(Calendar)),
    "a counter set back": lambda draft: draft.put(Counters()),
    "a note off the map": lambda draft: draft.put(HexNote(Hex(900, 900), "Far")),
    "a map that shrinks": lambda draft: draft.put(Grid(3, 3)),
    "an unknown terrain": lambda draft: write(draft, TerrainLayer, {Hex(1, 1): 250}),
    "a farm with no owner": lambda draft: draft.delete(draft.all(OwnerLayer)[0]),
    "a line of no realm": lambda draft: draft.log(-1, msg("journal.plain", what="")),
    "a line that cannot be read": lambda draft: draft.log(0, msg("journal.plain", what=None)),
}


def test_a_bug_changes_neither_the_file_nor_the_campaign(table):
    Crown(table, 3, districts=1, farms=1)
    table.do(NoteHex(Hex(3, 3), "Undone"))
    table.undo()
    state, stored = table.state, table.path.read_bytes()
    for name, deed in BUGS.items():
        assert failure(table.session.perform, Bug(deed)) == "error.unsound", name
        assert table.state is state and table.path.read_bytes() == stored, name
    assert failure(table.session.perform, Bug(lambda draft: draft.update(Calendar, month=2**60))) == (
        "error.too_much"
    )
    table.session.play(Bug(lambda draft: None))
    table.reopen()
    assert check(table.path)


def test_a_script_s_list_is_kept_as_the_tuple_that_the_file_gives(table):
    table.session.play(Bug(lambda draft: draft.update(Calendar, names=["Thaw"])))
    assert table.state.get(Calendar).names == ("Thaw",)
    table.undo()


def test_a_faulty_campaign_is_not_created(table, tmp_path):
    faulty = table.state.after([Change(HexNote, Hex(99, 99), None, HexNote(Hex(99, 99), "Far"))])
    assert failure(Session.create, tmp_path / "new", faulty) == "error.unsound"
    assert not (tmp_path / "new").exists()


def test_the_records_together_cannot_outgrow_what_opens(table, monkeypatch):
    size = sum(len(text_of(record)) for kind in KINDS.values() for record in table.state.all(kind))
    monkeypatch.setattr(limits, "LARGEST_STATE", size + 1000)
    table.do(NoteHex(Hex(1, 1), "Ford"))
    assert failure(table.session.perform, NoteHex(Hex(2, 2), "Saga", "a" * 2000)) == "error.too_full"
    table.reopen()


def test_the_first_step_is_never_joined_to_nothing(table):
    table.session.play(NoteHex(Hex(1, 1), "Ford"), joined=True)
    assert check(table.path).steps == 1


@pytest.mark.parametrize("cut", [Hex(31, 5), Hex(32, 5)])
def test_a_river_cut_at_the_edge_of_a_chunk_that_goes(new_table, cut):
    table = new_table(grid=Grid(70, 70, pointy=True))
    table.do(DrawLine((Hex(31, 5), Hex(32, 5)), "river", True))
    assert failure(table.session.perform, Bug(lambda draft: write(draft, RiverLayer, {cut: 0}))) == (
        "error.unsound"
    )


def test_only_what_has_changed_is_looked_at_again(table):
    looked, findings = [], Findings()

    def on_map(state, notes):
        looked.append([note.name for note in notes])
        return [note.name for note in notes if note.hex not in state.get(Grid)]

    def put(state, record):
        return state.after([Change(type(record), record.key, None, record)])

    invariant, state = OfEach(HexNote, on_map), table.state
    for record in (HexNote(Hex(1, 1), "Ford"), Calendar(3), HexNote(Hex(9, 9), "Mill")):
        assert findings.faults(invariant, state := put(state, record)) == []
    for _ in range(2):
        assert findings.faults(invariant, put(state, Grid(4, 4))) == ["Mill"]
    assert looked == [["Ford"], ["Mill"], ["Ford", "Mill"], ["Ford", "Mill"]]


def spoilt(record, random):
    """Gone, or with one number or cell changed."""
    numbers = [name for name, value in asdict(record).items() if type(value) is int]
    if isinstance(record, Chunk) and random.random() < 0.7:
        cells = bytearray(record.cells)
        cells[random.choice([at for at, cell in enumerate(cells) if cell])] = random.randrange(256)
        return replace(record, cells=bytes(cells))
    if numbers and random.random() < 0.7:
        return replace(record, **{random.choice(numbers): random.choice((0, 1, 2, 3, 999))})
    return None


def verdict(find, state):
    try:
        return bool(find(state))
    except (ArithmeticError, LookupError, ValueError):
        return True


def test_the_check_of_what_changed_agrees_with_the_check_of_everything(tmp_path):
    random, table, faulty = Random(1), prepared(tmp_path / "game.hexcrown", 0), 0
    table.close()
    state = table.state
    for _ in range(40):
        state = state.after(next_move(state, random)[2].changes)
        kinds = [kind for kind in KINDS.values() if state.all(kind) and kind not in RULE_KINDS]
        for kind in random.sample(kinds, 8):
            assert fresh_faults(state) == []
            old = random.choice(state.all(kind))
            try:
                new = (new := spoilt(old, random)) and decode(kind, text_of(new))
            except DamageError:
                continue
            after: Campaign = state.after([Change(kind, (new or old).key, old, new)])
            assert verdict(fresh_faults, after) == verdict(faults, after), (old, new)
            faulty += verdict(faults, after)
    assert faulty > 50
