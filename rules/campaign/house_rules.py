"""Putting a campaign under another rule set."""

from msgspec.structs import replace

from rules.campaign.invariants import faults
from rules.core.actions import Action
from rules.core.calendar import Calendar
from rules.core.draft import Draft
from rules.core.joins import Corruption
from rules.core.messages import Message, listing, msg
from rules.core.records import find_row
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.court.records import Courtier, Crown, Movement
from rules.court.ruleset import scale_of
from rules.hexmap.annotations import TerrainPicture
from rules.house.catalogue import FIGURES
from rules.house.checks import checked
from rules.house.differences import differences
from rules.house.problems import Problem, grave
from rules.house.rule_set import RuleSet, rule_set_of
from rules.house.shapes import EVENTS
from rules.house.uses import conflicts
from rules.house.wording import place_name
from rules.kingdom.items import trim_slots
from rules.kingdom.records import City, Government, Kingdom, Orders
from rules.morale.records import Morals, Unit

MOST_LINES = 60  # of one change, in the journal


def problems_with(state: State, rules: RuleSet) -> list[Problem]:
    """All that stands between this campaign and the rule set, and the cautions."""
    tidy, problems = checked(rules, rule_set_of(state))
    return [*problems, *conflicts(state, tidy)]


def _settle_kingdoms(draft: Draft, rules: RuleSet) -> None:
    edicts = {edict.id: edict for edict in rules.kingdom.edicts}
    offices = {office.id for office in rules.kingdom.government.offices}
    choosers: list[Kingdom | Orders] = [*draft.all(Kingdom), *draft.all(Orders)]
    for chooser in choosers:
        chosen = chooser.edicts.items()
        kept = {
            name: level for name, level in chosen if name in edicts and find_row(edicts[name].levels, level)
        }
        draft.put(replace(chooser, edicts=kept))
    for government in draft.all(Government):
        focus = {office: stats for office, stats in government.focus.items() if office in offices}
        rollers = {stat: office for stat, office in government.rollers.items() if office in offices}
        draft.put(replace(government, focus=focus, rollers=rollers))
    for city in draft.all(City):
        trim_slots(draft, city)


def _settle(draft: Draft, old: RuleSet, rules: RuleSet) -> None:
    """Bring each stored value within its new range, and drop what belonged to a row that has gone."""
    _settle_kingdoms(draft, rules)
    sheets: list[Crown | Courtier | Movement] = [
        *draft.all(Crown),
        *draft.all(Courtier),
        *draft.all(Movement),
    ]
    for sheet in sheets:
        fields = (field for field in ("strength", *rules.court.scales) if hasattr(sheet, field))
        draft.put(
            replace(sheet, **{each: scale_of(draft, each).clamp(getattr(sheet, each)) for each in fields})
        )
    for unit in draft.all(Unit):
        draft.put(replace(unit, readiness=min(unit.readiness, rules.morale.readiness)))
    for morals in draft.all(Morals):
        draft.put(replace(morals, ideology=min(morals.ideology, rules.morale.highest_ideology)))
    for corruption in draft.all(Corruption):
        draft.put(replace(corruption, level=min(corruption.level, rules.morale.highest_corruption)))
    draft.update(Calendar, names=draft.get(Calendar).names[: len(rules.calendar.months)])
    for terrain in old.map.terrains:
        if not find_row(rules.map.terrains, terrain.id):
            draft.delete(TerrainPicture(terrain.code, b""))


class ChangeRules(Action, frozen=True):
    """However many figures differ, it is one step."""

    ruling = True
    topic = "rules"
    rules: RuleSet

    def title(self, state: State) -> Message:
        old = rule_set_of(state)
        names = [each.name for each in FIGURES.values() if each.value(old) != each.value(self.rules)]
        if len(names) > 2:
            return msg("house.title_many", first=names[0], n=len(names) - 1)
        return msg("house.title_some", names=listing(names)) if names else self.name()

    def apply(self, draft: Draft) -> None:
        old = rule_set_of(draft)
        rules, problems = checked(self.rules, old)
        for problem in grave(problems) or conflicts(draft, rules):
            raise ImpossibleError(
                "refusal.bad_rules", where=place_name(problem.place, rules), what=problem.what
            )
        if rules == old:
            return
        for record in rules.records():
            draft.put(record)
        _settle(draft, old, rules)
        if found := faults(draft):
            raise ImpossibleError("refusal.unfit_rules", where=found[0])
        changes = differences(old, rules)
        for change in changes[:MOST_LINES]:
            line = msg("journal.rule_changed", where=change.where, what=change.what)
            draft.log(0, line, secret=change.figure.path == EVENTS)
        if len(changes) > MOST_LINES:
            draft.log(0, msg("journal.rules_changed", n=len(changes) - MOST_LINES))
