"""What a disk and other programs may do to a game: python -m tests.proofs.hardships [ROUNDS] [SMALL_DISK]

Each must give its own message and lose nothing. SMALL_DISK is a folder on a disk of at most 64 MB, which is
filled; without one, a limit on the size of files stands in for it.
"""

import os
import resource
import shutil
import signal
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from app.errors import UserError
from app.session import Session
from app.storage.backups import take_backup
from app.storage.check import check
from tests.proofs.play import fork, in_child, make_move
from tests.support.files import contents, failure
from tests.test_properties import prepared

NOBODY = 65534
LARGEST_SMALL_DISK = 64 << 20


def assert_holds(path, state):
    check(path)
    with closing(Session.open(path, writable=False)) as session:
        assert session.campaign == state


def play_until_refused(session, random):
    for _ in range(3000):
        state = session.campaign
        try:
            make_move(session, random)
        except UserError as error:
            assert session.campaign is state
            return error.message.key
    raise AssertionError("every move was stored")


def full_disk(path, random):
    room, filler = random.randrange(100_000), path.with_name("filler")
    with closing(Session.open(path)) as session:
        if shutil.disk_usage(path).total <= LARGEST_SMALL_DISK:
            filler.write_bytes(bytes(shutil.disk_usage(path).free - room))
            expected, make_room = "error.disk_full", filler.unlink
        else:
            limits = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + room, limits[1]))
            expected, make_room = "error.io", lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert play_until_refused(session, random) == expected
        assert_holds(path, session.campaign)
        if filler.exists():
            before = contents(path.parent)
            assert (
                failure(take_backup, path)
                == failure(session.file.copy_to, path.with_name("copy"))
                == expected
            )
            assert contents(path.parent) == before
        make_room()
        make_move(session, random)
        assert_holds(path, session.campaign)


def read_only(path, random, protected):
    state = Session.open(path, writable=False).campaign
    if os.geteuid() == 0:  # root may write anywhere
        for each in (path, path.parent):
            os.chown(each, NOBODY, NOBODY)
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    before, mode = contents(path.parent), protected.stat().st_mode
    protected.chmod(0o555)
    with closing(Session.open(path)) as session, tempfile.TemporaryDirectory() as elsewhere:
        assert play_until_refused(session, random) == failure(session.travel, True) == "error.no_access"
        session.file.copy_to(Path(elsewhere, "copy"))
        with closing(Session.open(Path(elsewhere, "copy"))) as copy:
            make_move(copy, random)
    assert_holds(path, state)
    assert contents(path.parent) == before
    protected.chmod(mode)


def read_only_file(path, random):
    read_only(path, random, path)


def read_only_folder(path, random):
    read_only(path, random, path.parent)


def taken_away(path, random, take):
    with closing(Session.open(path)) as session:
        make_move(session, random)
        state = session.campaign
        take()
        assert play_until_refused(session, random) == "error.moved" and session.campaign is state
        session.file.copy_to(path.with_name("rescued"))
    assert_holds(path.with_name("rescued"), state)
    return state


def moved_while_open(path, random):
    moved = path.with_name("moved")
    assert_holds(moved, taken_away(path, random, lambda: path.rename(moved)))


def deleted_while_open(path, random):
    taken_away(path, random, path.unlink)


def replaced_while_open(path, random):
    """As a program that keeps folders in step does."""
    other = shutil.copy(path, path.with_name("other"))
    stored = other.read_bytes()
    taken_away(path, random, lambda: other.replace(path))
    assert path.read_bytes() == stored


def second_instance(path, random):
    def hold(say):
        session = Session.open(path)
        make_move(session, random)
        say("open")
        signal.pause()

    holder, lines = fork(hold)
    try:
        assert lines.readline() == "open\n"
        assert failure(Session.open, path) == "error.already_open"
        check(path)
    finally:
        os.kill(holder, signal.SIGKILL)
        os.waitpid(holder, 0)


def stale_lock(path, random):
    second_instance(path, random)
    assert Path(f"{path}.lock").exists()
    with closing(Session.open(path)) as session:
        make_move(session, random)
    assert_holds(path, session.campaign)
    assert not Path(f"{path}.lock").exists()


HARDSHIPS = (
    full_disk,
    read_only_file,
    read_only_folder,
    moved_while_open,
    deleted_while_open,
    replaced_while_open,
    second_instance,
    stale_lock,
)


def main(rounds="20", small_disk=None):
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, "start.hexcrown")
        prepared(start, 0).close()
        for hardship in HARDSHIPS:
            for seed in range(int(rounds)):
                with tempfile.TemporaryDirectory(dir=small_disk if hardship is full_disk else None) as place:
                    os.environ["HEXCROWN_HOME"] = str(Path(place, "data"))
                    path = shutil.copy(start, Path(place, "game.hexcrown"))
                    in_child(partial(hardship, path, Random(seed)))
            print(f"{hardship.__name__.replace('_', ' ')}: {rounds} of {rounds}")


if __name__ == "__main__":
    main(*sys.argv[1:])
