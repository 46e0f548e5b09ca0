"""Every page and form opens in a campaign whose tables are not the default ones."""

import pytest

from rules.campaign.new import new_campaign
from rules.core.systems import SYSTEMS
from rules.court.characters import WriteCharacter
from rules.court.movements import WriteMovement
from rules.court.states import FoundState
from rules.hexmap.grid import Grid
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.grants import AssignHexes
from tests.figures.variants import BARE, RENAMED


@pytest.mark.parametrize("rules", [RENAMED, BARE], ids=["renamed", "bare"])
def test_the_window_needs_no_particular_row(gm, rules):
    gm.begin(new_campaign(rules.records(), Grid(8, 8), rules.map.terrains[0].id, SYSTEMS))
    home = gm.hex(3, 3)
    gm.arrange(
        FoundKingdom("Tarn", ("economy", "stability"), 50),
        AssignHexes(1, tuple(home.within(1))),
        FoundCity(1, home, "Highgate"),
        FoundState("", realm=1, usual_posts=True),
        WriteCharacter(1, "Anna"),
        WriteMovement(1, "The League", "commons", "", 20, 5),
    )
    gm.click_hex((0, 0))
    gm.click("feature")
    gm.submit(kind=rules.kingdom.features[-1].id)
    gm.press("B")
    gm.click_hex((0, 0))
    assert not gm.game.report.objections
    for page in ("kingdom", "court", "war_table"):
        gm.click(f"page_{page}")
        for index in range(gm.find("tabs").count()):
            gm.find("tabs").setCurrentIndex(index)
            gm.settle()
            assert gm.text("tabs"), (page, index)
    for command in ("found", "give_order", "end_year", "calendar"):
        gm.command(command)
        assert gm.dialog, command
        gm.press("Escape")
