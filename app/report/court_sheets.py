"""The sheets of a state and of a character."""

from collections.abc import Iterator

from app.formats.report.document import Card, Cards, NumberTile, PrintedTable, Sheet, TableRow
from app.report.charts import chart
from app.report.drawings import portrait
from app.report.parts import blocks, cards, counters, meter, said, secret_note, sum_card, table, tiles
from app.text.people import people_in, tag_options
from app.text.phrases import joined
from app.text.words import say, signed, tr
from rules.campaign.year import yearly_balance, yearly_history
from rules.core.journal import Tone
from rules.core.people import ABILITIES, Laurels, Person
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import keeps_years, plays
from rules.court import sheets
from rules.court.characters import ANY_TAG
from rules.court.purses import Purse
from rules.court.records import Crown, Field, Order, StateField
from rules.court.ruleset import STANDINGS, band_of, figures, scale_of
from rules.court.secrets import Reader
from rules.kingdom.offices import bonus, office_of, stats_served
from rules.kingdom.records import Government
from rules.kingdom.ruleset import stat_name
from rules.morale.checks import general_modifier

_HEADLINE: tuple[StateField, ...] = ("prestige", "army", "navy", "funds", "debt")
_MOODS: tuple[StateField, ...] = ("contentment", "change", "living")
_CHARTS: dict[str, tuple[StateField, ...]] = {
    "state.people": _MOODS,
    "state.might": ("prestige", "army", "navy"),
    "tab.money": ("funds", "debt"),
}


def _gauge(state: State, field: Field, value: int) -> TableRow:
    scale = scale_of(state, field)
    band, marks = band_of(scale.bands, value), (each.least for each in scale.bands)
    bar = None if scale.least is None or scale.most is None else meter(value, scale.least, scale.most, marks)
    tone: Tone = "bad" if band and band.warning else "plain"
    name = joined([say(sheets.field_name(field)), say(band.name) if band else ""])
    return TableRow(name, say(value), "", tone, bar)


def _headline(crown: Crown) -> dict[str, int]:
    return {tr(f"brief.{field}"): getattr(crown, field) for field in _HEADLINE}


def _offices(state: State, realm: int) -> Card:
    king = sheets.king_of(state, realm)
    rows = [said(tr("court.king"), king.name)] if king else []
    for post in sheets.posts_of(state, realm):
        holder = sheets.holder_of(state, post)
        rows.append(said(post.name, holder.name if holder else tr("government.vacant")))
    return Card(tr("character.offices"), rows)


def _movements(state: State, realm: int) -> Card:
    rows = []
    for each in sheets.movements_of(state, realm):
        stage = band_of(figures(state).movements.strength.bands, each.strength)
        about = [
            tr(f"estate.{each.estate}"),
            say(stage.name) if stage else "",
            each.demands,
            secret_note(each.secret),
        ]
        rows.append(said(each.name, each.strength, joined(about)))
    return Card(tr("tab.movements"), rows)


def _is_governed(state: State, realm: int) -> bool:
    return plays(state, "kingdom") and bool(state.find(Government, realm))


def _titles(state: State, person: Person) -> list[str]:
    if person.status != "active":
        return [tr(f"status.{person.status}")]
    titles = sheets.titles_of(state, person) if keeps_years(state) else []
    if _is_governed(state, person.realm) and (office := office_of(state, person)):
        titles.append(office.name)
    return list(dict.fromkeys(map(say, titles)))


def _waiting(orders: list[Order]) -> Card:
    return Card(
        tr("orders.open"), [said(order.title, note=secret_note(order.plan.secret)) for order in orders]
    )


def _roster(state: State, realm: int) -> PrintedTable:
    rows = []
    for person in people_in(state, realm):
        standing = (getattr(sheets.sheet_of(state, person.id), field) for field in STANDINGS)
        rows.append([person.name, ", ".join(_titles(state, person)), *standing])
    heads = ["government.name", "character.offices", *(f"brief.{field}" for field in STANDINGS)]
    return table("tab.characters", heads, rows, 2)


