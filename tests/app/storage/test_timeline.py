"""The campaign as it was, going back to it and branching from it."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from app.dice import AppDice
from app.errors import UserError
from app.session import Session
from app.storage.check import check
from app.storage.timeline import at_month_end, branch, last_undone, moments, visit
from rules.campaign.month import AdvanceMonth, EndYear, NextStep
from rules.core.calendar import now
from rules.core.dates import SetCalendar
from rules.hexmap.edits import PaintTerrain
from rules.hexmap.grid import Grid
from rules.kingdom.rulings import SetValues
from tests.support.kingdom import Crown


def seen(table):
    return table.state, table.journal()


@pytest.fixture
def played(table):
    """What was recorded as each month began: by hand, in one run, after undo, and with the date reset."""
    dice, recorded = AppDice(Random(3)), [seen(table)]
    crown = Crown(table, 3, economy=30, loyalty=30, stability=30)
    crown.survey(*table.state.get(Grid).hexes())
    for month in (0, 1):
        for ground in ("hills", "", "forest", "plains")[: 4 - month]:
            table.do(PaintTerrain(tuple(table.state.get(Grid).hexes())[:40], ground))
        while now(table.state) == month:
            table.perform(NextStep(crown.id), dice)
        recorded.append(seen(table))
    table.perform(AdvanceMonth(), dice)
    table.undo()
    recorded += [seen(table) for _ in table.session.advance(5, dice)]
    for year, month in ((1, 3), (40, 0)):
        table.do(SetCalendar(year, month))
        recorded.append(seen(table))
        table.perform(AdvanceMonth(), dice)
        recorded.append(seen(table))
    table.do(SetValues(crown.id, {"treasury": 777}))
    recorded.append(seen(table))
    table.perform(AdvanceMonth(), dice)
    table.undo()
    return recorded


def line(table):
    return moments(table.session.file, table.state)


def test_each_month_equals_the_state_recorded_when_it_was_played(table, played):
    table.reopen()
    file, stops, near = table.session.file, line(table), None
    assert [stop.month for stop in stops] == [0, 1, 2, 3, 4, 5, 6, 7, 3, 4, 468, 469, 469]
    order = 2 * list(zip(stops, played, strict=True))
    Random(1).shuffle(order)
    for stop, (state, journal) in order:
        near = visit(file, table.state, stop.step, near)
        assert near.state == state == visit(file, table.state, stop.step).state
        assert [entry for _, entry in file.entries(10_000, before=near.journal_end)] == journal[::-1]


def test_a_month_s_end_is_the_last_time_that_it_closed(table, played):
    ends = {month: at_month_end(table.session.file, table.state, month).state for month in (0, 3, 468, 469)}
    assert ends == {0: played[1][0], 3: played[9][0], 468: played[11][0], 469: table.state}


def test_a_court_s_stops_are_its_years(new_table):
    table = new_table(systems=("court",))
    table.do(EndYear())
    for _ in range(14):
        table.do(AdvanceMonth())
    assert [stop.month for stop in line(table)] == [0, 12, 24, 26]


def test_a_new_campaign_has_only_its_present(table):
    assert line(table) == [(0, 0)] and last_undone(table.session.file) is None


@pytest.mark.parametrize("index", [0, 4, 9])
def test_going_back_undoes_to_that_point_and_redo_returns(table, played, index):
    """Stop 4 lies inside five months that were one undo step."""
    table.redo()
    end, last = seen(table), line(table)[-1].step
    table.session.travel_to(line(table)[index].step)
    table.reopen()
    assert seen(table) == played[index] and check(table.path) and last_undone(table.session.file) == last
    table.redo()
    if index == 4:
        assert seen(table) == played[7]
        table.undo()
        assert seen(table) == played[4]
    table.session.travel_to(last)
    assert seen(table) == end


def test_a_branch_has_the_history_up_to_there_and_leaves_the_campaign_alone(table, played, tmp_path):
    stored, stops, path = table.path.read_bytes(), line(table), tmp_path / "ветка.hexcrown"
    branch(table.session.file, stops[4].step, path)
    assert table.path.read_bytes() == stored
    assert check(path).entries == len(played[4][1]) and b'"treasury":777' in stored
    assert b'"treasury":777' not in path.read_bytes()
    with closing(Session.open(path)) as other:
        assert other.campaign == played[4][0] and other.travel(back=False) is None
        assert moments(other.file, other.campaign) == stops[:5]
        assert visit(other.file, other.campaign, stops[1].step).state == played[1][0]
        other.play(AdvanceMonth(), AppDice(Random(1)))
    assert check(path)


def test_a_branch_that_is_refused_or_cancelled_writes_nothing(table, played, tmp_path):
    def cancel(done, total):
        if done == total - 1:
            raise InterruptedError

    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(UserError) as refusal:
        branch(table.session.file, 1, table.path)
    assert refusal.value.message.key == "error.same_file"
    for path, progress in ((tmp_path / "no" / "b.hexcrown", print), (tmp_path / "b.hexcrown", cancel)):
        with pytest.raises(UserError):
            branch(table.session.file, 1, path, progress)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("which", ["min", "max"])
def test_a_damaged_history_is_reported_and_nothing_changes(table, played, which):
    stop, head = line(table)[1], line(table)[-1].step
    with closing(sqlite3.connect(table.path)) as driver, driver:
        row = f"SELECT {which}(id) FROM changes WHERE kind = 'kingdom' AND step BETWEEN ? AND ?"
        spoil = f"""UPDATE changes SET before = replace(before, 'sury":', 'sury":1') WHERE id = ({row})"""
        driver.execute(spoil, (stop.step + 1, head))
    stored, present = table.path.read_bytes(), table.state
    for go in (
        lambda: visit(table.session.file, present, stop.step),
        lambda: table.session.travel_to(stop.step),
    ):
        with pytest.raises(UserError) as error:
            go()
        assert error.value.message.key == "error.damaged"
    assert table.state is present and table.path.read_bytes() == stored
