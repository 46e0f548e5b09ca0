"""Rows of the rule tables, put into words."""

from collections.abc import Iterator

from app.text.words import say, tr
from rules.core.journal import Entry
from rules.core.messages import listing, msg
from rules.core.records import find_row
from rules.core.state import State
from rules.kingdom.edicts import edict_cost, edict_stat
from rules.kingdom.effects import describe
from rules.kingdom.holdings import building, feature_kind
from rules.kingdom.records import Feature
from rules.kingdom.ruleset import (
    STATS,
    Building,
    Edict,
    EdictLevel,
    Event,
    Office,
    Stats,
    When,
    figures,
    stat_name,
)


def joined(parts: Iterator[str] | list[str]) -> str:
    return " · ".join(filter(None, parts))


def change(number: str, value: int) -> str:
    """Such as "Unrest −1", or nothing for no change."""
    return tr("phrase.change", what=msg(f"number.{number}"), value=value) if value else ""


def stats_text(stats: Stats) -> str:
    return joined(change(stat, stats.get(stat, 0)) for stat in STATS)


def _edict_names(state: State, key: str, *ids: str) -> Iterator[str]:
    edicts = (find_row(figures(state).edicts, each) for each in ids)
    return (tr(key, edict=edict.name) for edict in edicts if edict)


def vacancy_text(state: State, office: Office) -> str:
    vacancy = office.vacancy
    forbidden = listing(msg(f"power.{power}") for power in vacancy.forbids)
    return joined(
        [
            stats_text(vacancy.stats),
            tr("phrase.monthly_unrest", value=vacancy.unrest) if vacancy.unrest else "",
            tr("phrase.forbids", what=forbidden) if vacancy.forbids else "",
            *_edict_names(state, "phrase.mutes", vacancy.mutes_edict),
            *_edict_names(state, "phrase.bans", vacancy.bans_edict),
        ]
    )


def edict_text(state: State, realm: int, edict: Edict, level: EdictLevel) -> str:
    stats = {stat: edict_stat(state, realm, edict, level, stat).value for stat in STATS}
    return joined([stats_text(stats), change("consumption", edict_cost(state, realm, edict, level).value)])


def building_effects(state: State, row: Building) -> str:
    slots = [
        msg("part.several", name=tier.name, n=n)
        for tier in figures(state).items
        if (n := row.slots.get(tier.id))
    ]
    return joined(
        [
            stats_text(row.stats),
            change("unrest", row.unrest),
            change("defence", row.defence),
            change("base_value", row.base_value),
            tr("phrase.slots", slots=listing(slots)) if slots else "",
        ]
    )


def building_terms(state: State, row: Building) -> str:
    """What it needs, and what it makes cheaper."""
    cheaper = listing(building(state, each).name for each in row.halves)
    return joined(
        [
            tr("phrase.houses", n=row.houses) if row.houses else "",
            tr("phrase.no_houses") if row.shuns_houses else "",
            tr("phrase.water") if row.water else "",
            tr("phrase.unique") if row.unique else "",
            tr("phrase.wall") if row.is_wall else "",
            tr("phrase.free", n=row.free_a_month) if row.free_a_month else "",
            tr("phrase.halves", what=cheaper) if row.halves else "",
            *_edict_names(state, "phrase.halves_cost", *row.halves_edict_cost),
            *_edict_names(state, "phrase.halves_penalty", *row.halves_edict_penalty),
        ]
    )


def feature_text(state: State, feature: Feature) -> str:
    kind = feature_kind(state, feature)
    stands = say(building(state, feature.building).name) if feature.building else ""
    return joined([feature.name, say(kind.name), stands, stats_text(kind.stats)])


def event_text(state: State, event: Event) -> str:
    def effects(when: When) -> str:
        return "; ".join(say(describe(state, effect)) for effect in event.effects if effect.when == when)

    always, failed, passed = effects("always"), effects("failed"), effects("passed")
    sentences = [
        tr("phrase.target", target=msg(f"target.{event.target}")) if event.target != "kingdom" else "",
        tr("phrase.always", effects=always) if always else "",
        tr("phrase.check", stat=stat_name(event.check)) if event.check else "",
        tr("phrase.failed", effects=failed) if failed else "",
        tr("phrase.passed", effects=passed) if passed else "",
        tr("phrase.lasting") if event.lasting else "",
    ]
    return " ".join(filter(None, sentences))


def entry_text(entry: Entry) -> str:
    text = say(entry.message)
    if entry.ruling:
        text = tr("chronicle.ruling", text=text)
    return tr("chronicle.secret", text=text) if entry.secret else text
