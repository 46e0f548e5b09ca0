"""The forms of a party: who is in it, how it travels, and a long camp."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.shipped_tables import shipped_tables
from app.text.words import say, tr, translator
from app.ui.game import Game
from app.ui.map.travel.march import Marcher
from app.ui.parts.forms import Form
from app.ui.parts.offers import removal
from app.ui.parts.row_list import Fields, RowList
from app.ui.widgets.basics import note, titled
from app.ui.widgets.fields import Dialog, line_edit, spin
from app.ui.widgets.layouts import STRETCH, column, row, scrolled
from rules.campaign.journeys import MakeCamp
from rules.core.days import HOURS_A_DAY
from rules.core.hexes import Hex
from rules.core.refusals import LONGEST_NAME
from rules.key.records import RollTable
from rules.key.tables import AddTables
from rules.travel.outing import MOST_DAYS
from rules.travel.parties import DisbandParty, EditParty, FormParty, SetPace
from rules.travel.records import LARGEST_BONUS, MOST_MEMBERS, Member, Party
from rules.travel.ruleset import FASTEST, figures

Makeup = tuple[str, tuple[Member, ...], int, int]


def _member(member: Member, number: int) -> Fields[Member]:
    name = line_edit(f"member_{number}", tr("party.member"), member.name, tr("party.member"), LONGEST_NAME)
    speed = titled(spin(member.speed, 1, FASTEST, f"speed_{number}"), tr("party.speed"))
    speed.setSingleStep(5)
    speed.setSuffix(f" {tr('party.feet')}")
    return ((name, 1), speed), lambda: Member(name.text(), speed.value())


def _makeup(form: Form, old: Party) -> Callable[[], Makeup]:
    name, usual = form.name(old.name), figures(form.game.state).speed
    guide, search = (
        form.number(tr(f"party.{field}"), field, getattr(old, field), -LARGEST_BONUS, LARGEST_BONUS)
        for field in ("guide", "search")
    )
    form.fields.setRowVisible(guide, figures(form.game.state).getting_lost)
    members = RowList(form, _member, MOST_MEMBERS, "drop_member")
    more = members.adder(tr("party.add_member"), Member("", usual), "flat", "add_member")
    members.fill(old.members)
    area = scrolled(members.lines, row(more, STRETCH), spacing=3)
    area.setMinimumHeight(190)
    form.extra.addLayout(column(note(tr("party.members_hint", speed=usual)), area))

    def read() -> Makeup:
        named = tuple(each for each in members.values() if each != Member("", usual))
        return name.text(), named, guide.value(), search.value()

    return read


def form_party(game: Game, parent: QWidget, hex: Hex) -> None:
    form = Form(game, parent, FormParty, tr("party.form_intro", hex=hex), about=hex)
    makeup = _makeup(form, Party(0, "" if game.state.all(Party) else tr("world.party"), hex))
    lacking = not any(table.use == "encounter" for table in game.state.all(RollTable))
    tables = form.tick(tr("party.with_tables"), "with_tables", lacking)
    form.fields.setRowVisible(tables, lacking)
    wanted = [lacking]  # the box is gone with the form
    tables.toggled.connect(wanted.append)

    def action() -> FormParty:
        name, members, guide, search = makeup()
        return FormParty(name, hex, members, guide, search)

    def set_out() -> None:
        if wanted[-1]:
            game.do(AddTables(shipped_tables(translator.language)))
        game.go("map", tool="party", travelling=True, party=game.state.all(Party)[-1].id)
        game.select(hex)

    form.run(action, set_out)


def edit_party(game: Game, parent: QWidget, party: Party) -> None:
    form = Form(game, parent, EditParty, about=party.id)
    makeup = _makeup(form, party)
    removal(form, DisbandParty(party.id))
    form.run(lambda: EditParty(party.id, *makeup()))


def set_pace(game: Game, parent: QWidget, party: Party) -> None:
    rules, form = figures(game.state), Form(game, parent, SetPace, tr("party.pace_intro"))
    boats = ((boat.id, tr("party.boat_miles", boat=boat.name, n=boat.miles)) for boat in rules.boats)
    boat = form.pick(tr("party.boat"), "boat", [("", tr("party.no_boat")), *boats], party.boat)
    forced = form.number(tr("party.forced"), "forced", party.forced, 0, HOURS_A_DAY - rules.day_hours)
    foraging = form.tick(tr("party.foraging", percent=rules.foraging_percent), "foraging", party.foraging)
    form.extra.addWidget(note(tr("party.forced_hint", dc=rules.forced_dc, step=rules.forced_step)))
    form.run(lambda: SetPace(party.id, boat.value(), foraging.isChecked(), forced.value()))


def camp_long(game: Game, parent: QWidget, party: Party) -> None:
    dialog = Dialog(parent.window(), say(MakeCamp.name()), tr("party.camp_intro"))
    days = dialog.number(tr("party.nights"), "days", 3, 1, MOST_DAYS)
    dialog.accepted.connect(lambda: Marcher.of(game).spend(party.id, MakeCamp(party.id, days.value())))
    dialog.open()
