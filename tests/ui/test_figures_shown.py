"""The figures that only the window follows: pictures, words on a card, and what a form proposes."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from app.render.picture import render_map
from app.ui.pages.court.movements_page import MovementsPage
from app.ui.pages.kingdom.district_view import DistrictScene, DistrictView
from app.ui.pages.kingdom.realm_forms import found_kingdom
from rules.court.movements import WriteMovement
from rules.hexmap.edits import PaintTerrain
from rules.kingdom.grants import PlaceFeature
from rules.kingdom.records import City
from tests.figures.cells import cells, is_seen_in_the_window, path_of
from tests.figures.following import Witness
from tests.figures.kingdom import FIELD, build, realm
from tests.figures.play import DEFAULTS
from tests.figures.yearly import court


def test_the_window_follows_the_figures_that_play_does_not_read(gm):
    gm.begin()
    gm.window.workspace.hide()

    def shown(play):
        gm.game.session.campaign = play.state
        return gm.game

    def district(play, building):
        play.enter(realm())
        play.force(build(building.id))
        view, city = DistrictView(shown(play), lambda: None), play.state.get(City, 1)
        view.scene = DistrictScene(city, city.districts[0])
        view.resize(300, 300)
        yield view.grab().toImage()

    def picture(play, row):
        play.enter(realm())
        is_terrain = hasattr(row, "code")
        play.do(PaintTerrain((FIELD,), row.id) if is_terrain else PlaceFeature(FIELD, row.id, "", "inn"))
        yield render_map(play.state, 420)

    def founding(play, _):
        found_kingdom(shown(play.begin()), gm.window)
        form = gm.dialog
        offered = form.findChild(QSpinBox, "treasury").value(), form.findChild(QComboBox, "preset").values
        form.reject()
        yield offered

    def movement(play, trend):
        play.enter(court())
        play.do(WriteMovement(1, "The League", "commons", "", 50, trend.least, movement=1))
        page = MovementsPage(shown(play))
        page.show()
        text = gm.text(page)
        page.deleteLater()
        yield text

    scenes = {"cities": district, "features": picture, "terrains": picture, "founding": founding}
    witness = Witness(lambda path: [scenes.get(path.split(".")[1], movement)])
    places = [place for place in cells(DEFAULTS) if is_seen_in_the_window(path_of(place))]
    assert places and [path_of(place) for place in places if not witness.follows(place)] == []
