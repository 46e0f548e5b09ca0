"""What a search of the journal finds, against the lines as they read."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.errors import UserError
from app.report.kinds import KINDS
from app.report.search import Filter, months_told, search
from app.session import Session
from app.storage.check import check
from app.text.phrases import entry_text
from app.text.translator import LANGUAGES, catalogue
from app.text.words import translator
from rules.campaign.month import AdvanceMonth
from rules.campaign.remarks import RemoveRemark, WriteRemark
from rules.core.dates import SetCalendar
from rules.core.folding import fold
from rules.core.people import WritePerson
from rules.hexmap.edits import NoteHex
from rules.hexmap.grid import Grid, Numbering
from rules.hexmap.numbering import SetNumbering
from tests.support.court import Court


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(translator, "language", "en")


@pytest.fixture
def played(demo_file, tmp_path, monkeypatch):
    with closing(Session.open(shutil.copy(demo_file, tmp_path / "demo.hexcrown"))) as session:
        monkeypatch.setattr(translator, "hex_label", lambda hex: session.campaign.get(Grid).label(hex))
        yield session


def found(session, text="", **wanted):
    total, lines = search(session.file, session.campaign, Filter(text, **wanted))
    lines = list(lines)
    assert total == len(lines)
    return lines


def texts(table, text="", **wanted):
    return [entry_text(entry) for _, entry in found(table.session, text, **wanted)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_is_found_by_its_own_text(played, language):
    translator.language = language
    shapes = {re.sub("[0-9]+", "", entry_text(entry)): (n, entry) for n, entry in played.file.entries(9999)}
    by_key = {(entry.message.key, entry.secret, entry.ruling): (n, entry) for n, entry in shapes.values()}
    assert len(by_key) > 30
    for line in by_key.values():
        wanted = Filter(entry_text(line[1]), secrets=True, before=line[0] + 1)
        assert next(search(played.file, played.campaign, wanted).lines, None) == line, wanted.text


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "STABILITY failed"), ("en", "road"), ("en", "ruling"), ("ru", "казна ЗАХВАЧЕН"), ("ru", "еще")],
)
def test_words_find_just_the_lines_that_hold_them_all(played, language, text):
    translator.language = language
    played.play(WriteRemark(0, "Ещё"))
    everything = found(played, secrets=True)
    holding = [line for line in everything if all(w in fold(entry_text(line[1])) for w in fold(text).split())]
    assert holding and found(played, text, secrets=True) == holding


def test_filters_combine_and_secrets_stay_out_until_asked_for(played):
    lines = played.file.entries(9999)
    expected = [(n, e) for n, e in lines if e.realm == 2 and 3 <= e.month <= 5 and not e.secret]
    assert expected and found(played, realm=2, first=3, last=5) == expected
    assert found(played, secrets=True) == lines != found(played)
    assert found(played, "printer") == [] != found(played, "printer", secrets=True)
    assert found(played, kind="war") == [(n, e) for n, e in lines if e.topic == "war" and not e.secret] != []


def test_every_kind_is_made_of_lines_that_exist():
    assert {key for terms in KINDS.values() for kind, key in terms if kind == "key"} <= set(catalogue("en"))


def test_a_number_is_matched_whole_however_it_is_typed(table):
    for name in ("Host 3", "Host 13", "Host 1234", "100% _of_ 'it' \\"):
        table.do(WriteRemark(0, name))
    assert texts(table, "3") == texts(table, "+3") == ["Host 3"]
    assert texts(table, "1,234") == ["Host 1234"]
    assert texts(table, "%") == texts(table, "\\") == texts(table, "'it'") == ["100% _of_ 'it' \\"]


def test_a_hex_is_found_by_its_label_of_today(table):
    at = table.state.get(Grid).hex_at
    for hex in (at(6, 3), at(3, 6)):
        table.do(NoteHex(hex, "A name", ""))
    first = found(table.session, hexes=(at(6, 3),), secrets=True)
    assert len(first) == 1 and found(table.session, "07.04", secrets=True) == first
    table.do(SetNumbering(Numbering(letters=True, separator="")))
    assert found(table.session, "g04", secrets=True) == first


def test_a_person_is_followed_through_a_new_name_and_apart_from_a_namesake(new_table):
    table = new_table(systems=("court",))
    ours, theirs = Court(table, "Valdor"), Court(table, "Ostmark")
    anna, _, _ = ours.add("Anna"), theirs.add("Anna"), ours.add("Boris")
    table.do(WritePerson(ours.id, "Queen Anne", person=anna))
    table.do(WriteRemark(0, "She left", of_person=anna))
    lines = found(table.session, person=anna)
    assert [entry_text(entry) for _, entry in lines] == [
        "She left",
        "A character is changed: Queen Anne",
        "A new character: Anna",
    ]
    assert lines[-1][1].realm == ours.id


def test_undone_lines_are_not_found_and_those_in_their_place_are(new_table):
    table = new_table(systems=("court",))
    court = Court(table)
    court.add("Anna")
    table.undo()
    assert texts(table, "Anna") == []
    court.add("Boris")
    assert (texts(table, "Anna"), texts(table, "Boris")) == ([], ["A new character: Boris"])
    check(table.path)


def test_a_remark_stands_at_its_date_and_leaves_no_trace_when_removed(table):
    for action in (AdvanceMonth(), AdvanceMonth(), WriteRemark(1, "Late"), WriteRemark(9, "Ahead")):
        table.do(action)
    assert [text[:5] for text in texts(table)] == ["Ahead", "A new", "Late", "A new"]
    table.do(SetCalendar(1, 0))
    assert len(texts(table)) == 5 and months_told(table.session.file, table.state) == [0, 1, 2, 9]
    table.do(RemoveRemark(1))
    assert texts(table, "late", secrets=True) == []
    table.refused(WriteRemark(0, " \n"), "empty_remark")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE mentions SET terms = 7",
        "UPDATE mentions SET terms = x'ffffffffffffff7f'",
        "UPDATE mentions SET terms = x'ff'",
    ],
)
def test_a_damaged_index_is_named_as_damage(table, damage):
    table.do(AdvanceMonth())
    with closing(sqlite3.connect(table.path)) as connection, connection:
        connection.execute(damage)
    for read in (lambda: texts(table, "month"), lambda: check(table.path)):
        with pytest.raises(UserError) as raised:
            read()
        assert raised.value.message.key == "error.damaged"
