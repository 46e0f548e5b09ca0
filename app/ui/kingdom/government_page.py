"""The offices, the people who may hold them, and who rolls."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from app.ui.game import Game
from app.ui.kingdom.phrases import joined, stats_text, vacancy_text
from app.ui.kingdom.realm_forms import edit_calendar
from app.ui.widgets.basics import (
    STRETCH,
    Elided,
    Item,
    button,
    card,
    column,
    frame,
    glyph,
    icon_button,
    label,
    note,
    row,
    rule,
    tip,
)
from app.ui.widgets.fields import Picker, spin
from app.ui.widgets.forms import Form, kept
from app.ui.widgets.live import Live
from app.ui.widgets.offers import Offer, offer_button
from app.ui.words import say, signed, tr
from rules.core.calendar import Calendar
from rules.core.people import ABILITIES, LARGEST_MODIFIER, Person, WritePerson, people_of
from rules.kingdom import offices
from rules.kingdom.government import (
    Appoint,
    AssignRoller,
    ChooseFocus,
    FillOffices,
    RemovePerson,
    costly_vacancies,
)
from rules.kingdom.records import Government
from rules.kingdom.ruleset import STATS, Office, Stat, stat_name


def write_person(game: Game, parent: QWidget, person: Person | None = None) -> None:
    old = person or Person(0, game.kingdom, "", npc=False)
    form = Form(game, parent, say(WritePerson.name()), tr("government.person_intro"))
    name = form.text(tr("government.name"), "name", say(old.name))
    kind = form.pick(
        tr("government.played_by"),
        "npc",
        [(False, tr("government.player")), (True, tr("government.npc"))],
        old.npc,
    )
    boxes = {
        each: spin(old.abilities.get(each, 0), -LARGEST_MODIFIER, LARGEST_MODIFIER, each)
        for each in ABILITIES
    }
    form.extra.addLayout(
        row(*(column(label(tr(f"ability.{each}"), "muted"), box, spacing=2) for each, box in boxes.items()))
    )
    form.watch(*boxes.values())

    def action() -> WritePerson:
        abilities = {ability: box.value() for ability, box in boxes.items()}
        return WritePerson(game.kingdom, kept(old.name, name.text()), kind.value(), abilities, old.id)

    form.run(action)


class GovernmentPage(Live):
    def build(self) -> QLayout:
        side = frame(column(self._rollers(), self._people(), STRETCH, spacing=10))
        side.setFixedWidth(290)
        return row((column(self._offices(), STRETCH), 1), side, spacing=10, margins=12)

    def _offices(self) -> QFrame:
        game = self.game
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(2)
        for index, office in enumerate(offices.offices(game.state)):
            abilities = " / ".join(tr(f"ability.{ability}") for ability in office.abilities)
            grid.addWidget(rule(), 2 * index, 0, 1, 3)
            grid.addLayout(
                column(label(say(office.name), "strong"), label(abilities, "caption"), spacing=0),
                2 * index + 1,
                0,
            )
            grid.addWidget(self._candidates(office), 2 * index + 1, 1)
            grid.addLayout(self._effect(office), 2 * index + 1, 2)
        grid.setColumnStretch(2, 1)
        fill = Offer(
            "fill", say(FillOffices.name()), "account-multiple-plus-outline", FillOffices(game.kingdom)
        )
        corner = offer_button(game, fill) if costly_vacancies(game.state, game.kingdom) else None
        return card(tr("government.offices"), grid, corner=corner)

    def _candidates(self, office: Office) -> QWidget:
        game, state = self.game, self.game.state
        holder = offices.holder(state, game.kingdom, office)
        options = [(0, tr("government.vacant"))]
        for person in sorted(
            people_of(state, game.kingdom), key=lambda person: -offices.bonus(office, person)
        ):
            held = offices.office_of(state, person)
            leaving = f" ({say(held.name)})" if held and held != office else ""
            options.append(
                (person.id, f"{signed(offices.bonus(office, person))}  {say(person.name)}{leaving}")
            )

        def appoint(person: int) -> None:
            if person != (holder.id if holder else 0):
                game.do(Appoint(game.kingdom, office.id, person))

        picker = Picker(options, holder.id if holder else 0, appoint, f"office_{office.id}")
        picker.setAccessibleName(say(office.name))
        picker.setFixedWidth(190)
        return picker

    def _focus(self, office: Office, served: tuple[Stat, ...]) -> Iterator[QWidget]:
        for stat in STATS:
            choose = partial(self.game.do, ChooseFocus(self.game.kingdom, office.id, stat))
            widget = button(say(stat_name(stat)), choose, role="flat tight", name=f"focus_{office.id}_{stat}")
            widget.setCheckable(True)
            widget.setChecked(stat in served)
            widget.clicked.connect(self.refresh)
            yield tip(widget, tr("government.focus_hint", n=len(served)))

    def _effect(self, office: Office) -> QLayout:
        state, realm = self.game.state, self.game.kingdom
        holder, served = offices.holder(state, realm, office), offices.stats_served(state, realm, office)
        gives = joined(say(stat_name(stat)) for stat in served)
        if holder:
            gives = stats_text(dict.fromkeys(served, offices.bonus(office, holder))) or gives
        if office.upkeep_unrest:
            gives = joined([gives, tr("phrase.monthly_unrest", value=office.upkeep_unrest)])
        first = (
            row(*self._focus(office, served), STRETCH, spacing=2)
            if office.focus
            else Elided(gives, "good" if holder else "muted")
        )
        penalty = vacancy_text(state, office)
        if not penalty:
            return column(first)
        if office in offices.vacancies(state, realm):
            return column(
                first, label(tr("government.vacant_now", penalty=penalty), "bad small", wrap=True), spacing=0
            )
        return column(first, Elided(tr("government.if_vacant", penalty=penalty), "muted small"), spacing=0)

    def _people(self) -> QFrame:
        game = self.game
        lines: list[Item] = []
        for person in sorted(people_of(game.state, game.kingdom), key=lambda person: person.npc):
            scores = [
                f"{tr(f'ability.{each}')} {signed(value)}"
                for each in ABILITIES
                if (value := person.abilities.get(each))
            ]
            kind = tr("government.npc" if person.npc else "government.player")
            remove = partial(game.do, RemovePerson(game.kingdom, person.id))
            lines.append(
                row(
                    tip(glyph("account-outline") if person.npc else glyph("account-star", "accent"), kind),
                    4,
                    (
                        column(
                            Elided(say(person.name)), Elided(joined(scores) or kind, "muted small"), spacing=0
                        ),
                        1,
                    ),
                    icon_button(
                        "pencil-outline",
                        tr("dialog.edit"),
                        partial(write_person, game, self, person),
                        f"person_{person.id}",
                    ),
                    icon_button("close", say(RemovePerson.name()), remove, f"remove_person_{person.id}"),
                    spacing=0,
                )
            )
        add = icon_button(
            "plus", tr("government.add_person"), partial(write_person, game, self), "add_person"
        )
        return card(tr("government.people"), *lines or [note(tr("government.nobody"))], corner=add, spacing=2)

    def _rollers(self) -> QFrame:
        game = self.game
        options = [
            ("", tr("government.anyone")),
            *((each.id, say(each.name)) for each in offices.offices(game.state)),
        ]
        rollers = game.state.get(Government, game.kingdom).rollers
        grid = QGridLayout()

        def assign(stat: Stat, office: str) -> None:
            game.do(AssignRoller(game.kingdom, stat, office))

        for index, stat in enumerate(STATS):
            grid.addWidget(label(say(stat_name(stat))), index, 0)
            grid.addWidget(
                Picker(options, rollers.get(stat, ""), partial(assign, stat), f"roller_{stat}"), index, 1
            )
        grid.setColumnStretch(1, 1)
        day = game.state.get(Calendar).turn_day
        when = note(tr("government.turn_day", day=day) if day else tr("government.last_day"))
        calendar = icon_button(
            "calendar-edit", tr("calendar.title"), partial(edit_calendar, game, self), "calendar"
        )
        return card(tr("government.rollers"), grid, when, corner=calendar)
