"""The form of a site, and the fields that a table's entry shares with it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import named_options, say, tr, word_options
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.widgets.basics import label, note, titled
from app.ui.widgets.fields import line_edit, picker, spin
from app.ui.widgets.layouts import column, row
from rules.core.actions import Outcome
from rules.core.hexes import Hex
from rules.core.messages import listing
from rules.core.refusals import LONGEST_NAME
from rules.core.systems import plays
from rules.hexmap.sites import DISCOVERIES, HIGHEST_DC, TOWN
from rules.key.links import LINK, as_typed, read_link
from rules.key.records import HexSite, TableEntry
from rules.key.sites import RemoveSite, WriteSite
from rules.kingdom.ruleset import figures

WIDTH = 760
Fields = Callable[[], dict[str, Any]]  # by the names that a site and an entry share


def text_fields(form: Form, title: str, read_aloud: str, gm_text: str, longest: int = LONGEST_NAME) -> Fields:
    form.setMinimumWidth(WIDTH)
    name = form.text(tr("dialog.title"), "name", title, longest=longest)
    olds = {"read_aloud": read_aloud, "gm_text": gm_text}
    boxes = {field: form.prose(tr(f"key.column.{field}"), field, old) for field, old in olds.items()}
    for box in boxes.values():
        box.setFixedHeight(112)

    def read() -> dict[str, Any]:
        typed = {field: box.toPlainText() for field, box in boxes.items() if box.document().isModified()}
        return {"title": name.text()} | olds | typed

    return read


def term_fields(form: Form, old: HexSite | TableEntry) -> Fields:
    """How it is found, whether it is a danger, and what it puts on the map."""
    rules = figures(form.game.state)
    finding = picker(word_options("key.finding.", DISCOVERIES), old.finding, name="finding")
    skill = line_edit("skill", tr("key.column.skill"), old.skill, tr("travel.usual_skill"), LONGEST_NAME)
    dc = titled(spin(old.dc, 1, HIGHEST_DC, "dc"), tr("key.column.dc"))
    form.add(tr("key.column.finding"), row((finding, 2), (skill, 1), label(tr("key.column.dc")), dc))
    kinds = dict([("", tr("key.no_feature")), *named_options(rules.features), (TOWN, tr("hex.free_town"))])
    buildings = dict(sorted(named_options(rules.cities.buildings), key=lambda pair: pair[1]))
    for options, chosen in ((kinds, old.feature), (buildings, old.building)):  # house rules may lack it now
        options |= {chosen: chosen} if chosen and chosen not in options else {}
    feature = picker(kinds.items(), old.feature, name="feature")
    building = picker(buildings.items(), old.building, name="building", title=tr("hex.feature_building"))
    form.add(tr("key.feature"), carried := row((feature, 1), (building, 1)))
    form.fields.setRowVisible(carried, plays(form.game.state, "kingdom") or bool(old.feature))
    form.watch(finding, skill, dc, feature, building)
    danger = form.tick(tr("key.danger"), "danger", old.danger)
    built = {kind.id for kind in rules.features if kind.building_percent is not None}

    def read() -> dict[str, Any]:
        for each in (skill, dc):
            each.setEnabled(finding.value() == "hidden")
        building.setEnabled(feature.value() in built)
        stands = (
            building.value() if feature.value() in built else old.building * (feature.value() == old.feature)
        )
        return {
            "finding": finding.value(),
            "skill": skill.text(),
            "dc": dc.value(),
            "danger": danger.isChecked(),
            "feature": feature.value(),
            "building": stands,
        }

    return read


def edit_site(game: Game, parent: QWidget, old: HexSite) -> None:
    """One whose id is 0 is new."""
    state = game.state
    form = Form(game, parent, tr("key.site_title", hex=old.hex), about=old.id or old.hex)
    read_aloud, gm_text = (as_typed(state, text, old.hex, say) for text in (old.read_aloud, old.gm_text))
    texts = text_fields(form, old.title, read_aloud, gm_text)
    form.fields.addRow(note(tr("key.markup_hint", hex=old.hex)))
    terms = term_fields(form, old)
    difficult = form.tick(tr("key.difficult"), "difficult", old.difficult)
    form.fields.setRowVisible(difficult, plays(state, "travel"))
    if old.id:
        removal(form, RemoveSite(old.id))

    def loose_links(_: Outcome) -> QLayout | None:
        links = (link[1] for text in texts().values() for link in LINK.finditer(text))
        loose = [words for words in dict.fromkeys(links) if not read_link(state, words, None, old.hex)[0]]
        warning = tr("key.loose_links", names=listing(loose[:5]))
        return column(label(warning, "warn small", wrap=True, name="loose_links")) if loose else None

    form.run(
        lambda: WriteSite(replace(old, **texts(), **terms(), difficult=difficult.isChecked())),
        preview=loose_links,
    )


def add_site(game: Game, parent: QWidget, hex: Hex) -> None:
    edit_site(game, parent, HexSite(0, hex, ""))
