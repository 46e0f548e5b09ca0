"""Beside the map: the party, its day, and what it can do next."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from app.text.days import sky_text
from app.text.words import named_options, tr
from app.ui.game import Game, Notice
from app.ui.map.travel import forms
from app.ui.map.travel.march import Marcher, is_travelling, party_in_hand, seek_party
from app.ui.map.travel.offers import camp_offer, explore_offer, travel_on_offer
from app.ui.parts.breakdown import amount_button
from app.ui.parts.live import Live
from app.ui.parts.offers import offer_button
from app.ui.parts.years import end_year
from app.ui.widgets.basics import button, choice_button, elided, glyph, icon_button, label, styled, tip
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import Item, column, frame, plate, row, sentence
from rules.campaign.journeys import turns_owed
from rules.campaign.month import AdvanceMonth
from rules.core.amounts import Amount
from rules.core.days import today
from rules.core.messages import listing, msg
from rules.kingdom.months import kingdoms_in_play
from rules.travel.crossings import itinerary, marching_day
from rules.travel.exploring import exploring_hours
from rules.travel.parties import FormParty, SetPartyRight, pace_of
from rules.travel.records import Party, journey_of, parties, speed_of


def side_tabs(game: Game) -> QLayout:
    """For a campaign that has both a kingdom's turn and travel."""

    def tab(name: str, travelling: bool) -> Item:
        tool = "party" if travelling else "select" if game.view.tool == "party" else ""
        go = partial(game.go, "map", tool=tool, travelling=travelling)
        chosen = is_travelling(game) == travelling
        return choice_button(tr(f"party.side_{name}"), chosen, go, "flat tight", f"side_{name}"), 1

    return row(tab("turn", False), tab("party", True), spacing=2)


class PartyPanel(Live):
    """Its lines are always the same ones, so that no button moves. What befalls the party is told below."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._march = Marcher.of(game)

    def take_enter(self, insisting: bool) -> None:
        """The march goes on, but past a halt only with Shift."""
        game, party = self.game, party_in_hand(self.game)
        if party and journey_of(game.state, party.id).halts and not insisting:
            game.tell(Notice(remark=msg("party.halted")))
        elif party:
            self._march.go(party.id)

    def build(self) -> QLayout:
        party = party_in_hand(self.game)
        items = self._about(party) if party else self._invitation()
        return column(plate(*items, spacing=3, margins=(10, 6, 6, 8), name="party_panel"))

    def _invitation(self) -> Iterator[Item]:
        yield label(tr("party.none"), "heading", wrap=True)
        yield label(tr("party.none_hint"), "muted", wrap=True)
        yield self.form_button(FormParty, self._form, "hiking", "primary", "form_party")

    def _form(self) -> None:
        game = self.game
        if game.hex:
            forms.form_party(game, self, game.hex)
        else:
            game.go("map", tool="party")
            game.tell(Notice(remark=msg("tool_hint.party_new")))

    def _take(self, party: int) -> None:
        self.game.go("map", party=party)
        seek_party(self.game)

    def _hours(self, amount: Amount, name: str) -> Item:
        return amount_button(self.game, amount, tr("party.hours", n=amount.value), name=name)

    def _about(self, party: Party) -> Iterator[Item]:
        game, state = self.game, self.game.state
        everyone, route = parties(state), journey_of(state, party.id).route
        title = (
            picker(named_options(everyone), party.id, self._take, "which_party", tr("place.party"))
            if everyone[1:]
            else elided(party.name, "heading")
        )
        yield row(
            (title, 1),
            self.seek_button("crosshairs-gps", party.hex, "find_party"),
            self.edit_button("edit_party", forms.edit_party, party),
            spacing=0,
        )
        spent = tr("party.day_spent", spent=today(state).hour, hours=marching_day(state, party))
        yield styled(elided(sky_text(state), "muted small"), name="sky")
        pace = tr("party.pace", speed=speed_of(state, party), how=listing(pace_of(state, party)))
        change = icon_button(
            "speedometer", tr("action.set_pace"), self.opens(forms.set_pace, party), "set_pace"
        )
        yield row((elided(pace), 1), 6, label(spent, "muted small", name="spent"), change, spacing=0)
        explore = offer_button(game, explore_offer(game, party), "left")
        longer = icon_button(
            "calendar-arrow-right", tr("party.camp_long"), self.opens(forms.camp_long, party), "camp_long"
        )
        hours = self._hours(exploring_hours(state, party), "exploring_hours")
        yield row((explore, 1), hours, offer_button(game, camp_offer(game, party)), longer, spacing=2)
        if route:
            on = travel_on_offer(game, party)._replace(text=tr("party.travel_on", hex=route[-1]))
            yield row(
                (tip(offer_button(game, on, "left primary"), tr("party.travel_on_hint")), 1),
                self._hours(itinerary(state, party, route).hours, "route_hours"),
                spacing=2,
            )
        else:
            choose = partial(game.go, "map", tool="party")
            yield button(tr("party.choose_goal"), choose, "map-marker-path", "left", "choose_goal")
        yield from self._notices(party)

    def _notices(self, party: Party) -> Iterator[Item]:
        game, state = self.game, self.game.state
        for halt in journey_of(state, party.id).halts:
            if halt.reason in ("blocked", "long"):  # the rest are told on the hex's card, or below
                why = sentence(tr(f"halt.{halt.reason}"), role="small", margins=6)
                yield frame(why, "notice", "halt")
        if party.believed:
            right = self.action_button(tr("party.set_right"), SetPartyRight(party.id), name="set_right")
            words = sentence(tr("party.lost", hex=party.supposed), right, role="small", margins=(6, 3, 3, 3))
            yield frame(words, "alarm", "lost")
        if owed := turns_owed(state):
            if kingdoms_in_play(state):
                play = partial(game.go, "map", tool="select", travelling=False)
                ways = [
                    button(tr("party.play_turn"), play, "crown", name="play_turn"),
                    self.action_button(tr("party.leave_turn"), AdvanceMonth(), name="leave_turn"),
                ]
            else:
                ways = [button(tr("command.end_year"), self.opens(end_year), name="end_year")]
            due = sentence(tr("party.turns_owed", n=owed), role="small", sign=glyph("calendar-alert", "warn"))
            yield frame(column(due, row(*ways), spacing=3, margins=6), "notice", "turn_due")
