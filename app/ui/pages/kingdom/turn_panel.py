"""The guided month: where the turn stands, what came of each phase, and the one key that goes on."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from app.text.phrases import event_text, joined
from app.text.words import say, tr
from app.ui.game import Game, Notice
from app.ui.pages.kingdom import income_forms
from app.ui.pages.kingdom.realm_forms import found_kingdom
from app.ui.parts.breakdown import amount_button
from app.ui.parts.live import Live
from app.ui.parts.offers import other_dice
from app.ui.parts.rolls import DieField, roll_prompt
from app.ui.parts.ruling_forms import set_values
from app.ui.parts.years import end_year
from app.ui.widgets.basics import button, glyph, label, note, tip
from app.ui.widgets.layouts import STRETCH, Item, across, column, frame, plate, row
from app.ui.widgets.reuse import reused
from rules.campaign.month import NextStep, awaited, year_end_is_due
from rules.core.amounts import Amount
from rules.core.calendar import now
from rules.core.journal import Entry
from rules.core.lines import line_kind
from rules.core.messages import Message, listing, msg
from rules.core.questions import Roll
from rules.core.realms import Realm
from rules.kingdom import events
from rules.kingdom.government import FillOffices, costly_vacancies
from rules.kingdom.holdings import building_counts, cities_of, ready_districts, size
from rules.kingdom.limits import limit, sales_limit, used
from rules.kingdom.offices import forbidding
from rules.kingdom.records import PHASE_OF, Phase, Step, Trouble, phase_name
from rules.kingdom.ruleset import LIMITED, figures
from rules.kingdom.sheet import in_anarchy
from rules.kingdom.turn import TakeStep, loss_is_due, phases, step_of, steps_left

MONTH_LINES = 60
_WAYS = {
    "claims": ("flag-variant", "map", "claim"),
    "roads": ("road", "map", "road"),
    "farms": ("barley", "map", "farm"),
    "districts": ("castle", "map", "city"),
    "buildings": ("home-city-outline", "kingdom", "cities"),
    "sales": ("sack", "kingdom", "treasury"),
}


def _summary(entries: Sequence[Entry]) -> str:
    """The short forms of those journal lines that have one."""
    shorts = (Message(line_kind(entry.message).short, entry.message.args) for entry in entries)
    return joined(say(short) for short in shorts if short.key)


class TurnPanel(Live):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._die: DieField | None = None

    def go_on(self) -> None:
        """The next step, for the button and for the Enter key."""
        game = self.game
        if not game.kingdom:
            found_kingdom(game, self)
        elif other := self._awaited():
            game.show_realm(other)
        elif year_end_is_due(game.state):
            end_year(game, self)
        elif self._die is None:
            game.do(NextStep(game.kingdom), then=self._follow)
        elif face := self._die.face():
            game.do(NextStep(game.kingdom), face=face, then=self._follow)
        else:
            game.tell(Notice(remark=msg("roll.retype", sides=self._die.sides)))
            self._die.selectAll()
            self._die.setFocus()

    def _awaited(self) -> int:
        done = step_of(self.game.state, self.game.kingdom) == "done"
        return next(iter(awaited(self.game.state)), 0) if done else 0

    def _follow(self) -> None:
        if self._die:
            self._die.clear()
            self._die.setFocus()

    def build(self) -> QLayout:
        self._die = None
        items = self._month() if self.game.kingdom else self._invitation()
        return column(plate(*items, spacing=4, margins=8, name="turn"))

    def _invitation(self) -> Iterator[Item]:
        yield label(tr("turn.no_kingdom"), "heading", wrap=True)
        yield label(tr("turn.first_steps"), "muted", wrap=True)
        yield button(tr("command.found"), self.go_on, "crown", "primary", "next")

    def _month(self) -> Iterator[Item]:
        game = self.game
        step = step_of(game.state, game.kingdom)
        roll = game.first_roll(TakeStep(game.kingdom))
        order = phases(game.state)
        current = order.index(PHASE_OF[step]) if step in PHASE_OF else len(order)
        lines = game.entries(MONTH_LINES, realm=game.kingdom, month=now(game.state), secrets=False)
        yield from self._alarms(step)
        for index, phase in enumerate(order):
            summary = _summary([entry for _, entry in reversed(lines) if entry.topic == phase])
            if index == current:
                head = row(
                    glyph("play", "accent"),
                    label(say(phase_name(phase)), "strong accent"),
                    (note(summary), 1),
                )
                body = (*self._details(step), roll_prompt(game, roll) if roll else None)
                yield frame(column(head, *body, spacing=4, margins=(4, 5, 7, 7)), "current")
            else:
                yield self._heading(phase, summary, past=index < current)
        yield self._next_row(step, roll)

    def _heading(self, phase: Phase, summary: str, past: bool) -> QLayout:
        mark = glyph("check", "good") if past else glyph("circle-small")
        title = label(say(phase_name(phase)), "" if past else "muted")
        return row(mark, title, (note(summary), 1) if summary else STRETCH, margins=(4, 0, 0, 0))

    def _alarms(self, step: Step) -> Iterator[QWidget]:
        state, realm = self.game.state, self.game.kingdom
        if in_anarchy(state, realm):
            text = tr("turn.anarchy", unrest=figures(state).sheet.anarchy)
            quest = self.opens(set_values, ["unrest"], text, tr("turn.quest"))
            way_out = button(tr("turn.restore_order"), quest, "sword", name="restore_order")
            yield frame(column(label(text, "small", wrap=True), way_out, margins=6), "alarm")
        elif step == "improvement" and (empty := costly_vacancies(state, realm)):
            warning = tip(
                label(tr("turn.vacancies", n=len(empty)), "small", wrap=True),
                say(listing(o.name for o in empty)),
            )
            fill = self.action_button(tr("turn.fill"), FillOffices(realm), name="fill_offices")
            yield frame(row((warning, 1), fill, margins=(6, 3, 3, 3)), "notice")

    def _allowance(self, what: str, most: Amount | None) -> QLayout:
        game = self.game
        icon, page, where = _WAYS[what]
        go = partial(game.go, page, tool=where) if page == "map" else partial(game.go, page, tab=where)
        count = used(game.state, game.kingdom, what)
        tally: QWidget = label(tr("turn.unlimited", used=count))
        if most:
            tally = amount_button(game, most, tr("turn.used_of", used=count, most=most.value))
        return row(button(tr(f"limit.{what}"), go, icon, "flat left tight", what), STRETCH, tally, spacing=0)

    def _first_city(self) -> QLayout | None:
        """The next thing to do for a kingdom that has built nothing yet."""
        game = self.game
        cities = cities_of(game.state, game.kingdom)
        if not cities:
            text, deed, go = "no_city", "found_city", partial(game.go, "map", tool="city")
        elif any(map(ready_districts, cities)) and not any(map(building_counts, cities)):
            text, deed, go = "no_building", "build", partial(game.go, "kingdom", tab="cities")
        else:
            return None
        hint = label(tr(f"turn.{text}"), "small", wrap=True)
        return row((hint, 1), button(tr(f"turn.{deed}"), go, role="tight", name=f"hint_{deed}"))

    def _details(self, step: Step) -> Iterator[Item]:
        game, state, realm = self.game, self.game.state, self.game.kingdom
        if loss_is_due(state, realm):
            yield label(tr("turn.lose", unrest=figures(state).upkeep.loss_unrest), wrap=True)
            yield button(
                tr("turn.choose_hex"), partial(game.go, "map", tool="lose"), "fire", name="choose_hex"
            )
        elif step == "improvement" and not in_anarchy(state, realm):
            if not size(state, realm):
                yield label(tr("turn.no_land"), "small", wrap=True)
            else:
                yield self._first_city()
            ways = [self._allowance(what, limit(state, realm, what)) for what in LIMITED]
            go = partial(game.go, "kingdom", tab="edicts")
            edicts = button(tr("tab.edicts"), go, "script-text-outline", "flat left tight", "edicts")
            yield across(2, [*ways, edicts], (0, 0), share=0)
        elif step == "income":
            if not in_anarchy(state, realm):
                forms = {"deposit": income_forms.deposit, "withdraw": income_forms.withdraw}
                gold = (
                    button(tr(f"turn.{name}"), self.opens(form), "", "flat tight", name)
                    for name, form in forms.items()
                )
                yield row(*gold, STRETCH, self._allowance("sales", sales_limit(state, realm)), spacing=0)
            if office := forbidding(state, realm, "taxes"):
                yield note(tr("journal.no_taxes", office=office.name))
        elif step == "event" and (coming := events.next_event(state, realm)):
            struck = events.struck_by(state, coming) if isinstance(coming, Trouble) else None
            title = events.headline(coming.event, struck) if struck else coming.event.name
            yield label(
                say(title), f"strong {'good' if coming.event.good else 'bad'}", wrap=True, name="event"
            )
            yield tip(note(event_text(state, coming.event)), say(coming.event.story))

    def _next_row(self, step: Step, roll: Roll | None) -> QLayout:
        game = self.game
        typed = roll is not None and game.preferences.typed_dice
        if step in ("improvement", "event_check"):  # its button says where the month goes next
            later = (PHASE_OF[each] for each in steps_left(game.state, game.kingdom)[1:] if each in PHASE_OF)
            text = tr(f"next.to.{next(later, 'done')}")
        else:
            text = tr(f"next.{step}")
        if other := self._awaited():
            name = self.fontMetrics().elidedText(
                game.state.get(Realm, other).name, Qt.TextElideMode.ElideRight, 170
            )
            text = tr("next.other_realm", name=name)
        elif year_end_is_due(game.state):
            text = tr("command.end_year")
        blocked = game.why_not(TakeStep(game.kingdom)) is not None
        go = button(
            text, self.go_on, "" if typed else "keyboard-return", "blocked" if blocked else "primary", "next"
        )
        self._die = reused(DieField, roll.sides, name="die") if roll and typed else None
        other_way = other_dice(game, NextStep(game.kingdom), "next") if roll else None
        return row(self._die, (tip(go, tr("next.hint")), 1), other_way, spacing=4, margins=(0, 3, 0, 0))
