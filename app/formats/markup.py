"""A post's text as the GM edits it, and as a forum takes it: plain, Markdown or BBCode, in parts that fit.

The text has a paragraph a line. `#`, `##` and `###` begin headings, `•` or `*` an item of a list, and `**`
stands round bold words. A backslash makes the sign after it plain text, and all else is text as it is.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias, get_args

Markup: TypeAlias = Literal["plain", "markdown", "bbcode"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)
ITEM = "•"
LEAST_LIMIT, MOST_LIMIT = 200, 1_000_000  # characters in a part

MARK = re.compile(r"(#{1,3}|[•*]) +")
BOLD = re.compile(r"\\[\\*#•]|\*\*((?:\\.|[^\\])+?)\*\*")
_ESCAPED = re.compile(r"\\([\\*#•])")


class TextLine(NamedTuple):
    mark: str  # a heading's or an item's; none for prose
    runs: tuple[tuple[str, bool], ...]  # words, and whether they are bold
    apart: bool  # a blank line stands before it

    @property
    def is_heading(self) -> bool:
        return self.mark.startswith("#")

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.runs)

    def cut(self, start: int, end: int) -> "TextLine":
        runs = []
        for words, bold in self.runs:
            runs.append((words[max(start, 0) : max(end, 0)], bold))
            start, end = start - len(words), end - len(words)
        return self._replace(runs=tuple(run for run in runs if run[0]))


def inert(text: str) -> str:
    """Any text, as it must be written in a post to stay text."""
    lines = (line.strip() for line in re.sub(r"[\\*]", r"\\\g<0>", text).splitlines())
    return "\n".join(re.sub(r"^[#•]", r"\\\g<0>", line) for line in lines)


def _runs(line: str) -> Iterator[tuple[str, bool]]:
    at = 0
    for match in BOLD.finditer(line):
        if match[1]:
            yield from ((line[at : match.start()], False), (match[1], True))
            at = match.end()
    yield line[at:], False


def _parse(text: str) -> Iterator[TextLine]:
    apart = False
    for line in map(str.strip, text.splitlines()):
        if line:
            mark = MARK.match(line)
            runs = _runs(line[mark.end() :] if mark else line)
            plain = tuple((_ESCAPED.sub(r"\1", words), bold) for words, bold in runs if words)
            yield TextLine(mark[1].replace("*", ITEM) if mark else "", plain, apart)
        apart = not line


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&!]", r"\\\g<0>", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda match: f"{match[2] or ''}\\{match[1] or match[3]}", text)


def _bbcode(text: str) -> str:
    """BBCode has no escape. A zero-width space after the bracket shows nothing and starts no tag."""
    return text.replace("[", "[\u200b")


class _Dialect(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    marks: dict[str, str]
    items: str  # round a whole list
    line_break: str  # between lines of prose
    is_airy: bool  # a blank line must part blocks of different kinds


_DIALECTS: dict[Markup, _Dialect] = {
    "plain": _Dialect(
        str, "{}", {"#": "=== {} ===", "##": "— {} —", "###": "{}", ITEM: "• {}"}, "{}", "\n", False
    ),
    "markdown": _Dialect(
        _markdown, "**{}**", {"#": "# {}", "##": "## {}", "###": "### {}", ITEM: "- {}"}, "{}", "  \n", True
    ),
    "bbcode": _Dialect(
        _bbcode,
        "[b]{}[/b]",
        {"#": "[b][u]{}[/u][/b]", "##": "[b][u]{}[/u][/b]", "###": "[b]{}[/b]", ITEM: "[*]{}"},
        "[list]\n{}\n[/list]",
        "\n",
        False,
    ),
}


def _written(line: TextLine, dialect: _Dialect) -> str:
    def run(words: str, bold: bool) -> str:
        core = dialect.escape(words.strip())
        inside = dialect.bold.format(core) if bold and core and not line.is_heading else core
        return words.replace(words.strip(), inside, 1)  # Markdown takes no space inside its marks

    return dialect.marks.get(line.mark, "{}").format("".join(run(*each) for each in line.runs).strip())


def _in_dialect(lines: Sequence[TextLine], dialect: _Dialect) -> str:
    pieces = []
    for mark, group in groupby(lines, key=lambda line: line.mark):
        first, *rest = group
        joint, gap = ("\n", "\n") if mark == ITEM else (dialect.line_break, "\n\n")
        block = _written(first, dialect)
        block += "".join((gap if line.apart else joint) + _written(line, dialect) for line in rest)
        pieces += [
            "\n\n" if first.apart or dialect.is_airy else "\n",
            dialect.items.format(block) if mark == ITEM else block,
        ]
    return "".join(pieces[1:])


def publish(text: str, markup: Markup) -> str:
    return _in_dialect(list(_parse(text)), _DIALECTS[markup])


def forum_length(text: str) -> int:
    """As the strictest forum counts: a browser sends a line's end as two characters, and an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 + text.count("\n")


def _most(count: int, size: Callable[[int], int], room: int) -> int:
    """How many of so many things fit the room. It gallops, since most of a long post is far past it."""
    reach = 1
    while reach < count and size(reach) <= room:
        reach *= 2
    return bisect_right(range(1, min(reach, count) + 1), room, key=size)


def _halves(before: list[TextLine], line: TextLine, dialect: _Dialect, room: int) -> list[TextLine]:
    """A paragraph cut where the part is full: after a sentence if one ends near, or else after a word."""
    text = line.text
    end = _most(len(text), lambda n: forum_length(_in_dialect([*before, line.cut(0, n)], dialect)), room)
    for pattern in (r"(?s).*[.!?…]\s+", r"(?s).*\s"):
        if (match := re.match(pattern, text[:end])) and match.end() > end // 2:
            end = match.end()
            break
    return [each for each in (line.cut(0, end), line.cut(end, len(text))) if each.runs]


def _parts(lines: list[TextLine], dialect: _Dialect, room: int) -> Iterator[str]:
    def size(count: int) -> int:
        return forum_length(_in_dialect(lines[:count], dialect))

    while lines:
        count = _most(len(lines), size, room)
        ends = [end for end in range(1, count + 1) if end == len(lines) or not lines[end - 1].is_heading]
        if ends:
            whole = (end for end in reversed(ends) if end == len(lines) or lines[end].apart)
            count = next((end for end in whole if size(end) > room // 2), ends[-1])
        else:
            lines[count : count + 1] = _halves(lines[:count], lines[count], dialect, room)
            count += size(count + 1) <= room
        yield _in_dialect(lines[:count], dialect)
        del lines[:count]


def split(text: str, markup: Markup, limit: int, number: Callable[[int, int], str]) -> list[str]:
    """Parts of at most `limit` characters, or for 0 the whole. Each is sound markup, and is numbered.

    A part ends between paragraphs where it can, and never with a heading.
    """
    whole = publish(text, markup)
    if not limit or forum_length(whole) <= limit:
        return [whole] if whole else []
    assert limit >= LEAST_LIMIT
    room = limit - forum_length(f"\n\n{number(len(whole), len(whole))}")
    parts = list(_parts(list(_parse(text)), _DIALECTS[markup], room))
    return [f"{part}\n\n{number(index, len(parts))}" for index, part in enumerate(parts, 1)]
