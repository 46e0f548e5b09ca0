"""The list of the map's terrains, and the form of one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from app.render.art import pictures_of
from app.render.rasters import encode
from app.text.words import reason, say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.live import Live
from app.ui.widgets.basics import button, elided, icon_button
from app.ui.widgets.choices import GROUNDS, ground_colours
from app.ui.widgets.fields import Dialog, Picker, picker
from app.ui.widgets.layouts import STRETCH, column, row, scrolling
from app.ui.widgets.pictures import choose_picture
from app.ui.widgets.reuse import reused
from app.ui.widgets.swatches import hex_icon, terrain_icon
from rules.campaign.terrains import RemoveTerrain
from rules.core.actions import Done, Outcome, Refused
from rules.core.messages import Text
from rules.core.records import find_row
from rules.hexmap.annotations import TerrainPicture
from rules.hexmap.grid import Grid
from rules.hexmap.records import STANDARD_TERRAINS, MapRules, Terrain
from rules.hexmap.terrains import PICTURE_SIDE, WriteTerrain

_NEW = Terrain("", 0, Text("", ""), GROUNDS["meadow"], counts_as="plains")
_OWN_PICTURE = "file"


def _picture(icon: QIcon, size: int) -> QLabel:
    widget = reused(QLabel)
    widget.setPixmap(icon.pixmap(size, size))
    return widget


class TerrainForm(Form):
    def __init__(self, game: Game, parent: QWidget, old: Terrain) -> None:
        title = tr("terrains.edit", name=old.name) if old.id else tr("terrains.new")
        super().__init__(game, parent, title)
        terrains, picture = game.state.get(MapRules).terrains, game.state.find(TerrainPicture, old.code)
        self._old, self._image = old, picture.image if picture else b""
        self._standard = [(row.id, say(row.name)) for row in terrains if row.id in STANDARD_TERRAINS]
        self._name = self.text(tr("dialog.title"), "name", say(old.name))
        rules = {row.id: say(row.name) for row in terrains if row.id in (*STANDARD_TERRAINS, old.counts_as)}
        self._counts_as = self.pick(
            tr("terrains.counts_as"),
            "counts_as",
            [*rules.items(), ("", tr("terrains.barren"))],
            old.counts_as,
        )
        self.fields.setRowVisible(self._counts_as, old.id not in STANDARD_TERRAINS)
        self._colour = ground_colours(old.colour)
        self.add(tr("realm.colour"), self._colour)
        self._colour.changed.connect(self.edited)
        self._art: Picker[str] = picker([], name="art")
        self._offer_art(_OWN_PICTURE if picture else old.art)
        browse = partial(choose_picture, self, tr("terrains.picture"), game.preferences.folder, self._take)
        self.add(
            tr("terrains.picture"),
            row((self._art, 1), button(tr("terrains.from_file"), browse, name="browse")),
        )
        self.watch(self._art)

    def _offer_art(self, current: str) -> None:
        options = {"": tr("terrains.usual_art"), **dict(self._standard), "farm": tr("loss.farm")}
        options["none"] = tr("terrains.no_art")
        if self._image:
            options[_OWN_PICTURE] = tr("terrains.own_art")
        options.setdefault(current, tr("terrains.kept_art"))
        with QSignalBlocker(self._art):
            self._art.offer(options.items(), current)

    def _take(self, image: QImage) -> None:
        if max(image.width(), image.height()) > PICTURE_SIDE:
            keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            image = image.scaled(PICTURE_SIDE, PICTURE_SIDE, keep, smooth)
        self._image = encode(image.convertToFormat(QImage.Format.Format_ARGB32), b"png")
        self._offer_art(_OWN_PICTURE)
        self.edited.emit()

    def action(self, unnamed: str = "") -> WriteTerrain:
        old, typed, own = self._old, self._name.text() or unnamed, self._art.value() == _OWN_PICTURE
        name = old.name if typed == say(old.name) else Text(typed, typed)
        art, image = (old.art, self._image) if own else (self._art.value(), b"")
        return WriteTerrain(name, self._colour.value(), self._counts_as.value(), art, image, old.id)

    def sample(self, _: Outcome) -> QLayout | None:
        """Its hexes, which can be seen before it has a name."""
        outcome = self.game.preview(self.action(unnamed="?"))
        if not isinstance(outcome, Done):
            return None
        state = self.game.state.after(outcome.changes)
        terrains = state.get(MapRules).terrains
        terrain = find_row(terrains, self._old.id) or terrains[-1]
        icons = (hex_icon(terrain.colour, each, state.get(Grid)) for each in pictures_of(state, terrain.code))
        return row(STRETCH, *(_picture(icon, 84) for icon in icons), STRETCH)


def edit_terrain(game: Game, parent: QWidget, old: Terrain = _NEW) -> None:
    def take_in_hand() -> None:
        if not old.id:
            game.view.terrain = game.state.get(MapRules).terrains[-1].id
            game.go("map", tool="brush")

    form = TerrainForm(game, parent, old)
    form.run(form.action, take_in_hand, form.sample)


class TerrainList(Live):
    def __init__(self, game: Game, dialog: Dialog) -> None:
        super().__init__(game)
        self._dialog = dialog

    def _remove(self, terrain: Terrain) -> None:
        outcome = self.game.preview(RemoveTerrain(terrain.id))
        self._dialog.complain(reason(outcome.objections[0]) if isinstance(outcome, Refused) else "")
        if isinstance(outcome, Done):
            self.game.do(RemoveTerrain(terrain.id))

    def _row(self, terrain: Terrain) -> QLayout:
        state, name = self.game.state, say(terrain.name)
        rules = find_row(state.get(MapRules).terrains, terrain.counts_as)
        edit, remove = self.opens(edit_terrain, terrain), partial(self._remove, terrain)
        own = terrain.id not in STANDARD_TERRAINS
        return row(
            _picture(terrain_icon(state, terrain), 30),
            (elided(name), 1),
            elided(tr("terrains.as", name=rules.name), "muted small") if rules else None,
            icon_button("close", tr("terrains.remove", name=name), remove, f"remove_{terrain.id}")
            if own
            else None,
            icon_button("pencil-outline", tr("terrains.edit", name=name), edit, f"edit_{terrain.id}"),
        )

    def build(self) -> QLayout:
        """The GM's own come first."""
        terrains = sorted(self.game.state.get(MapRules).terrains, key=lambda row: row.id in STANDARD_TERRAINS)
        return column(*map(self._row, terrains), STRETCH, spacing=2)


def list_terrains(game: Game, parent: QWidget) -> None:
    dialog = Dialog(parent.window(), tr("terrains.title"), tr("terrains.intro"), tr("setup.done"))
    area = scrolling(TerrainList(game, dialog))
    area.setMinimumHeight(340)
    dialog.extra.addWidget(area)
    add = button(f"{tr('terrains.new')}…", partial(edit_terrain, game, dialog), "plus", name="add_terrain")
    dialog.buttons.insertWidget(0, add)
    dialog.cancel.hide()
    dialog.open()
