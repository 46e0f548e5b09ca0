"""The offices, the people who may hold them, and who rolls."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QLayout, QWidget

from app.text.phrases import joined, stats_text, vacancy_text
from app.text.words import say, signed, tr, translator
from app.ui.game import Game
from app.ui.pages.kingdom.realm_forms import edit_calendar
from app.ui.parts.counters import show_counters
from app.ui.parts.forms import Form, kept
from app.ui.parts.live import Live, Section
from app.ui.parts.offers import Offer, offer_button, offer_facts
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
from rules.core.calendar import Calendar
from rules.core.people import ABILITIES, LARGEST_MODIFIER, Person, WritePerson, people_of
from rules.core.refusals import require_row
from rules.core.state import State, derived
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
from rules.kingdom.ruleset import STATS, KingdomRules, Office, Stat, stat_name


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
    for each, box in boxes.items():
        box.setAccessibleName(tr(f"ability.{each}"))

    def action() -> WritePerson:
        abilities = {ability: box.value() for ability, box in boxes.items()}
        return WritePerson(game.kingdom, kept(old.name, name.text()), kind.value(), abilities, old.id)

    form.run(action)


def _keep_checked(widget: QAbstractButton, checked: bool, *_: object) -> None:
    """The campaign says what is chosen, not the click."""
    widget.setChecked(checked)


class _Candidates(Picker[int]):
    """Who may hold an office, the best first, each with the bonus that they would give."""

    def __init__(self, game: Game, office: Office) -> None:
        super().__init__([], name=f"office_{office.id}")
        self._game, self._office = game, office
        self._options: list[tuple[int, str]] = []
        self.setAccessibleName(say(office.name))
        self.setMinimumWidth(140)
        self.activated.connect(self._appoint)
        game.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _holder(self) -> int:
        holder = offices.holder(self._game.state, self._game.kingdom, self._office)
        return holder.id if holder else 0

    def _show(self) -> None:
        state, realm, office = self._game.state, self._game.kingdom, self._office
        if not (realm and self.isVisible()):
            return
        options = list(_candidates(state, realm, office.id, translator.language))
        if options != self._options:
            self._options = options
            self.offer(options, None)
        self.setCurrentIndex(self.values.index(self._holder()))

    def _appoint(self) -> None:
        if self.value() != self._holder():
            self._game.do(Appoint(self._game.kingdom, self._office.id, self.value()))


@derived(Government, Person, KingdomRules)
def _candidates(state: State, realm: int, office_id: str, language: str) -> tuple[tuple[int, str], ...]:
    """`language` is here to tell the remembered results apart."""
    office = require_row(offices.offices(state), office_id)
    held = {person.id: seat for seat, person in offices.leaders(state, realm) if seat != office}
    options = [(0, tr("government.vacant"))]
    for person in sorted(people_of(state, realm), key=lambda person: -offices.bonus(office, person)):
        leaving = f" ({say(held[person.id].name)})" if person.id in held else ""
        options.append((person.id, f"{signed(offices.bonus(office, person))}  {say(person.name)}{leaving}"))
    return tuple(options)


class GovernmentPage(Live):
    def facts(self) -> object:
        return self.game.state.table(KingdomRules).stamp

    def build(self) -> QLayout:
        game = self.game
        rollers = Section(
            game,
            lambda: (game.state.get(Government, game.kingdom).rollers, game.state.get(Calendar).turn_day),
            self._rollers,
        )
        people = Section(game, lambda: people_of(game.state, game.kingdom), self._people)
        side = frame(column(rollers, people, STRETCH, spacing=10))
        side.setFixedWidth(280)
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
                column(
                    STRETCH,
                    label(say(office.name), "strong"),
                    label(abilities, "caption"),
                    STRETCH,
                    spacing=0,
                ),
                2 * index + 1,
                0,
            )
            grid.addWidget(_Candidates(game, office), 2 * index + 1, 1)
            effect = Section(game, partial(self._standing, office), partial(self._effect, office))
            grid.addWidget(effect, 2 * index + 1, 2)
        grid.setColumnStretch(1, 2)
        grid.setColumnStretch(2, 3)
        fill = Offer(
            "fill", say(FillOffices.name()), "account-multiple-plus-outline", FillOffices(game.kingdom)
        )

        def wanted() -> bool:
            return bool(costly_vacancies(game.state, game.kingdom))

        corner = Section(
            game,
            lambda: wanted() and offer_facts(game, fill),
            lambda: column(offer_button(game, fill) if wanted() else None),
        )
        return card(tr("government.offices"), grid, corner=corner)

    def _standing(self, office: Office) -> object:
        state, realm = self.game.state, self.game.kingdom
        vacant = office in offices.vacancies(state, realm)
        return offices.holder(state, realm, office), offices.stats_served(state, realm, office), vacant

    def _focus(self, office: Office, served: tuple[Stat, ...]) -> Iterator[QWidget]:
        for stat in STATS:
            choose = partial(self.game.do, ChooseFocus(self.game.kingdom, office.id, stat))
            widget = button(say(stat_name(stat)), choose, role="flat tight", name=f"focus_{office.id}_{stat}")
            widget.setCheckable(True)
            widget.setChecked(stat in served)
            widget.clicked.connect(partial(_keep_checked, widget, stat in served))
            yield tip(widget, tr("government.focus_hint", n=len(served)))

    def _effect(self, office: Office) -> QLayout:
        state, realm = self.game.state, self.game.kingdom
        holder, served = offices.holder(state, realm, office), offices.stats_served(state, realm, office)
        gives = joined(say(stat_name(stat)) for stat in served)
        if holder:
            gives = stats_text(dict.fromkeys(served, offices.bonus(office, holder))) or gives
        if office.upkeep_unrest:
            gives = joined([gives, tr("phrase.monthly_unrest", value=office.upkeep_unrest)])
        focus = row(*self._focus(office, served), STRETCH, spacing=2) if office.focus else None
        bonus = label(gives, "good" if holder else "muted", wrap=True) if holder or not focus else None
        penalty, vacant = vacancy_text(state, office), office in offices.vacancies(state, realm)
        warning = tr("government.vacant_now" if vacant else "government.if_vacant", penalty=penalty)
        last = label(warning, "bad small" if vacant else "muted small", wrap=True) if penalty else None
        return column(focus, bonus, last, spacing=0)

    def _people(self) -> QFrame:
        game = self.game
        lines: list[Item] = []
        for person in sorted(people_of(game.state, game.kingdom), key=lambda person: person.npc):
            scores = [
                f"{tr(f'ability.{each}')}\u00a0{signed(value)}"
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
                        column(Elided(say(person.name)), note(joined(scores) or kind), spacing=0),
                        1,
                    ),
                    icon_button(
                        "pencil-outline",
                        tr("dialog.edit"),
                        partial(write_person, game, self, person),
                        f"person_{person.id}",
                    ),
                    icon_button(
                        "counter",
                        tr("counter.title"),
                        partial(show_counters, game, self, person),
                        f"counters_{person.id}",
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
            picker = Picker(options, rollers.get(stat, ""), partial(assign, stat), f"roller_{stat}")
            picker.setAccessibleName(say(stat_name(stat)))
            grid.addWidget(picker, index, 1)
        grid.setColumnStretch(1, 1)
        day = game.state.get(Calendar).turn_day
        when = note(tr("government.turn_day", day=day) if day else tr("government.last_day"))
        calendar = icon_button(
            "calendar-edit", tr("calendar.title"), partial(edit_calendar, game, self), "calendar"
        )
        return card(tr("government.rollers"), grid, when, corner=calendar)
