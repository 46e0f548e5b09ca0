"""A rule set that was stored before a figure existed takes the figure's default, in its history too."""

from contextlib import closing

import pytest

from app import default_rules
from app.session import Session
from app.storage.check import check
from app.storage.timeline import visit
from rules.campaign.house_rules import ChangeRules
from rules.campaign.new import new_campaign
from rules.core.joins import JoinRules
from rules.hexmap.grid import Grid
from rules.house.rule_set import rule_set_of
from tests.support.files import failure, tamper
from tests.support.house import DEFAULTS, changed

HOUSE = changed({"kingdom.sheet.base_dc": 15, "court.actions.target": 9})


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "old.hexcrown"
    with closing(Session.create(path, new_campaign(DEFAULTS.records(), Grid(3, 3), "plains"))) as session:
        session.play(ChangeRules(HOUSE))
    return path


def forget(path, kind, place):
    cut = f"json_remove({{}}, '$.{place}')".format
    before = path.read_bytes()
    tamper(
        path,
        f"UPDATE records SET body = {cut('body')} WHERE kind = '{kind}';"
        f"UPDATE changes SET before = {cut('before')}, after = {cut('after')} WHERE kind = '{kind}'",
        seal=True,
    )
    assert path.read_bytes() != before


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        ("kingdom_rules", "sheet.anarchy"),
        ("kingdom_rules", "steward"),
        ("kingdom_rules", "cities.buildings"),
        ("kingdom_rules", "steward.safe_odds.build"),
        ("kingdom_rules", "cities.buildings[0].upgrade_price"),
        ("court_rules", "scales.prestige"),
        ("court_rules", "movements.answers.concede.success"),
    ],
)
def test_what_a_stored_rule_set_lacks_takes_its_default(path, kind, place):
    forget(path, kind, place)
    assert check(path).steps == 1
    with closing(Session.open(path)) as session:
        assert rule_set_of(session.campaign) == HOUSE
        assert rule_set_of(visit(session.file, session.campaign, 0).state) == DEFAULTS
        session.travel(back=True)
        assert rule_set_of(session.campaign) == DEFAULTS
        session.travel(back=False)
        assert rule_set_of(session.campaign) == HOUSE


def test_a_terrain_left_out_of_a_price_list_stays_out(path):
    forget(path, "kingdom_rules", "land.farm_prices.hills")
    with closing(Session.open(path)) as session:
        assert list(rule_set_of(session.campaign).kingdom.land.farm_prices) == ["plains"]


def test_a_row_has_no_default_for_what_it_must_say(path):
    forget(path, "kingdom_rules", "cities.buildings[0].price")
    assert failure(Session.open, path) == "error.damaged"


def test_only_a_later_systems_record_may_be_lacking_whole(path, monkeypatch):
    tamper(path, "DELETE FROM records WHERE kind = 'join_rules'")
    assert failure(Session.open, path) == "error.damaged"
    monkeypatch.setattr(default_rules, "LATER_PARTS", (JoinRules,))
    with closing(Session.open(path)) as session:
        assert rule_set_of(session.campaign) == HOUSE
        session.play(ChangeRules(changed({"join.points_a_fund": 3})))
        session.travel_to(0)
        assert rule_set_of(session.campaign) == DEFAULTS
    assert check(path).steps == 0


def test_a_program_that_knows_nothing_of_a_later_record_still_starts_a_campaign(tmp_path, monkeypatch):
    monkeypatch.setattr(default_rules, "LATER_PARTS", (JoinRules,))
    known = [record for record in HOUSE.records() if not isinstance(record, JoinRules)]
    with closing(Session.create(tmp_path / "new.hexcrown", new_campaign(known, Grid(3, 3)))) as session:
        assert rule_set_of(session.campaign) == HOUSE
