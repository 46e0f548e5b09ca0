"""Lines of play that were left stay in the file."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from app.dice import AppDice
from app.session import Session
from app.storage.abandoned import abandoned_lines, delete_lines, on_line, save_line
from app.storage.backup_folders import Backup, backup_folder_of, backups_in, surplus
from app.storage.backups import game_date, take_backup
from app.storage.check import check
from app.storage.schema import LINE_STRIDE
from app.storage.timeline import branch, last_undone, moments, visit
from rules.campaign.month import AdvanceMonth
from rules.core.hexes import Hex
from rules.hexmap.edits import NoteHex
from rules.kingdom.founding import FoundKingdom
from tests.proofs.play import make_move
from tests.support.files import as_format_1, failure, tamper
from tests.support.kingdom import Crown
from tests.support.processes import hexcrown
from tests.support.words import render
from tests.test_properties import prepared


def note(table, *names):
    for name in names:
        table.do(NoteHex(Hex(1, 1), name))


def seen(table):
    return table.state, table.journal()


def lines_of(table):
    return abandoned_lines(table.session.file)


def ends(table):
    """What each abandoned line holds, the newest first."""
    found = []
    for line in lines_of(table):
        copy, state, _ = on_line(table.session.file, table.state, line.id)
        with closing(copy):
            assert copy.load() == state
            found.append((state, [entry for _, entry in copy.entries(100_000)][::-1]))
    return found


@pytest.fixture
def left(table):
    """Five months are played. The GM goes back to the third's start, and writes a note. Gives the old end."""
    Crown(table, 3, economy=30, loyalty=30, stability=30)
    list(table.session.advance(5, AppDice(Random(1))))
    end = seen(table)
    table.session.travel_to(moments(table.session.file, table.state)[2].step)
    note(table, "Stray")
    return end


def test_the_undone_months_are_kept_and_out_of_the_present_s_sight(table, left):
    table.reopen()
    (line,) = lines_of(table)
    assert (line.moves, line.parted, line.month, line.short) == (3, 2, 5, False)
    assert ends(table) == [left]
    assert max(entry.month for entry in table.journal()) == 2 and last_undone(table.session.file) is None
    assert table.session.travel(back=False) is None
    assert visit(table.session.file, table.state, check(table.path).steps).journal_end is None


def test_switching_keeps_the_present_line_in_its_turn(table, left):
    stray = seen(table)
    table.session.switch(lines_of(table)[0].id)
    table.reopen()
    assert seen(table) == left and ends(table) == [stray] and lines_of(table)[0].short
    table.undo()
    assert max(entry.month for entry in table.journal()) == 2
    table.session.switch(lines_of(table)[0].id)
    assert seen(table) == stray and ends(table) == [left] and check(table.path)


@pytest.fixture
def tree(table):
    """a b c d e; x forks after d, y and z after c, and the present after a. Gives each end by its note."""
    found = {}
    for step, names in ((0, "abcde"), (4, "x"), (3, "y"), (3, "z"), (1, "p")):
        table.session.travel_to(step)
        note(table, *names)
        found[names[-1]] = seen(table)
    return found


def test_lines_that_fork_from_abandoned_lines(table, tree):
    assert ends(table) == [tree[name] for name in "zyxe"]
    assert [line.moves for line in lines_of(table)] == [3, 3, 4, 4]
    table.session.switch(lines_of(table)[3].id)
    assert seen(table) == tree["e"] and ends(table) == [tree[name] for name in "pzyx"]
    assert [line.moves for line in lines_of(table)] == [1, 1, 1, 1] and check(table.path).steps == 5


@pytest.mark.parametrize("gone", ["z", "y", "x", "e", "zx", "zyx", "zyxe"])
def test_deleting_lines_spares_those_that_stand_on_them(table, tree, gone):
    ids = dict(zip("zyxe", (line.id for line in lines_of(table)), strict=True))
    backup = delete_lines(table.session.file, [ids[name] for name in gone])
    table.reopen()
    assert ends(table) == [tree[name] for name in "zyxe" if name not in gone]
    assert seen(table) == tree["p"] and check(table.path)
    with closing(Session.open(backup.path, writable=False)) as kept:
        assert len(abandoned_lines(kept.file)) == 4
    assert failure(table.session.switch, ids[gone[0]]) == "error.line_gone"


def test_each_deletion_has_its_own_backup_and_none_happens_without_one(table, tree, monkeypatch):
    for line in lines_of(table)[:2]:
        delete_lines(table.session.file, [line.id])
    assert [each.before_deletion for each in backups_in(backup_folder_of(table.path))] == [True, True]
    monkeypatch.setenv("HEXCROWN_HOME", str(table.path))
    assert failure(delete_lines, table.session.file, [lines_of(table)[0].id]) == "error.not_found"
    assert len(lines_of(table)) == 2


@pytest.mark.parametrize(("days", "thinned"), [(89, False), (91, True)])
def test_the_backup_before_a_deletion_is_not_thinned_for_90_days(tmp_path, days, thinned):
    noon = datetime(2030, 5, 17, 12, tzinfo=UTC)
    backups = [Backup(noon - timedelta(seconds=n), 9, tmp_path, n == 15) for n in range(1, 20)]
    spare = surplus(backups, noon + timedelta(days))
    assert (backups[14] in spare) == thinned and backups[13] in spare


def test_a_backup_tells_its_game_date_whichever_release_took_it(table, left):
    backup = take_backup(table.path)
    assert backup.path.name.endswith(f" UTC, step {backup.steps}.hexcrown")
    assert render(game_date(backup)) == "March, year 1"
    as_format_1(backup.path)
    assert render(game_date(backup)) == "March, year 1"
    backup.path.write_text("rot")
    assert game_date(backup) is None


