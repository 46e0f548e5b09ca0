"""What the players are let know."""

import msgspec
import pytest

from rules.campaign.dealings import PlaceBanner
from rules.campaign.players import players_entries, players_view
from rules.court.records import Crown, Movement, Order
from rules.hexmap.fog import Fog, fog_at, fog_window
from rules.hexmap.grid import Grid
from rules.hexmap.records import HexNote, terrain_id
from rules.hexmap.revealing import PaintFog
from rules.kingdom.grants import AssignHexes
from rules.kingdom.omens import RevealEvent
from rules.kingdom.records import City, Feature, Kingdom, Omen
from rules.war.marching import ShowBanner
from rules.war.records import Banner
from tests.support.court import Court
from tests.support.secrets import PUBLIC, SECRET, plant_secrets, set_scene


def everything(state):
    return msgspec.json.encode([state.all(kind) for kind in list(state.tables)]).decode()


def told(table):
    entries = (entry for _, entry in table.session.file.entries(1000))
    return msgspec.json.encode(players_entries(table.state, entries)).decode()


@pytest.fixture
def plotted(table):
    set_scene(table)
    plant_secrets(table)
    return table


def test_no_secret_is_in_the_view_or_the_news_and_all_that_is_public_is(plotted):
    view = everything(players_view(plotted.state))
    assert SECRET in everything(plotted.state) and SECRET not in view + told(plotted)
    assert [name for name in PUBLIC if name not in view] == []
    assert "Tarnford" in told(plotted)


def test_each_grade_of_fog_shows_more(plotted):
    at = plotted.state.get(Grid).hex_at
    cave, city = at(5, 2), at(9, 10)

    def known():
        view = players_view(plotted.state)
        return terrain_id(view, city), [each.hex for each in (*view.all(City)[1:], *view.all(Feature))]

    assert known() == ("", [])
    plotted.set_up(PaintFog((city,), Fog.SEEN))
    assert known() == ("plains", [city])
    assert not players_view(plotted.state).find(Kingdom, 2)
    plotted.set_up(PaintFog((cave,), Fog.EXPLORED))
    assert known() == ("plains", [city, cave])


def test_the_view_gives_the_same_grades_and_the_players_own_land_is_never_fogged(plotted):
    grid = plotted.state.get(Grid)
    plotted.set_up(AssignHexes(1, (grid.hex_at(20, 20),)))
    plotted.set_up(PaintFog((grid.hex_at(20, 20),), Fog.UNKNOWN))
    view = players_view(plotted.state)
    assert (fog_window(view, *grid.bounds()) == fog_window(plotted.state, *grid.bounds())).all()
    grades = [fog_at(view, grid.hex_at(*place)) for place in ((3, 3), (4, 3), (8, 10), (20, 20))]
    assert grades == [Fog.EXPLORED, Fog.SEEN, Fog.UNKNOWN, Fog.EXPLORED]


def test_a_note_may_give_its_name_alone_and_an_event_shows_once_revealed(plotted):
    assert [(each.name, each.text) for each in players_view(plotted.state).all(HexNote)] == [
        ("Open note", "")
    ]
    assert not players_view(plotted.state).all(Omen)
    plotted.do(RevealEvent(1))
    assert players_view(plotted.state).all(Omen) == plotted.state.all(Omen)


def test_a_foreign_army_shows_only_when_public_and_in_sight_and_then_only_its_strength(new_table):
    table = new_table(systems=("map", "court", "war"))
    ours, theirs = Court(table, "Ours", army=10), Court(table, "Theirs", npc=True, army=40, funds=77)
    place = table.state.get(Grid).hex_at(5, 5)
    for court in (ours, theirs):
        table.set_up(PlaceBanner(court.id, "army", place))
    for step in (ShowBanner(2, public=True), PaintFog((place,), Fog.SEEN)):
        view = players_view(table.state)
        assert [each.realm for each in view.all(Banner)] == [ours.id] and "Theirs" not in everything(view)
        table.set_up(step)
    crown = players_view(table.state).get(Crown, theirs.id)
    assert (crown.army, crown.funds) == (40, 0)


def test_the_courts_plots_stay_hidden_and_a_theft_leaves_no_gap(new_table):
    table = new_table(systems=("court",))
    court = Court(table, funds=50)
    thief = court.add("Anna")
    court.office(thief)
    court.movement(name=f"{SECRET} league", secret=True)
    table.do(court.now("theft", thief, amount=7, text=f"{SECRET} theft"), 20)
    view = players_view(table.state)
    assert (court.crown.funds, view.get(Crown, court.id).funds) == (43, 50)
    assert not view.all(Movement) and not view.all(Order)
    assert SECRET not in everything(view) + told(table)
