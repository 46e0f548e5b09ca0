"""What the court's pages offer and ask: influence, the harvest, a player's die, a large council."""

import pytest

from app.formats.rulesets import default_rule_set
from rules.campaign.month import EndYear
from rules.campaign.new import new_campaign
from rules.core.calendar import this_year
from rules.core.dates import SetCalendar
from rules.court.characters import WriteCharacter
from rules.court.council import Reshuffle, WritePost
from rules.court.orders import GiveOrder
from rules.court.records import Crown, Motion, Order, Plan
from rules.court.sheets import sheet_of
from rules.court.states import CrownKing, FoundState
from rules.hexmap.grid import Grid
from tests.figures.play import Play
from tests.support.court import Court
from tests.ui.driver import LAPTOP
from tests.ui.yearly import tab

KING, ANNA, BORIS = 1, 2, 3


@pytest.fixture
def court(gm):
    gm.begin(new_campaign(default_rule_set(), Grid(8, 8), "plains", ("map", "court", "war")))
    people = (WriteCharacter(1, name, f"{name}'s player") for name in ("Oswin", "Anna", "Boris"))
    gm.arrange(
        FoundState("Valdor"), *people, CrownKing(1, KING), WritePost(1, "Chancellor"), Reshuffle(1, ANNA)
    )
    return gm


def influence(gm):
    return [sheet_of(gm.state, person).influence for person in (ANNA, BORIS)]


def test_influence_is_offered_with_an_office_and_for_a_favour(court):
    tab(court, "court", "council")
    assert not court.all("office_influence")
    court.fill(post_1=BORIS)
    assert influence(court) == [25, 25]
    court.click("office_influence")
    court.submit(by_1=-4)
    assert influence(court) == [21, 35] and not court.all("office_influence")
    court.fill(post_1=ANNA)
    court.press("Ctrl+Z")
    assert not court.all("office_influence")
    court.click("favour")
    court.submit(person=BORIS)
    assert influence(court) == [21, 40] and "royal favour" in court.report


def test_a_harvest_moves_the_standard_of_living_and_is_news(court):
    tab(court, "court", "state")
    court.click("harvest")
    court.submit(harvest="failed_harvest")
    crown = court.state.get(Crown, 1)
    assert (crown.living, crown.contentment) == (20, 44)
    court.click("copy_year")
    assert "A failed harvest.\nOutcome: standard of living" in court.find("copy").toPlainText()


def test_the_players_dice_for_loans_are_asked_for_and_the_app_rolls_the_rest(court):
    plans = Plan("loan", ANNA, 2, amount=5), Plan("action", KING, 2, "Hunt"), Plan("loan", BORIS, 2, amount=5)
    court.arrange(*map(GiveOrder, plans))
    tab(court, "court", "orders")
    court.dice.faces = [7, 9]
    court.click("resolve_all")
    assert "Anna's player" in court.text()
    court.submit(die=19)
    court.submit()
    assert [order.result.total.parts[0].value for order in court.state.all(Order)] == [19, 7, 9]


def test_a_motion_before_forty_councillors_fits_the_screen(gm):
    home, court = Court(Play().begin(systems=("court",))), gm
    home.add_king()
    for number in range(40):
        home.office(home.add(f"Lord {number}", npc=True), council=True)
    gm.begin(home.state)
    tab(court, "court", "council")
    court.click("put_motion", "all_nay")
    court.fill(text="A tax", will="overrule", vote_41="aye")
    assert court.dialog.height() < LAPTOP[1]
    court.submit()
    assert [vote for _, vote in court.state.all(Motion)[0].votes] == ["nay"] * 39 + ["aye"]


def test_a_later_calendar_leaves_the_charted_years_side_by_side(court):
    court.arrange(EndYear(), SetCalendar(1774, 0), EndYear())
    tab(court, "court", "history")
    assert list(court.find("tabs").currentWidget().curves["funds"].xData) == [0, 1, 2]


def test_a_new_campaign_begins_in_the_year_that_is_typed(gm):
    gm.command("new")
    gm.fill(ground="", system_court=True, year=1774)
    gm.submit(path=gm.folder / "france")
    assert this_year(gm.state) == 1774
    gm.command("copy_year")
    assert gm.find("year").values == [1774]