def test_a_line_or_the_present_as_a_file_of_its_own(table, left, tmp_path):
    stored, file = table.path.read_bytes(), table.session.file
    save_line(file, table.state, lines_of(table)[0].id, tmp_path / "old")
    branch(file, None, tmp_path / "now")
    for name, (state, journal) in (("old", left), ("now", seen(table))):
        assert check(tmp_path / name).entries == len(journal)
        with closing(Session.open(tmp_path / name)) as other:
            assert other.campaign == state and abandoned_lines(other.file) == []
    assert failure(save_line, file, table.state, lines_of(table)[0].id, table.path) == "error.same_file"
    assert table.path.read_bytes() == stored


@pytest.mark.parametrize("step", [-1, 99, LINE_STRIDE + 8])
def test_going_back_stays_on_the_present_line(table, left, step):
    assert failure(table.session.travel_to, step) == "refusal.out_of_range"
    table.reopen()


LATEST = "(SELECT max(id) FROM steps)"


@pytest.mark.parametrize(
    ("damage", "seal"),
    [
        (f"UPDATE changes SET after = after || ' ' WHERE step = {LATEST}", False),
        (f"UPDATE changes SET before = after WHERE step = {LATEST} AND kind = 'calendar'", True),
        (f"DELETE FROM changes WHERE step = {LATEST}", False),
        (f"UPDATE journal SET body = x'00' WHERE step = {LATEST}", False),
        (f"UPDATE moves SET body = x'00' WHERE step = {LATEST}", False),
        (f"DELETE FROM steps WHERE id = {LATEST}", False),
        ("UPDATE moves SET step = 999 WHERE step = 1", False),
        ("DELETE FROM abandoned", False),
        ("UPDATE abandoned SET parent = id", False),
        ("UPDATE abandoned SET fork = fork - 1", False),
    ],
)
def test_check_finds_damage_to_an_abandoned_line(table, left, damage, seal):
    table.close()
    tamper(table.path, damage, seal)
    assert failure(check, table.path) == "error.damaged"


def test_the_command_lists_the_lines_and_switches(table, left):
    table.undo()
    table.perform(AdvanceMonth(), AppDice(Random(2)))
    present = table.state
    assert hexcrown("history", table.path).stdout.splitlines() == [
        "1. March, year 1: 1 move since March, year 1. Last: Name and notes",
        f"2. June, year 1: 3 moves since March, year 1. Last: {render(AdvanceMonth.name())}",
    ]
    assert hexcrown("history", table.path, "--long", env={"LANGUAGE": "ru"}).stdout.startswith("2. Июнь")
    assert "2 abandoned lines" in hexcrown("check", table.path).stdout
    assert hexcrown("history", table.path, "--restore", 2).returncode == 1  # it is open
    table.close()
    stored, refusal = table.path.read_bytes(), hexcrown("history", table.path, "--restore", 0)
    assert refusal.returncode == 1 and "no line 0" in refusal.stderr and table.path.read_bytes() == stored
    for number, state in ((2, left[0]), (1, present)):
        assert hexcrown("history", table.path, "--restore", number).returncode == 0
        with closing(Session.open(table.path)) as session:
            assert session.campaign == state


@pytest.mark.parametrize("seed", range(2))
def test_random_play_never_loses_a_state_that_was_once_stored(tmp_path, request, seed):
    random, table = Random(seed), prepared(tmp_path / "game.hexcrown", seed)
    request.addfinalizer(table.close)
    head = first = check(table.path).steps
    stored = [(head, *seen(table))]
    for _ in range(70):
        session, luck = table.session, random.random()
        if luck < 0.15:
            session.travel(back=random.random() < 0.7)
        elif luck < 0.3:
            session.travel_to(random.randint(first, max(head, first, last_undone(session.file) or 0)))
        elif luck < 0.4 and (lines := lines_of(table)):
            session.switch(random.choice(lines).id)
        elif luck < 0.42:
            table.reopen()
        else:
            make_move(session, random)
        head = moments(table.session.file, table.state)[-1].step
        stored.append((head, *seen(table)))
    assert check(table.path) and len(lines_of(table)) > 3
    for _ in range(len(lines_of(table)) + 1):
        file = table.session.file
        table.session.travel_to(last := last_undone(file) or moments(file, table.state)[-1].step)
        journal = table.journal()
        stored = [
            (step, state, lines)
            for step, state, lines in stored
            if step > last or journal[: len(lines)] != lines or visit(file, table.state, step).state != state
        ]
        table.session.switch(lines_of(table)[-1].id)
    assert [step for step, *_ in stored] == []


def test_advance_says_that_it_has_set_undone_moves_aside(table):
    note(table, "a", "b")
    table.session.travel_to(0)
    table.close()
    runs = [hexcrown("advance", table.path, "--months", 1) for _ in range(2)]
    assert "2 undone moves are kept" in runs[0].stderr and (runs[1].returncode, runs[1].stderr) == (0, "")


def test_a_branch_has_no_word_of_the_lines_that_it_leaves_out(table, tmp_path):
    Crown(table, founding=FoundKingdom("Zzyzx", ("economy", "loyalty"), 50))
    table.session.travel_to(0)
    note(table, "Ford")
    branch(table.session.file, None, path := tmp_path / "branch")
    assert b"Zzyzx" in table.path.read_bytes() and b"Zzyzx" not in path.read_bytes() and check(path)
