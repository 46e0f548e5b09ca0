"""The forms of a marker, a label and a rumour."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from app.render.art import INK
from app.render.marker_icons import GLYPHS
from app.text.words import tr
from app.ui.game import Game
from app.ui.map.forms.fields import run_on_map
from app.ui.parts.audiences import AudienceField
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.parts.realm_forms import COLOURS
from app.ui.widgets import theme
from app.ui.widgets.choices import Choices, ColourField
from rules.core.hexes import Hex
from rules.hexmap.annotating import LONGEST_RUMOUR, PutLabel, PutMarker, SpreadRumour, remove_action
from rules.hexmap.annotations import LABEL_SIZES, Label, Marker, Rumour


def _ink(form: Form, colour: str) -> ColourField:
    names = {value: tr(f"colour.{name}") for name, value in COLOURS.items() if name != "slate"}
    field = ColourField(colour, {INK: tr("map.ink")} | names)
    form.add(tr("realm.colour"), field)
    field.changed.connect(form.edited)
    return field


def _marker(form: Form, old: Marker) -> None:
    name = form.name(old.name, tr("dialog.optional"))
    options = {icon: (theme.icon(glyph), tr(f"marker.{icon}")) for icon, glyph in GLYPHS.items()}
    icon = Choices("icon", options, old.icon, 8, 26)
    form.add(tr("map.sign"), icon)
    icon.changed.connect(form.edited)
    colour, audience = _ink(form, old.colour), AudienceField(form, old.audience)

    def action() -> PutMarker:
        return PutMarker(
            Marker(old.id, old.hex, icon.value(), name.text(), colour.value()).told_to(audience.value())
        )

    run_on_map(form, action)


def _label(form: Form, old: Label) -> None:
    text = form.text(tr("map.text"), "text", old.text)
    size = form.number(tr("map.label_size"), "size", old.size, *LABEL_SIZES)
    angle = form.number(tr("map.label_angle"), "angle", old.angle, -180, 180)
    for field, suffix, step in ((size, "%", 10), (angle, "°", 5)):
        field.setSuffix(suffix)
        field.setSingleStep(step)
    colour, audience = _ink(form, old.colour), AudienceField(form, old.audience)

    def action() -> PutLabel:
        label = replace(old, text=text.text(), size=size.value(), angle=angle.value())
        return PutLabel(replace(label, colour=colour.value()).told_to(audience.value()))

    run_on_map(form, action)


def edit_annotation(game: Game, parent: QWidget, thing: Marker | Label) -> None:
    """One whose id is 0 is new."""
    form = Form(game, parent, tr(f"map.{thing.kind}_title", hex=thing.hex), about=thing.id or thing.hex)
    if thing.id:
        removal(form, remove_action(thing))
    if isinstance(thing, Marker):
        _marker(form, thing)
    else:
        _label(form, thing)


def edit_rumour(game: Game, parent: QWidget, hex: Hex) -> None:
    old = game.state.find(Rumour, hex)
    form = Form(game, parent, tr("map.rumour_title", hex=hex), tr("map.rumour_intro"), about=hex)
    text = form.text(tr("map.text"), "text", old.text if old else "", longest=LONGEST_RUMOUR)
    if old:
        removal(form, SpreadRumour(hex, ""))
    form.run(lambda: SpreadRumour(hex, text.text()))
