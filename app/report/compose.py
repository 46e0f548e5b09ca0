"""What goes into a report. For the players, all of it comes through `players_view` and `players_entries`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from app.formats.report.document import Cards, Document, Sheet
from app.render.job import Job
from app.render.picture import style_of
from app.report.annals import annals, worth_telling
from app.report.court_sheets import character_sheet, state_charts, state_sheet
from app.report.drawings import map_drawings
from app.report.kingdom_sheets import city_sheet, kingdom_charts, kingdom_sheet
from app.report.parts import blocks
from app.report.search import Filter, months_told, search
from app.report.war_sheets import law_sheet, war_sheets
from app.storage.timeline import at_month_end
from app.text.people import people_in
from app.text.words import say, tr, translator
from rules.campaign.players import players_entries, players_view
from rules.core.calendar import date, months_a_year, now, year_and_month
from rules.core.journal import Entry
from rules.core.realms import Realm
from rules.core.state import Campaign, State
from rules.core.systems import keeps_years, plays
from rules.court.records import Crown
from rules.kingdom.holdings import cities_of
from rules.kingdom.records import Kingdom
from rules.morale.records import Morals

PARTS = ("map", "sheets", "charts", "cities", "characters", "events", "every_line")
USUAL_PARTS = frozenset({"map", "sheets", "charts", "cities", "events"})
CHUNK = 2000  # journal lines


class Period(NamedTuple):
    name: str
    months: range


class Scope(NamedTuple):
    period: Period | None = None  # the whole campaign
    parts: frozenset[str] = USUAL_PARTS


EVERYTHING = Scope()


def document(players: bool, title: str, period: str, sheets: Sequence[Sheet]) -> Document:
    keys = {
        "chronicle": "page.chronicle",
        "map": "page.map",
        "annals": "printed.annals",
        "notes": "printed.notes",
    }
    words = {name: tr(key) for name, key in keys.items()} | {"maker": tr("printed.maker")}
    audience = tr("printed.for_players" if players else "printed.for_gm")
    return Document(translator.language, title, period, audience, words, sheets)


def realms_shown(state: State, players: bool) -> list[Realm]:
    """Those whose sheets the reader may see, the players' own first."""
    return sorted(
        (realm for realm in state.all(Realm) if not (players and realm.npc)), key=lambda realm: realm.npc
    )


def _sheets(
    state: State, before: State | None, players: bool, months: range, parts: frozenset[str]
) -> Iterator[Sheet]:
    def charted(sheet: Sheet, charts: Cards) -> Iterator[Sheet]:
        if "sheets" not in parts:
            sheet = sheet._replace(tiles=(), alarms=(), blocks=())
        if shown := [*sheet.blocks, *(blocks(charts) if "charts" in parts else ())]:
            yield sheet._replace(blocks=shown)

    at_least_a_year = range(min(months.start, months.stop - months_a_year(state)), months.stop)
    for realm in realms_shown(state, players):
        ours = not realm.npc
        if plays(state, "kingdom") and state.find(Kingdom, realm.id):
            yield from charted(
                kingdom_sheet(state, realm.id, before), kingdom_charts(state, realm.id, at_least_a_year)
            )
            if ours and "cities" in parts:
                yield from (city_sheet(state, city) for city in cities_of(state, realm.id))
        if keeps_years(state) and state.find(Crown, realm.id):
            charts = state_charts(state, realm.id, year_and_month(state, months[-1])[0])
            yield from charted(state_sheet(state, realm.id, players, before), charts)
        if ours and "characters" in parts:
            people = (person for person in people_in(state, realm.id) if person.status == "active")
            yield from (character_sheet(state, person, players) for person in people)
        if "sheets" in parts and plays(state, "morale") and state.find(Morals, realm.id):
            yield law_sheet(state, realm.id)
    if "sheets" in parts:
        yield from war_sheets(state, before)


def _entries(job: Job, present: Campaign, months: range, whole: bool) -> list[Entry]:
    """The oldest first. What is secret today is left out for the players, whatever it was at the time."""
    wanted = Filter(first=months[0], last=months[-1], secrets=True)
    # No breakdown is printed, but `players_entries` knows a clash's line only whole.
    total, lines = search(job.file, present, wanted, explained=lambda entry: entry.topic == "war")
    kept: list[Entry] = []
    for done in range(0, total, CHUNK):
        job.progress(done, total)
        entries = [entry for _, entry in islice(lines, CHUNK)]
        kept += worth_telling(players_entries(present, entries) if job.players else entries, whole)
    return kept[::-1]


def _whole_campaign(job: Job, present: Campaign) -> Period:
    months = [*months_told(job.file, present), now(present)]
    first, last = (say(date(present, month)) for month in (min(months), now(present)))
    name = first if first == last else tr("printed.period", first=first, last=last)
    return Period(name, range(min(months), max(months) + 1))


def compose(job: Job, scope: Scope) -> Document:
    present = job.file.load()

    def after(month: int) -> Campaign:
        job.progress(0, 0)
        state = present if month >= now(present) else at_month_end(job.file, present, month).state
        return players_view(state) if job.players else state

    name, months = scope.period or _whole_campaign(job, present)
    state, before = after(months[-1]), after(months[0] - 1) if scope.period else None
    sheets = []
    for sheet in _sheets(state, before, job.players, months, scope.parts):
        job.progress(0, 0)
        sheets.append(sheet)
    title = ", ".join(realm.name for realm in realms_shown(state, players=True)) or tr("new.default_name")
    made = document(job.players, title, name, sheets)
    if "map" in scope.parts and plays(state, "map"):
        made = made._replace(maps=map_drawings(state, style_of(job), job.progress))
    if (whole := "every_line" in scope.parts) or "events" in scope.parts:
        told = []
        for annal in annals(state, _entries(job, present, months, whole), whole):
            job.progress(0, 0)
            told.append(annal)
        made = made._replace(annals=told)
    return made
