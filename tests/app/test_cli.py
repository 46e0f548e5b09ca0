import json
import shutil
import sys
from contextlib import closing

import pytest

from app.cli import main
from app.errors import UserError
from app.qt_libraries import require_libraries
from app.session import Session
from rules.core.calendar import now
from rules.core.realms import Realm
from rules.core.systems import plays
from rules.court.records import Crown, YearEnd
from rules.hexmap.grid import Grid
from rules.kingdom.holdings import capital_of, size
from rules.kingdom.offices import leaders
from rules.kingdom.records import Kingdom
from tests.support.processes import hexcrown
from tests.support.words import render

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(autouse=True)
def in_english(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.hexcrown"
    assert hexcrown("new", path, "--demo").returncode == 0
    return path


def run(*arguments):
    return main([str(argument) for argument in arguments])


def state_of(path):
    with closing(Session.open(path)) as session:
        return session.campaign


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_one_line(stdout, stderr, words):
    assert stdout == "" and stderr.count("\n") == 1
    assert stderr.startswith("hexcrown: ") and words in stderr


@pytest.mark.parametrize(
    "name", ["Моя кампания.hexcrown", "what?mode=ro#1", "100%25 %s.hexcrown", "it's {file}"]
)
def test_every_command_on_an_awkward_path(tmp_path, name, capsys):
    (tmp_path / name).mkdir()
    path, out = tmp_path / name / name, tmp_path / name / f"{name}.json"
    assert [
        run("new", path),
        run("advance", path, "--months", 2),
        run("check", path),
        run("export", path, out),
    ] == [0] * 4
    assert sorted(path.parent.iterdir()) == [path, out]
    assert json.loads(out.read_bytes())["records"]["calendar"][0]["month"] == 2
    assert (state_of(path).get(Grid), capsys.readouterr().err) == (Grid(40, 30), "")


def test_the_court_template_is_a_game_that_advances_by_years(tmp_path):
    assert [run("new", "a", "--court"), run("advance", "a", "--months", 24), run("check", "a")] == [0] * 3
    state = state_of(tmp_path / "a")
    assert [system for system in ("map", "kingdom", "court") if plays(state, system)] == ["court"]
    assert (len(state.all(Crown)), len(state.all(YearEnd))) == (3, 6)


@pytest.mark.parametrize("size", ["12x7", "12X7", "12х7", "12×7", " 12 * 7 ", "012x07", "12\u00a0x\u00a07"])
def test_a_size_as_people_type_it(tmp_path, size):
    assert run("new", "a", "--size", size) == 0
    assert state_of(tmp_path / "a").get(Grid) == Grid(12, 7)


def test_the_largest_map(tmp_path):
    assert [run("new", "a", "--size", "1000x1000"), run("check", "a"), run("export", "a", "a.json")] == [
        0
    ] * 3
    assert json.loads((tmp_path / "a.json").read_bytes())["records"]["grid"][0]["height"] == 1000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("new game", "already exists"),
        ("new notes.txt --demo", "already exists"),
        ("new .", "already exists"),
        ("new nowhere/a", "no such file"),
        ("new a --size 40", "is not a size"),
        ("new a --size 4.5x3", "is not a size"),
        ("new a --size 0x5", "out of range"),
        ("new a --size 2001x5", "out of range"),
        ("new a --size 5x5 --demo", "at least"),
        ("new", "FILE"),
        ("new a --colour", "--colour"),
        ("check nothing", "no such file"),
        ("check two\nlines", "no such file"),
        ("check \udcff", "no such file"),
        ("check notes.txt", "not a Hexcrown campaign"),
        ("check .", "is a folder"),
        ("export game game", "would destroy it"),
        ("export game notes.txt", ".json"),
        ("export game nowhere/a.json", "no such file"),
        ("export notes.txt a.json", "not a Hexcrown campaign"),
        ("advance game", "--months"),
        ("advance game --months 0", "out of range"),
        ("advance game --months many", "many"),
        ("advance game --months 1 --seed x", "--seed"),
        ("advance nothing --months 1", "no such file"),
        ("chekc game", "--help"),
    ],
    ids=ascii,
)
def test_an_error_is_one_line_and_touches_no_file(saved, arguments, words, capsys):
    saved.rename(saved.with_name("game"))
    saved.with_name("notes.txt").write_text("Dear diary")
    before = contents(saved.parent)
    assert run(*arguments.split(" ")) != 0
    assert_one_line(*capsys.readouterr(), words)
    assert contents(saved.parent) == before


def test_an_open_campaign_can_be_checked_and_exported_but_not_advanced(table, capsys):
    assert run("advance", table.path, "--months", 1) == 1
    assert_one_line(*capsys.readouterr(), "already open")
    assert [run("check", table.path), run("export", table.path, "a.json")] == [0, 0]


def test_errors_follow_the_system_s_language():
    result = hexcrown("check", "nothing", env={"LANGUAGE": "", "LC_ALL": "ru_RU.UTF-8"})
    assert result.returncode == 1
    assert (
        result.stderr == f"hexcrown: {render(UserError('error.not_found', file='nothing').message, 'ru')}\n"
    )


@on_linux
@pytest.mark.parametrize("arguments", ["new b", "advance game --months 3", "export game old.json"])
def test_a_write_that_the_system_refuses_leaves_every_file_as_it_was(saved, arguments):
    import resource

    saved.rename(saved.with_name("game"))
    saved.with_name("old.json").write_text("{}")
    before = contents(saved.parent)
    result = hexcrown(
        *arguments.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    assert result.returncode == 1
    assert_one_line(result.stdout, result.stderr, "could not be read or written")
    assert contents(saved.parent) == before


@on_linux
def test_the_window_without_a_display_is_one_line_too():
    result = hexcrown()
    assert result.returncode == 1
    assert_one_line(result.stdout, result.stderr, "")
    assert "no display" in result.stderr or "apt install" in result.stderr


@on_linux
def test_a_missing_library_is_named_with_its_package():
    with pytest.raises(UserError) as caught:
        require_libraries({"libc.so.6": "libc6", "libabsent.so.9": "libabsent9"})
    assert render(caught.value.message).endswith("apt install libabsent9")


def test_the_demo_has_a_capital_a_government_and_a_rival(demo):
    state = state_of(demo)
    kingdoms = [kingdom.realm for kingdom in state.all(Kingdom)]
    assert [state.get(Realm, realm).npc for realm in kingdoms] == [False, True]
    for realm in kingdoms:
        assert size(state, realm) > 1 and capital_of(state, realm) and len(leaders(state, realm)) >= 10


def test_the_same_seed_gives_the_same_export_in_any_process(demo, tmp_path):
    exports = []
    for name, seed in (("1", 7), ("2", 7), ("3", 8)):
        shutil.copy(demo, name)
        assert (
            hexcrown("advance", name, "--months", 12, "--seed", seed, env={"PYTHONHASHSEED": name}).returncode
            == 0
        )
        assert run("export", name, "out.json") == 0
        exports.append((tmp_path / "out.json").read_bytes())
    assert exports[0] == exports[1] != exports[2]


def test_the_demo_advances_240_months_passes_the_check_and_is_undone_in_one_go(demo, tmp_path):
    path, start = shutil.copy(demo, tmp_path / "game"), state_of(demo)
    assert [run("advance", path, "--months", 240, "--seed", 1), run("check", path)] == [0, 0]
    with closing(Session.open(path)) as session:
        assert now(session.campaign) == now(start) + 240
        assert size(session.campaign, 1) > size(start, 1)
        session.travel(back=True)
        assert session.campaign == start
