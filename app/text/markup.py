"""The key's Markdown as HTML. Raw HTML, pictures and addresses outside the campaign stay as typed."""

import html
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from app.text.words import say
from rules.core.hexes import Hex
from rules.core.state import State
from rules.key.links import LINK, Target, hex_of, read_link

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

Href = Callable[[Target], str]  # "" where there is nothing to go to


def _take_link(inline: "StateInline", silent: bool) -> bool:
    match = LINK.match(inline.src, inline.pos, inline.posMax)
    if match:
        inline.pos = match.end()
        if not silent:
            inline.push("key_link", "", 0).meta = {"words": match[1], "label": match[2]}
    return bool(match)


def _link(renderer: object, tokens: Sequence["Token"], at: int, options: object, env: Any) -> str:
    target, name = read_link(env["state"], tokens[at].meta["words"], tokens[at].meta["label"], env["near"])
    after = [each.content or each.type for each in tokens[at + 1 : at + 3]]
    is_placed = after == [" (", "key_link"]  # as a table's pointer is
    place = hex_of(env["state"], target) if target and env["placed"] and not is_placed else None
    words = f"{say(name)} ({say(place)})" if place and place not in (name, env["near"]) else say(name)
    return anchor(env["shape"](words), env["href"](target) if target else "", is_loose=not target)


def _text(renderer: object, tokens: Sequence["Token"], at: int, options: object, env: Any) -> str:
    return html.escape(env["shape"](tokens[at].content))


def anchor(words: str, href: str, is_loose: bool = False) -> str:
    if href:
        return f'<a href="{html.escape(href)}">{html.escape(words)}</a>'
    return f"<i>{html.escape(words)}</i>" if is_loose else html.escape(words)


@cache
def _parser() -> "MarkdownIt":
    """A line's end is kept, and an indented paragraph is not code, as those who know no Markdown expect."""
    from markdown_it import MarkdownIt  # 30 ms, which a start need not spend

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.disable(["image", "link", "autolink", "reference", "code"])
    parser.inline.ruler.before("emphasis", "key_link", _take_link)
    parser.add_render_rule("key_link", _link)
    parser.add_render_rule("text", _text)
    return parser


def as_html(
    state: State, text: str, near: Hex, href: Href, shape: Callable[[str], str] = str, placed: bool = False
) -> str:
    """`shape` is given each run of plain words before it is escaped. `placed` links name their hexes."""
    made: str = _parser().render(
        text, {"state": state, "near": near, "href": href, "shape": shape, "placed": placed}
    )
    return made.strip()
