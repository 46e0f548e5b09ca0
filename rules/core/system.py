"""What every campaign has, whichever systems it plays."""

from collections.abc import Iterator

from rules.core.calendar import Calendar, CalendarRules, date, now
from rules.core.declaration import GameSystem, Kind, Sheet, Viewpoint
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.lines import LineKind
from rules.core.messages import msg
from rules.core.people import Laurels, Person
from rules.core.realms import Realm
from rules.core.records import Counters, Record
from rules.core.remarks import TOPIC, Remark
from rules.core.state import State
from rules.core.systems import Systems
from rules.core.tallies import Tally, tally_faults


class CoreSystem(GameSystem):
    rules = CalendarRules
    kinds = (
        Kind(CalendarRules, "all", required=True),
        Kind(Systems, "all", required=True),
        Kind(Calendar, "all", required=True),
        Kind(Counters),
        Kind(Realm, most=500),
        Kind(Person, most=5000),
        Kind(Laurels, "met"),
        Kind(Tally, most=1000),
        Kind(Remark),
    )
    first_records = (Calendar(),)
    invariants = (tally_faults,)
    lines = {
        "plain": LineKind(deed="what"),
        "override calendar systems realm_edited removed rule_changed": LineKind(),
        "modifier_added modifier_ended": LineKind(),
        "dissolved tally no_winner rules_changed": LineKind("news"),
        "new_month new_date": LineKind("date"),
        "dice": LineKind("dice"),
        "check check_with_unrest": LineKind("dice", "die", short="short.check"),
        "opposed": LineKind("dice", "die", "unit", audience="battle"),
        "person_added person_edited laurels": LineKind("people"),
        "person_removed now_active now_retired now_dead": LineKind("people", "news"),
        "appointed": LineKind("people", "government", summed="annals.seated"),
        "vacated": LineKind("people", "government", "news"),
    }

    def is_on(self, state: State) -> bool:
        return True

    def fit_rules(self, draft: Draft, old: State) -> None:
        draft.update(Calendar, names=draft.get(Calendar).names[: len(draft.get(CalendarRules).months)])

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Record]:
        yield from (each for each in state.all(Tally) if each.realm in viewpoint.realms and not each.secret)
        yield from (remark for remark in state.all(Remark) if not remark.secret)

    def witnessed(self, state: State, viewpoint: Viewpoint, entries: list[Entry]) -> Iterator[Entry]:
        return (entry for entry in entries if entry.topic == TOPIC)

    def sheets(self, state: State) -> Iterator[Sheet]:
        yield "map", msg("house.chapter.calendar"), [(msg("house.sheet.date"), date(state, now(state)))]
