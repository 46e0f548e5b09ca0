import pytest

from rules.hexmap.annotations import Label
from rules.hexmap.records import EdgeRiverLayer, RiverLayer, RoadLayer, SurveyLayer, TrailLayer
from tests.support.maps import DRAWINGS, TERRAIN, located, tiles, worldographer, wxx


@pytest.mark.parametrize(
    ("orientation", "centre", "around"),
    [
        ("COLUMNS", (375, 600), {"NE": (2, 1), "SW": (0, 2)}),
        ("ROWS", (600, 375), {"NE": (2, 0), "SW": (1, 2)}),
    ],
)
def test_each_tilerow_is_a_column_in_both_orientations(imported, orientation, centre, around):
    icon = f"<features>{located('feature', *centre)}</features>"
    arrival = imported(wxx(worldographer(icon, orientation=orientation)))
    assert arrival.terrain == TERRAIN and around.items() <= arrival.neighbours(1, 1).items()
    assert arrival.markers == [((1, 1), "dot", "", True)]


def test_the_numbering_is_the_one_that_the_gm_saw(imported):
    shown = (
        'numberFirstCol="1" numberFirstRow="10" numberOrder="ROW_COL" numberPrePad="NO" numberSeparator=","'
    )
    arrival = imported(worldographer(f"<gridandnumbering {shown}/>"))
    assert arrival.terrain[2, 10] == "water" and arrival.neighbours(2, 10)["SE"] == (3, 11)
    assert arrival.grid.label(arrival.grid.hex_at(1, 0)) == "10,2"


def test_icons_labels_notes_and_ways_arrive_with_their_secrecy(imported):
    arrival = imported(wxx(worldographer(DRAWINGS, grid=tiles(secret=[(2, 1)]))))
    assert arrival.markers == [((1, 0), "castle", "Замок", True), ((0, 1), "mine", "", False)]
    label = arrival.state.get(Label, 1)
    assert arrival.labels == [((2, 1), "The Vale", True)] and (label.angle, label.colour) == (-10, "#330000")
    assert arrival.notes == {
        (0, 1): ("", "Gold\nrich", "nothing"),
        (0, 0): ("", "Camp\nTea & bread\nWolves", "nothing"),
    }
    assert arrival.having(SurveyLayer) == {(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)}
    assert arrival.links(RoadLayer) == {((0, 0), (1, 0)), ((1, 0), (2, 1))}
    assert arrival.links(EdgeRiverLayer) == {((0, 0), (1, -1)), ((0, 0), (1, 0)), ((0, 0), (0, 1))}
    assert arrival.having(RiverLayer) == set()


def test_nothing_secret_is_shown_with_something_public(imported):
    secret_name = located(
        "feature", 150, 150, 'type="Town"', located("label", 0, 0, 'isGMOnly="true"', "Cult")
    )
    on_hidden_layer = located("feature", 150, 450, 'mapLayer="Plans"')
    notes = [("150,150", "false", "Market"), ("600,150", "false", "Well"), ("600,150", "true", "Poison")]
    notes += [("600,450", "false", "Fair")]
    written = "".join(
        f'<note key="WORLD,{at}" isGMOnly="{flag}" title="{text}"/>' for at, flag, text in notes
    )
    trail = '<shape tags="trail" isGMOnly="true"><p x="375" y="300"/><p x="375" y="600"/></shape>'
    arrival = imported(
        worldographer(
            '<maplayer name="Plans" isVisible="false"/>',
            f"<features>{secret_name}{on_hidden_layer}</features><notes>{written}</notes><shapes>{trail}</shapes>",
        )
    )
    assert arrival.markers == [((0, 0), "town", "", True), ((0, 1), "dot", "", False)]
    assert [at for at, note in arrival.notes.items() if note[2] != "nothing"] == [(2, 1)]
    assert arrival.having(TrailLayer) == set() and arrival.notes[1, 1][1] == "A secret trail runs here."


def test_an_untagged_blue_line_is_a_river_and_a_border_is_reported(imported):
    points = '<p x="150" y="150"/><p x="150" y="450"/><p type="m" x="600" y="150"/><p x="600" y="9000"/>'
    shapes = f'<shape type="Path" strokeColor="0.2,0.4,0.9,1.0">{points}</shape>'
    shapes += f'<shape tags="border">{points}</shape>'
    arrival = imported(worldographer(f"<shapes>{shapes}</shapes>"))
    assert (
        arrival.links(RiverLayer) == {((0, 0), (0, 1)), ((2, 0), (2, 1))} and "(1): border" in arrival.report
    )


def test_other_levels_and_extra_terrain_are_reported_and_can_be_chosen(imported):
    extra = '<terrainAndLocation name="Classic/Flat Swamp" gmOnly="true" location="225.0,150.0"/>'
    text = worldographer(
        tiles([[2]], level="KINGDOM"),
        f'<extraTerrain><mapLayer name="A">{extra}</mapLayer></extraTerrain>',
        DRAWINGS,
    )
    usual, kingdom, layered = (imported(text, choice) for choice in range(3))
    assert usual.terrain == TERRAIN and "Flat Swamp" in usual.report and "KINGDOM" in usual.report
    assert kingdom.terrain == {(0, 0): "water"} and kingdom.markers == []
    assert layered.terrain == TERRAIN | {(1, 0): "swamp"} and (1, 0) not in layered.having(SurveyLayer)


def test_a_number_that_the_terrain_table_lacks_is_not_a_blank(imported):
    assert imported(worldographer(grid=tiles([[77]]))).terrain == {(0, 0): "77"}


def test_an_overlong_name_stays_whole_in_the_note(imported):
    arrival = imported(worldographer(f"<labels>{located('label', 150, 150, '', 'long ' * 30)}</labels>"))
    assert len(arrival.labels[0][1]) == 80 and arrival.notes[0, 0][1] == ("long " * 30).strip()