def state_charts(state: State, realm: int, last_year: int) -> Cards:
    ends = [end for end in yearly_history(state, realm) if end.year <= last_year]

    def drawn(title: str, fields: tuple[StateField, ...]) -> Card:
        series = {
            tr(f"brief.{field}"): {end.year: end.state.get(field, 0) for end in ends} for field in fields
        }
        return chart(tr(title), series, lambda year: tr("calendar.year_only", year=year), 3)

    return cards(3, *(drawn(title, fields) for title, fields in _CHARTS.items() if ends[1:]))


def state_sheet(state: State, realm_id: int, before: State | None = None) -> Sheet:
    realm, crown = state.get(Realm, realm_id), state.get(Crown, realm_id)
    earlier = before.find(Crown, realm.id) if before else None
    moods = Card(tr("state.people"), [_gauge(state, field, getattr(crown, field)) for field in _MOODS])
    return Sheet(
        tr("state.faction" if crown.faction else "tab.state"),
        realm.name,
        realm.colour,
        say(sheets.mood(state, crown)),
        tiles(_headline(crown), _headline(earlier) if earlier else None),
        [say(warning) for warning in sheets.warnings(state, crown)],
        blocks(
            cards(
                2,
                moods,
                sum_card(yearly_balance(state, Purse(realm.id)), with_sign=True),
                _offices(state, realm.id),
                _movements(state, realm.id),
                _waiting(sheets.open_orders(state, realm.id)),
                *([] if _is_governed(state, realm.id) else [counters(state, realm.id)]),
            ),
            _roster(state, realm.id),
        ),
    )


def _at_court(state: State, person: Person, reader: Reader) -> Iterator[Card]:
    """The purse, the time left and the open orders are not for the whole table."""
    sheet = sheets.sheet_of(state, person.id)
    yield Card(tr("character.standing"), [_gauge(state, field, getattr(sheet, field)) for field in STANDINGS])
    tags = dict(tag_options(state)) | {ANY_TAG: tr("character.any_tag"), "": ""}
    traits = [
        TableRow(
            trait.name,
            signed(trait.modifier),
            joined([tags.get(trait.tag, ""), secret_note(trait.secret)]),
            "bad" if trait.modifier < 0 else "good",
        )
        for trait in sheet.traits
    ]
    yield Card(tr("character.traits"), traits)
    if reader.gm or person.id in reader.characters:
        most = figures(state).actions.time
        time = TableRow(tr("field.time"), say(sheet.time), meter=meter(sheet.time, 0, most, range(most)))
        purse = (said(tr(f"field.{field}"), getattr(sheet, field)) for field in ("funds", "debt"))
        yield Card(tr("character.purse"), [*purse, time])
        yield _waiting(sheets.orders_of(state, person))


def _in_service(state: State, person: Person) -> Iterator[Card]:
    if _is_governed(state, person.realm) and (office := office_of(state, person)):
        served = stats_served(state, person.realm, office)
        yield Card(
            say(office.name), [said(stat_name(stat), signed(bonus(office, person))) for stat in served]
        )
    if record := state.find(Laurels, person.id):
        rows = [said(tr("general.wins"), record.wins), said(tr("general.losses"), record.losses)]
        if plays(state, "morale"):
            rows.append(TableRow(tr("printed.morale"), signed(general_modifier(state, person).value)))
        yield Card(tr("battle.general"), rows)


def character_sheet(state: State, person: Person, reader: Reader) -> Sheet:
    realm, sheet = state.get(Realm, person.realm), sheets.sheet_of(state, person.id)
    courtier = keeps_years(state) and state.find(Crown, realm.id)
    player = tr("forum.pair", name=tr("character.player"), value=sheet.player) if sheet.player else ""
    abilities = [
        NumberTile(tr(f"ability.{each}"), signed(person.abilities.get(each, 0))) for each in ABILITIES
    ]
    own = (*(_at_court(state, person, reader) if courtier else ()), *_in_service(state, person))
    return Sheet(
        tr("government.npc" if person.npc else "government.player"),
        say(person.name),
        realm.colour,
        joined([realm.name, *_titles(state, person), player, secret_note(person.secret)]),
        abilities if plays(state, "kingdom") else (),
        blocks=blocks(cards(2, *own, counters(state, realm.id, person.id))),
        portrait=portrait(state, person),
        minor=True,
    )
