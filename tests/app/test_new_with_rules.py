"""`hexcrown new --rules`: a campaign that starts from an exported rule set, whole or partial."""

from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from app.cli import main
from app.formats.rulesets import export_rules
from app.session import Session
from rules.core.messages import Text
from rules.core.realms import Realm
from rules.core.state import Campaign
from rules.court.ruleset import Scale
from rules.hexmap.grid import Grid
from rules.hexmap.records import Terrain
from rules.hexmap.terrains import hexes_painted
from rules.house.editing import pruned
from rules.house.rule_set import rule_set_of
from tests.figures.variants import BARE, RENAMED
from tests.support.house import DEFAULTS, changed

SHORT = "[kingdom.sheet]\nbase_dc = 15\n\n[war]\nhome_bonus = 3\n"
FEN = Terrain("fen", 9, Text("Fen", "Топь"), "#336655", counts_as="swamp")
ODD = {
    "dear": changed({"kingdom.land.claim_price": 500, "kingdom.founding.picks": 1}),
    "bare": pruned(replace(BARE, map=DEFAULTS.map)),
    "renamed": pruned(replace(RENAMED, map=DEFAULTS.map)),
    "narrow": changed(
        {
            "court.scales": dict.fromkeys(DEFAULTS.court.scales, Scale(1, 3, 2)),
            "court.actions.time": 1,
            "court.council.heaviest": 1,
            "war.stakes": (50,),
            "morale.readiness": 1,
            "morale.highest_ideology": 0,
        }
    ),
}


@pytest.fixture(autouse=True)
def in_english(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


def new(rules, *flags):
    if isinstance(rules, str):
        Path("rules.toml").write_text(rules, "utf-8")
    else:
        export_rules(Campaign.of(rules.records()), Path("rules.toml"))
    return main(["new", "game", "--rules", "rules.toml", *flags])


def started(step=None):
    with closing(Session.open(Path("game"))) as session:
        if step is not None:
            session.travel_to(step)
        return session.campaign


@pytest.mark.parametrize("flags", ["", "--size 9x7", "--generate oak --size 9x7", "--court", "--demo"])
def test_a_short_file_changes_what_it_names_from_the_first_step_with_any_other_flag(flags, capsys):
    assert new(SHORT, *flags.split()) == 0 and capsys.readouterr().err == ""
    state = started()
    assert bool(state.all(Realm)) == (flags in ("--court", "--demo"))
    assert (state.get(Grid).width == 9) == ("9x7" in flags)
    wanted = changed({"kingdom.sheet.base_dc": 15, "war.home_bonus": 3})
    assert rule_set_of(state) == rule_set_of(started(0)) == wanted


@pytest.mark.parametrize("name", ODD)
def test_the_demo_plays_under_rules_that_it_was_not_written_for(name):
    assert new(ODD[name], "--demo") == 0
    assert rule_set_of(started()) == ODD[name] and len(started().all(Realm)) > 2


def test_the_demo_paints_no_land_with_a_terrain_of_the_files_own():
    assert new(changed({"map.terrains": (*DEFAULTS.map.terrains, FEN)}), "--demo") == 0
    forest = next(each for each in DEFAULTS.map.terrains if each.id == "forest")
    assert hexes_painted(started(), FEN) == 0 < hexes_painted(started(), forest)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Line 1"),
        ("[kingdom.sheet]\nbase_dc = fifteen", "Line 2"),
        ("[kingdom.sheet]\nbase_cd = 15", "base_dc"),
        ("[kingdom.income]\ntax_divisor = 0\ngold_a_deposit = 0", "has 2 problems"),
        ("[kingdom.land]\nroad_prices = { forrest = 2 }", "forest"),
        ('[[map.terrains]]\nid = "plains"\nname = "Plains"\ncolour = "#aabbcc"', "Hills"),
    ],
)
def test_a_bad_file_is_explained_in_one_line_and_nothing_is_created(text, said, tmp_path, capsys):
    assert new(text, "--demo") == 1
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and err.startswith("hexcrown: rules.toml has ") and said in err
    assert [path.name for path in tmp_path.iterdir()] == ["rules.toml"]


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["new", "game", "--rules", "lost.toml"]) == 1
    assert "lost.toml" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_caution_is_told_and_stops_nothing(capsys):
    assert new("[kingdom.sheet]\nnatural_success = 30") == 0
    assert "Line 2, kingdom.sheet.natural_success" in capsys.readouterr().err
    assert rule_set_of(started()).kingdom.sheet.natural_success == 30
