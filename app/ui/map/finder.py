"""Going to a hex by its label, or to a place by its name or its notes."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.text.words import say, tr, word_options
from app.ui.map.view import MapView
from app.ui.widgets import theme
from app.ui.widgets.basics import button, note
from app.ui.widgets.fields import Dialog, plain_list, search_field
from rules.campaign.places import Place, find_places
from rules.core.refusals import LONGEST_NAME
from rules.hexmap.grid import Grid
from rules.key.entries import SIFTS
from rules.key.records import HexSite

MOST = 100
_ICONS = {
    "hex": "hexagon-outline",
    "city": "castle",
    "building": "home-outline",
    "note": "text",
    "marker": "map-marker-outline",
    "label": "format-text",
    "feature": "star-four-points-outline",
    "province": "home-group",
    "rumour": "chat-question-outline",
    "site": "book-open-page-variant-outline",
    "party": "hiking",
}


def _icon(place: Place) -> QIcon:
    icon = QIcon(theme.pixmap(_ICONS[place.kind], "muted", 20, 2))
    icon.addPixmap(theme.pixmap(_ICONS[place.kind], "on_accent", 20, 2), QIcon.Mode.Selected)
    return icon


class PlaceFinder(Dialog):
    def __init__(self, view: MapView) -> None:
        super().__init__(view.window(), tr("command.find_place").rstrip("…"), ok=tr("finder.go"))
        self._view = view
        self._found: list[Place] = []
        hint = tr("finder.hint", hex=view.game.state.get(Grid).corner)
        self._query = search_field("query", hint, LONGEST_NAME)
        self.add(tr("finder.query"), self._query)
        self.watch(self._query)
        sifts = [("", tr("key.sift.all")), *word_options("key.sift.", SIFTS)]
        self._sift = self.pick(tr("key.sift_title"), "sift", sifts)
        self.fields.setRowVisible(self._sift, bool(view.game.state.all(HexSite)))
        self._light = button(tr("key.light"), self._light_all, "filter-outline", name="light")
        self.buttons.insertWidget(0, self._light)
        self._query.taken.connect(self.ok.click)
        self._list = self._query.steers = QListWidget()
        plain_list(self._list, "found", tr("finder.found"))
        self._list.setMinimumHeight(300)
        self.setMinimumWidth(560)
        self._list.itemDoubleClicked.connect(self.submit)
        self._count = note("")
        self.extra.addWidget(self._list)
        self.extra.addWidget(self._count)
        self.edited.connect(self._search)
        self._search()

    def _search(self) -> None:
        found = find_places(self._view.game.state, self._query.text(), MOST + 1, self._sift.value())
        self._found = found[:MOST]
        self._list.clear()
        for place in self._found:
            kind = tr(f"place.{place.kind}")
            about = " · ".join(
                filter(None, (say(place.hex), kind * (kind != say(place.title)), place.detail))
            )
            self._list.addItem(QListWidgetItem(_icon(place), f"{say(place.title)}\n{about}"))
        self._list.setCurrentRow(0)
        self.ok.setEnabled(bool(found))
        self._light.setEnabled(bool(found and (self._query.text().strip() or self._sift.value())))
        self._count.setText(
            tr("finder.more", most=MOST) if found[MOST:] else "" if found else tr("finder.nothing")
        )

    def _light_all(self) -> None:
        self._view.game.view.sift = self._query.text().strip(), self._sift.value()
        self.accept()
        self._view.game.go("map")
        self._view.setFocus()

    def submit(self) -> None:
        hex = self._found[self._list.currentRow()].hex
        self.accept()
        self._view.game.seek(hex)
        self._view.camera.visit(hex)
        self._view.setFocus()
