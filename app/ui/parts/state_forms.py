"""The forms of a state's sheet."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import say, tr, word_options
from app.ui.game import Game
from app.ui.parts.controls import Controls
from app.ui.parts.forms import Form
from app.ui.parts.live import has_state
from app.ui.parts.realm_forms import spare_colour
from app.ui.widgets.basics import elided, glyph, icon_button, label, note, titled
from app.ui.widgets.fields import spin
from app.ui.widgets.layouts import across, column, row
from rules.core.realms import Realm
from rules.core.state import State
from rules.court.records import STATE_FIELDS, Crown, Field
from rules.court.ruleset import STANDINGS, scale_of
from rules.court.sheets import field_name
from rules.court.states import EditState, FoundState, limits_of
from rules.war.forces import MEANS, Reinforce
from rules.war.records import ARMS, Arm, figures


def _surcharges(form: Form, army: int = 0, navy: int = 0) -> Callable[[], tuple[int, int]]:
    boxes = spin(army, 0, name="army_surcharge"), spin(navy, 0, name="navy_surcharge")
    form.extra.addWidget(note(tr("state.surcharge_hint")))
    form.extra.addLayout(row(label(tr("arm.army")), (boxes[0], 1), 12, label(tr("arm.navy")), (boxes[1], 1)))
    for box, arm in zip(boxes, ARMS, strict=True):
        box.setAccessibleName(f"{tr('part.surcharge')}: {tr(f'arm.{arm}')}")
    form.watch(*boxes)
    return lambda: (boxes[0].value(), boxes[1].value())


def found_state(game: Game, parent: QWidget) -> None:
    """For the realm in view if it has no such sheet yet, or else for a new realm."""
    state = game.state
    joining = None if has_state(game) else state.find(Realm, game.realm)
    form = Form(game, parent, FoundState, tr("state.found_intro"))
    form.setMinimumWidth(660)
    name = form.name(joining.name if joining else "")
    kinds = word_options("state.", ("players", "foreign", "faction"))
    kind = form.pick(tr("hex.feature_kind"), "kind", kinds, "foreign" if state.all(Crown) else "players")
    name.setEnabled(joining is None)
    form.fields.setRowVisible(kind, joining is None)
    posts = form.tick(tr("state.usual_posts"), "posts", not state.all(Crown))
    values = value_fields(
        form, {field: scale_of(state, field).start for field in STATE_FIELDS if "normal" not in field}
    )
    surcharges = _surcharges(form)

    def action() -> FoundState:
        npc, faction = kind.value() != "players", kind.value() == "faction" and not joining
        return FoundState(
            name.text(),
            values(),
            surcharges(),
            spare_colour(state),
            npc,
            faction,
            posts.isChecked(),
            joining.id if joining else 0,
        )

    form.run(action)


def edit_state(game: Game, parent: QWidget, realm: int) -> None:
    crown = game.state.get(Crown, realm)
    form = Form(game, parent, game.state.get(Realm, realm).name, tr("state.edit_intro"))
    form.setMinimumWidth(660)
    values = value_fields(form, {field: getattr(crown, field) for field in STATE_FIELDS})
    surcharges = _surcharges(form, crown.army_surcharge, crown.navy_surcharge)
    form.run(lambda: EditState(realm, values(), surcharges()))


def reinforce(game: Game, parent: QWidget, realm: int, arm: Arm) -> None:
    rules = figures(game.state)
    intro = tr("state.reinforce_intro", funds=rules.funds_a_power, contentment=rules.contentment_a_power)
    form = Form(game, parent, f"{say(Reinforce.name())}: {game.state.get(Realm, realm).name}", intro)
    which = form.pick(tr("state.arm"), "arm", word_options("arm.", ARMS), arm)
    means = form.pick(tr("state.means"), "means", word_options("means.", MEANS))
    amount = form.number(tr("state.power_gained"), "amount", 0, 0)
    amount.setFocus()
    amount.selectAll()
    form.run(lambda: Reinforce(realm, which.value(), amount.value(), means.value()))


def reinforce_button(panel: Controls, realm: int, arm: Arm, name: str) -> QWidget:
    return icon_button("plus", say(Reinforce.name()), panel.opens(reinforce, realm, arm), name)


def crown_name(state: State, crown: Crown, role: str) -> QLayout:
    realm = state.get(Realm, crown.realm)
    return row(glyph("fire" if crown.faction else "shield", realm.colour), (elided(realm.name, role), 1))


F = TypeVar("F", bound=Field)


def caption(field: Field) -> str:
    """A popularity goes by its estate alone, where its whole name has no room."""
    return tr(f"brief.{field}") if field in STANDINGS else say(field_name(field))


def value_fields(form: Form, values: Mapping[F, int]) -> Callable[[], dict[F, int]]:
    """A grid of a sheet's numbers. The result gives those that the GM has changed."""
    boxes = {
        field: titled(spin(value, *limits_of(form.game.state, field), name=field), say(field_name(field)))
        for field, value in values.items()
    }
    cells = (column(label(caption(field), "muted small"), box, spacing=1) for field, box in boxes.items())
    form.extra.addLayout(across(4, cells))
    form.watch(*boxes.values())
    shown = {field: box.value() for field, box in boxes.items()}
    return lambda: {field: box.value() for field, box in boxes.items() if box.value() != shown[field]}
