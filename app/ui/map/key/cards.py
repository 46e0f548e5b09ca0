"""The key's part of a hex's card: an encounter, the sites, and the links back."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.render.travel_marks import SITE_SIGNS, site_sort
from app.text.markup import anchor
from app.text.site_words import site_facts
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.map.key import reading
from app.ui.map.key.site_form import edit_site
from app.ui.map.key.stocking import roll_site
from app.ui.parts.audiences import tell_button
from app.ui.parts.key_text import Follow, follow_link, key_text, linked_label
from app.ui.widgets.basics import breakable, checkbox, glyph, icon_button, label, note, ticked
from app.ui.widgets.layouts import STRETCH, Item, column, frame, row, rule
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.state import State
from rules.key.entries import entry_of_hex, mentions_of_hex
from rules.key.links import Target, links_to
from rules.key.records import HexSite, ReadAloud
from rules.key.sites import ClearSite, FindSite, ShowSite
from rules.key.stocking import may_roll_again
from rules.travel.records import Halt

MOST_MENTIONS = 12


def texts(state: State, read_aloud: str, gm_text: str, hex: Hex, follow: Follow | None) -> Iterator[Item]:
    """What is read aloud stands in a tinted box, as in a printed adventure."""
    if read_aloud:
        yield frame(column(key_text(state, read_aloud, hex, follow, name="read_aloud"), margins=6), "current")
    if gm_text:
        yield key_text(state, gm_text, hex, follow, name="gm_text")


def _show_button(game: Game, action: Action, is_shown: bool, name: str) -> QWidget:
    click = partial(game.do, ShowSite(0)) if is_shown else partial(reading.show, game, action)
    title = tr("key.take_down" if is_shown else "key.show")
    return ticked(icon_button("message-text-outline", title, click, name), is_shown)


def _mentions(game: Game, sites: Sequence[HexSite]) -> QWidget | None:
    if not sites:
        return None
    links = [
        anchor(breakable(f"{site.title} ({say(site.hex)})"), Target(site.kind, site.id).address)
        for site in sites[:MOST_MENTIONS]
    ]
    more = [anchor(tr("key.more_mentions", n=len(sites) - len(links)), "")] * (len(sites) > len(links))
    html = f"{anchor(tr('key.mentions'), '')} {', '.join(links + more)}"
    return linked_label(html, partial(follow_link, game), "muted small", "mentions")


def _encounter(game: Game, halt: Halt, hex: Hex) -> Item:
    state, title = game.state, say(halt.title) or tr(f"halt.{halt.reason}_untitled")
    show = _show_button(game, reading.words_of(halt, hex), reading.is_shown(state, halt), "show_encounter")
    head = row(
        glyph("sword-cross", "bad"),
        (label(tr("key.encounter_with", title=title), "strong", wrap=True), 1),
        show if halt.read_aloud else None,
    )
    told = texts(state, halt.read_aloud, halt.gm_text, hex, partial(follow_link, game))
    return frame(column(head, *told, spacing=3, margins=6), "alarm", "encounter")


def _site(game: Game, parent: QWidget, site: HexSite) -> Item:
    state, number = game.state, site.id
    is_shown = (state.find(ReadAloud) or ReadAloud()).site == number
    again = partial(roll_site, game, site.hex, number)
    head = row(
        glyph(SITE_SIGNS[site_sort(site)][0], "bad" if site.threatens else "muted"),
        6,
        (label(site.title, "strong", wrap=True), 1),
        _show_button(game, ShowSite(number), is_shown, f"show_site_{number}"),
        icon_button(
            "pencil-outline", tr("dialog.edit"), partial(edit_site, game, parent, site), f"edit_site_{number}"
        ),
        spacing=0,
    )
    marks = row(
        checkbox(tr("key.found"), site.found, lambda on: game.do(FindSite(number, on)), f"found_{number}"),
        12,
        checkbox(
            tr("key.cleared"), site.cleared, lambda on: game.do(ClearSite(number, on)), f"cleared_{number}"
        ),
        STRETCH,
        icon_button("dice-d20-outline", tr("key.roll_again"), again, f"again_{number}")
        if may_roll_again(state, site)
        else None,
        tell_button(game, parent, site),
        spacing=0,
    )
    return frame(
        column(
            rule(),
            head,
            note(facts) if (facts := site_facts(state, site)) else None,
            *texts(state, site.read_aloud, site.gm_text, site.hex, partial(follow_link, game)),
            _mentions(game, links_to(state, Target(site.kind, number))),
            marks,
            spacing=3,
        ),
        name=f"site_{number}",
    )


def key_items(game: Game, parent: QWidget, hex: Hex) -> Iterator[Item]:
    entry = entry_of_hex(game.state, hex)
    yield from (_encounter(game, halt, hex) for halt in reading.encounters_at(game.state, hex))
    yield from (_site(game, parent, site) for site in entry.sites)
    yield _mentions(game, mentions_of_hex(game.state, entry))
    if entry.sites:
        yield rule()
