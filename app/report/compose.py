"""What goes into a report. All of it comes from the job, which has only what its reader knows."""

from collections.abc import Iterator, Sequence

from app.formats.report.document import Cards, Document, Sheet
from app.render.job import Job
from app.render.picture import style_of
from app.report.annals import annals
from app.report.court_sheets import character_sheet, state_charts, state_sheet
from app.report.drawings import map_drawings
from app.report.hex_sheet import hex_sheets
from app.report.kingdom_sheets import city_sheet, kingdom_charts, kingdom_sheet
from app.report.parts import blocks
from app.report.war_sheets import law_sheet, war_sheets
from app.text.people import people_in
from app.text.words import say, tr, translator
from rules.core.calendar import months_a_year, year_and_month
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import keeps_years, plays
from rules.court.records import Crown
from rules.court.secrets import Reader
from rules.kingdom.holdings import cities_of
from rules.kingdom.records import Kingdom
from rules.morale.records import Morals


def document(job: Job, title: str, period: str, sheets: Sequence[Sheet]) -> Document:
    keys = {
        "chronicle": "page.chronicle",
        "map": "page.map",
        "annals": "printed.annals",
        "notes": "printed.notes",
    }
    words = {name: tr(key) for name, key in keys.items()} | {"maker": tr("printed.maker")}
    audience = say(job.warning) or tr("printed.for_players")
    return Document(translator.language, title, period, audience, words, sheets, private=bool(job.warning))


def realms_shown(state: State, players: bool) -> list[Realm]:
    """Those whose sheets the reader may see, the players' own first."""
    return sorted(
        (realm for realm in state.all(Realm) if not (players and realm.npc)), key=lambda realm: realm.npc
    )


def _sheets(
    state: State, before: State | None, reader: Reader, months: range, parts: frozenset[str]
) -> Iterator[Sheet]:
    def charted(sheet: Sheet, charts: Cards) -> Iterator[Sheet]:
        if "sheets" not in parts:
            sheet = sheet._replace(tiles=(), alarms=(), blocks=())
        if shown := [*sheet.blocks, *(blocks(charts) if "charts" in parts else ())]:
            yield sheet._replace(blocks=shown)

    at_least_a_year = range(min(months.start, months.stop - months_a_year(state)), months.stop)
    for realm in realms_shown(state, not reader.gm):
        ours = not realm.npc
        if plays(state, "kingdom") and state.find(Kingdom, realm.id):
            yield from charted(
                kingdom_sheet(state, realm.id, before), kingdom_charts(state, realm.id, at_least_a_year)
            )
            if ours and "cities" in parts:
                yield from (city_sheet(state, city) for city in cities_of(state, realm.id))
        if keeps_years(state) and state.find(Crown, realm.id):
            charts = state_charts(state, realm.id, year_and_month(state, months[-1])[0])
            yield from charted(state_sheet(state, realm.id, before), charts)
        if ours and "characters" in parts:
            people = (person for person in people_in(state, realm.id) if person.status == "active")
            yield from (character_sheet(state, person, reader) for person in people)
        if "sheets" in parts and plays(state, "morale") and state.find(Morals, realm.id):
            yield law_sheet(state, realm.id)
    if "sheets" in parts:
        yield from war_sheets(state, before)
    if "hexes" in parts and plays(state, "map"):
        yield from hex_sheets(state, reader.gm)


def compose(job: Job) -> Document:
    assert job.period, "the job was made without a scope"
    state, (name, months, parts, before, entries) = job.state, job.period
    sheets = []
    for sheet in _sheets(state, before, job.reader, months, parts):
        job.progress(0, 0)
        sheets.append(sheet)
    title = ", ".join(realm.name for realm in realms_shown(state, players=True)) or tr("new.default_name")
    made = document(job, title, name, sheets)
    if "map" in parts and plays(state, "map"):
        made = made._replace(maps=map_drawings(state, style_of(job), job.progress))
    told = []
    for annal in annals(state, entries, "every_line" in parts):
        job.progress(0, 0)
        told.append(annal)
    return made._replace(annals=told)
