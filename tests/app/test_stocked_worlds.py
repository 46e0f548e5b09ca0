"""`hexcrown new --generate SEED --stock`."""

from contextlib import closing

from app.cli import main
from app.session import Session
from rules.hexmap.annotations import Marker
from rules.hexmap.records import RoadLayer
from rules.key.records import HexSite, NamedRegion


def made(path, *flags):
    assert main(["new", str(path), "--size", "24x20", *flags]) == 0
    with closing(Session.open(path)) as session:
        return session.campaign


def test_the_flag_adds_every_stage_and_a_seed_gives_one_world(tmp_path):
    plain = made(tmp_path / "plain.hexcrown", "--generate", "oak")
    one, other = (
        made(tmp_path / f"{n}.hexcrown", "--generate", seed, "--stock")
        for n, seed in enumerate(("oak", " OAK"))
    )
    for kind in (Marker, RoadLayer, NamedRegion, HexSite):
        assert one.all(kind) and not plain.all(kind)
    assert one == other


def test_it_needs_a_seed(tmp_path, capsys):
    assert main(["new", str(tmp_path / "none.hexcrown"), "--stock"]) == 2
    assert "--stock needs --generate" in capsys.readouterr().err and not list(tmp_path.glob("*.hexcrown"))
