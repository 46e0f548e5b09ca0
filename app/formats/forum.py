"""Rolls, sheets and a year's news as text to post. All of it is made from what one reader knows."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from rules.core.journal import Entry
from rules.core.lines import tells
from rules.core.messages import Argument, Phrase, listing, msg
from rules.core.people import STRANGER, Person
from rules.core.realms import Realm
from rules.core.state import State
from rules.court.records import Crown, Field
from rules.court.ruleset import STANDINGS, band_of, figures, scale_of
from rules.court.secrets import Reader
from rules.court.sheets import (
    field_name,
    holder_of,
    king_of,
    mood,
    movements_of,
    orders_of,
    posts_of,
    sheet_of,
    titles_of,
    warnings,
)
from rules.war.records import ARMS

Markup: TypeAlias = Literal["plain", "markdown", "bbcode"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)
NEWS_TOPICS = ("court", "war", "morale", "told")


class Section(NamedTuple):
    title: Phrase
    lines: Sequence[Phrase]


def _pair(name: Phrase, value: Argument) -> Phrase:
    return msg("forum.pair", name=name, value=value)


def _value(state: State, field: Field, value: int) -> Phrase:
    band = band_of(scale_of(state, field).bands, value)
    return _pair(field_name(field), msg("forum.banded", value=value, band=band.name) if band else value)


def _has_sheets(state: State, reader: Reader, realm_id: int) -> bool:
    realm = state.find(Realm, realm_id)
    return bool(realm and (reader.gm or not realm.npc))


def _explained(entry: Entry) -> Phrase:
    if not (entry.amount and entry.amount.parts and entry.order and tells(entry.message, "die")):
        return entry.message
    parts = [
        msg("forum.part", what=part.label, by=part.value) for part in entry.amount.parts[1:] if part.value
    ]
    return msg("forum.explained", line=entry.message, parts=listing(parts)) if parts else entry.message


def news(title: Phrase, entries: Iterable[Entry]) -> list[Section]:
    told = [_explained(entry) for entry in entries if entry.topic in NEWS_TOPICS]
    return [Section(title, told)] if told else []


def character_sheet(state: State, reader: Reader, person_id: int) -> list[Section]:
    """The purse, the time left and the open orders are for the character's own player."""
    person = state.find(Person, person_id)
    if not person or person.name == STRANGER or not _has_sheets(state, reader, person.realm):
        return []
    sheet, titles = sheet_of(state, person.id), titles_of(state, person)
    lines: list[Phrase] = [
        *([msg(f"status.{person.status}")] if person.status != "active" else []),
        *([_pair(msg("character.player"), sheet.player)] if sheet.player else []),
        *([_pair(msg("character.offices"), listing(titles))] if titles else []),
        *(msg("court.by", what=trait.name, by=trait.modifier) for trait in sheet.traits),
        *(_value(state, field, getattr(sheet, field)) for field in STANDINGS),
    ]
    if reader.gm or person.id in reader.characters:
        lines += [
            _value(state, "funds", sheet.funds),
            _value(state, "debt", sheet.debt),
            _value(state, "time", sheet.time),
        ]
        lines += [_pair(msg("orders.waiting"), order.title) for order in orders_of(state, person)]
    return [Section(person.name, lines)]


def state_sheet(state: State, reader: Reader, realm: int) -> list[Section]:
    """Of a foreign state, the players know the strength in the field at most."""
    if not (crown := state.find(Crown, realm)):
        return []
    if not _has_sheets(state, reader, realm):
        return [
            Section(state.get(Realm, realm).name, [_value(state, arm, getattr(crown, arm)) for arm in ARMS])
        ]
    king = king_of(state, realm)
    fields: tuple[Field, ...] = (
        "contentment",
        "change",
        "living",
        "prestige",
        "army",
        "navy",
        "funds",
        "debt",
    )
    lines = [
        *(_value(state, field, getattr(crown, field)) for field in fields),
        mood(state, crown),
        *warnings(state, crown),
    ]
    offices = [
        _pair(post.name, holder.name) for post in posts_of(state, realm) if (holder := holder_of(state, post))
    ]
    movements: list[Phrase] = []
    for each in movements_of(state, realm):
        stage = band_of(figures(state).movements.strength.bands, each.strength)
        about = [
            msg(f"estate.{each.estate}"),
            _pair(field_name("strength"), each.strength),
            stage.name if stage else "",
            each.demands,
        ]
        movements.append(_pair(each.name, listing(filter(None, about))))
    sections = [
        Section(state.get(Realm, realm).name, lines),
        Section(
            msg("character.offices"), [*([_pair(msg("court.king"), king.name)] if king else []), *offices]
        ),
        Section(msg("tab.movements"), movements),
    ]
    return [section for section in sections if section.lines]


def sheets(state: State, reader: Reader) -> list[Section]:
    """Those that close a year's post: the players' states, and the reader's own characters."""
    ours = (realm.id for realm in state.all(Realm) if not realm.npc)
    return [
        *(section for realm in ours for section in state_sheet(state, reader, realm)),
        *(
            section
            for person in sorted(reader.characters)
            for section in character_sheet(state, reader, person)
        ),
    ]


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&!]", r"\\\g<0>", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda match: f"{match[2] or ''}\\{match[1] or match[3]}", text)


def _bbcode(text: str) -> str:
    """BBCode has no escape. A zero-width space after the bracket shows nothing and starts no tag."""
    return text.replace("[", "[\u200b")


_FORMS: dict[Markup, tuple[Callable[[str], str], str, str]] = {
    "plain": (str, "{title}\n{lines}", "• {}"),
    "markdown": (_markdown, "### {title}\n\n{lines}", "- {}"),
    "bbcode": (_bbcode, "[b]{title}[/b]\n[list]\n{lines}\n[/list]", "[*]{}"),
}


def render(sections: Iterable[Section], markup: Markup, say: Callable[[Phrase], str]) -> str:
    escape, block, item = _FORMS[markup]

    def text(phrase: Phrase) -> str:
        return escape(" ".join(say(phrase).split("\n")))

    return "\n\n".join(
        block.format(title=text(title), lines="\n".join(item.format(text(line)) for line in lines))
        for title, lines in sections
    )
