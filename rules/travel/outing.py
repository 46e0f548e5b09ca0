"""A party's hours, spent one after another until it is done or something stops it."""

from typing import Any, Protocol

from msgspec.structs import replace

from rules.core.days import Clock, day_name, next_morning, today
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.hexmap.records import has_line
from rules.key.records import HexSite, ReadAloud, sites_at
from rules.travel.chance import hex_reached, roll_encounter, roll_weather
from rules.travel.crossings import can_enter, crossing_hours, marching_day
from rules.travel.exploring import exploring_hours, find_landmarks, finish_exploring
from rules.travel.records import (
    LONGEST_TRAIL,
    Crossing,
    Exploration,
    Halt,
    Journey,
    Party,
    day_log,
    journey_of,
    weather_today,
)
from rules.travel.ruleset import figures
from rules.travel.sight import look_round

MOST_DAYS = 1000  # in one action


class Dawn(Protocol):
    def __call__(self, draft: Draft) -> bool:
        """Let the other systems follow the date, and say whether a turn of theirs falls due today."""


def take_bearings(draft: Draft, party: Party) -> list[HexSite]:
    """T9, T10, T13: the party knows where it stands. Gives the landmarks that it finds."""
    if party.believed:
        draft.update(Party, party.id, believed=())
        draft.log(0, msg("journal.set_right", name=party.name, hex=party.hex), party.hex)
    look_round(draft, party.hex)
    return find_landmarks(draft, party.hex)


def _has_waymark(draft: Draft, hex: Hex) -> bool:
    return has_line(draft, hex, "road") or any(site.finding == "landmark" for site in sites_at(draft, hex))


class Outing:
    """One action's worth. The halts of the last one are forgotten."""

    def __init__(self, draft: Draft, party: int, dawn: Dawn) -> None:
        self._draft, self._id, self._dawn = draft, draft.get(Party, party).id, dawn
        self._nights = 0
        self._note(halts=())

    @property
    def party(self) -> Party:
        return self._draft.get(Party, self._id)

    @property
    def _journey(self) -> Journey:
        return journey_of(self._draft, self._id)

    def _note(self, **fields: Any) -> None:
        journey = replace(self._journey, **fields)
        self._draft.keep(journey, journey != Journey(self._id))

    def _halt(self, *halts: Halt | None) -> None:
        self._note(halts=(*self._journey.halts, *filter(None, halts)))

    def _stop_at(self, sites: list[HexSite]) -> None:
        self._halt(*(Halt("site", site.title) for site in sites))

    def _check_day(self) -> None:
        """T11: once for each day."""
        log = day_log(self._draft)
        if self._id not in log.checked:
            self._draft.put(replace(log, checked=(*log.checked, self._id)))
            self._halt(roll_encounter(self._draft, self.party, entering=False))

    def _sleep(self) -> None:
        """An encounter comes before the morning does."""
        draft = self._draft
        self._check_day()
        if self._journey.halts:
            return
        draft.put(next_morning(draft, today(draft)))
        self._nights += 1
        is_due = self._dawn(draft)
        roll_weather(draft)
        if is_due:
            draft.log(0, msg("journal.turn_due", date=day_name(draft, today(draft))))
            self._halt(Halt("turn"))

    def _has_daylight(self, day: int) -> bool:
        """Wait for the morning if the day's hours are spent. False if anything has stopped the party."""
        if self._nights >= MOST_DAYS and not self._journey.halts:
            self._halt(Halt("long"))
        if not self._journey.halts:
            roll_weather(self._draft)
            if today(self._draft).hour >= day:
                self._sleep()
        return not self._journey.halts

    def _spend(self, wanted: int, day: int) -> int:
        """As many of the hours as today has left."""
        draft, rules, clock = self._draft, figures(self._draft), today(self._draft)
        hours = min(wanted, day - clock.hour)
        draft.put(Clock(clock.month, clock.day, clock.hour + hours))
        for hour in range(max(clock.hour, rules.day_hours) + 1, clock.hour + hours + 1):
            dc = rules.forced_dc + rules.forced_step * (hour - rules.day_hours)
            draft.log(0, msg("journal.forced_hour", name=self.party.name, hour=hour, dc=dc), tone="bad")
        return hours

    def _begin(self, aim: Hex) -> Crossing | None:
        draft, party, crossing = self._draft, self.party, self._journey.crossing
        if crossing and crossing.aim == aim and can_enter(draft, party, crossing.into):
            return crossing
        if (into := hex_reached(draft, party, aim)) is None:
            return None
        return Crossing(aim, into, crossing_hours(draft, party, party.hex, into, weather_today(draft)))

    def _arrive(self, crossing: Crossing) -> None:
        draft, party, (aim, into) = self._draft, self.party, (crossing.aim, crossing.into)
        believed = (*party.believed, aim)[-LONGEST_TRAIL:] if party.believed or aim != into else ()
        trail = (*party.trail, party.hex)[-LONGEST_TRAIL:]
        party = draft.put(replace(party, hex=into, trail=trail, believed=believed))
        self._note(route=self._journey.route[1:], crossing=None)
        draft.delete(ReadAloud())  # it told of the hex that is left
        date, hours = day_name(draft, today(draft)), crossing.hours
        line = msg("journal.hex_entered", date=date, name=party.name, hex=aim, n=hours.value)
        draft.log(0, line, aim, amount=hours)
        if aim == into or _has_waymark(draft, into):
            self._stop_at(take_bearings(draft, party))
            if aim != into:
                self._note(route=())
        else:
            draft.log(0, msg("journal.astray", name=party.name, hex=into), into)
        self._halt(roll_encounter(draft, self.party, entering=True))

    def march(self, route: tuple[Hex, ...], most: int) -> None:
        """Enter the route's hexes, or only so many of them."""
        self._note(route=route)
        left, day = most or len(route), marching_day(self._draft, self.party)
        while left and self._journey.route and self._has_daylight(day):
            if (crossing := self._begin(self._journey.route[0])) is None:
                self._note(route=(), crossing=None)
                self._halt(Halt("blocked"))
                return
            spent = crossing.spent + self._spend(crossing.hours.value - crossing.spent, day)
            self._note(crossing=replace(crossing, spent=spent))
            if spent >= crossing.hours.value:
                self._arrive(crossing)
                left -= 1

    def explore(self) -> None:
        """T8. It gives up any march."""
        draft, day = self._draft, figures(self._draft).day_hours
        self._note(route=(), crossing=None)
        hex, needed = self.party.hex, exploring_hours(draft, self.party)
        while (left := exploring_hours(draft, self.party).value) and self._has_daylight(day):
            begun = draft.find(Exploration, hex)
            draft.put(Exploration(hex, self._spend(left, day) + (begun.hours if begun else 0)))
            if today(draft).hour >= day:
                self._check_day()
        if not left:
            draft.delete(Exploration(hex, 1))
            self._stop_at(finish_exploring(draft, self.party, needed))
        else:
            draft.log(
                0, msg("journal.exploring_left", name=self.party.name, hex=hex, n=left), hex, amount=needed
            )

    def camp(self, days: int) -> None:
        """Until the morning, so many times. The route is kept."""
        while self._nights < days and not self._journey.halts:
            self._sleep()
        if self._nights:
            party, date = self.party, day_name(self._draft, today(self._draft))
            line = msg("journal.camped", name=party.name, hex=party.supposed, n=self._nights, date=date)
            self._draft.log(0, line, party.supposed)
