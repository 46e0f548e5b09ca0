"""A file of the present format plays the old one, and a next format is made up, which doubles treasuries."""

from contextlib import closing

import pytest

from app.session import Session
from app.storage import schema
from app.storage.check import check
from app.storage.upgrades import UPGRADES, rewrite_records
from rules.kingdom.records import Kingdom
from tests.support.files import contents, failure, tamper

OLD = schema.FORMAT


def doubling(connection):
    rewrite_records(connection, "kingdom", lambda record: record.update(treasury=2 * record["treasury"]))


@pytest.fixture
def old(saved, monkeypatch):
    monkeypatch.setattr(schema, "FORMAT", OLD + 1)
    monkeypatch.setitem(UPGRADES, OLD, doubling)
    return saved


def treasuries(path, writable=True):
    """Now, and one step back."""
    with closing(Session.open(path, writable)) as session:
        found = [session.campaign.get(Kingdom, 1).treasury]
        if writable:
            session.travel(back=True)
            found.append(session.campaign.get(Kingdom, 1).treasury)
            session.travel(back=False)
        return found


def test_every_older_format_has_its_upgrade():
    assert list(UPGRADES) == list(range(1, schema.FORMAT))


def test_opening_upgrades_the_history_too_once_and_keeps_the_old_file(old, monkeypatch):
    taken = old.with_stem(f"{old.stem}.format-{OLD}")
    taken.write_text("mine")
    upgraded = treasuries(old)
    assert treasuries(old) == upgraded and check(old).steps == 6
    kept = old.with_stem(f"{old.stem}.format-{OLD}-2")
    assert set(contents(old.parent)) == {old.name, kept.name, taken.name} and taken.read_text() == "mine"
    monkeypatch.setattr(schema, "FORMAT", OLD)
    assert [2 * treasury for treasury in treasuries(kept)] == upgraded and upgraded[0] == 154
    assert failure(Session.open, old) == "error.too_new"


def test_a_reader_upgrades_in_memory_alone(old):
    before = contents(old.parent)
    assert treasuries(old, writable=False) == [154] and check(old).steps == 6
    assert contents(old.parent) == before


def test_several_upgrades_run_in_order(old, monkeypatch):
    def add_one(connection):
        rewrite_records(connection, "kingdom", lambda record: record.update(treasury=record["treasury"] + 1))

    monkeypatch.setattr(schema, "FORMAT", OLD + 2)
    monkeypatch.setitem(UPGRADES, OLD + 1, add_one)
    assert treasuries(old)[0] == 155


def test_an_upgrade_that_goes_wrong_changes_nothing(old, monkeypatch):
    def spoiling(connection):
        rewrite_records(connection, "kingdom", lambda record: record.update(unrest=-1))

    monkeypatch.setitem(UPGRADES, OLD, spoiling)
    before = contents(old.parent)
    assert failure(Session.open, old) == "error.damaged"
    assert contents(old.parent) == before


def test_an_upgrade_does_not_give_damage_a_good_checksum(old):
    tamper(old, "UPDATE records SET body = json_set(body, '$.treasury', 78) WHERE kind = 'kingdom'")
    assert failure(Session.open, old) == "error.damaged"


def test_nothing_is_upgraded_without_its_copy(old):
    long = old.rename(old.with_stem("n" * 238))  # there is no room in the name for the copy's suffix
    before = contents(long.parent)
    assert failure(Session.open, long) == "error.io"
    assert contents(long.parent) == before
