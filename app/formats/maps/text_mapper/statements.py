"""A Text Mapper file, sorted into hexes, lines and the rest."""

import re
from collections.abc import Iterator
from itertools import compress

import numpy as np

from app.errors import UserError
from app.formats.maps.limits import MEGABYTE, Budget
from app.formats.maps.source import Omissions
from rules.hexmap.layers import Cells

# Column, row and level: 0704, 070401, or with dots for longer numbers.
_PLACE = r"-?[0-9]{2,9}+\.-?[0-9]{2,9}+(?:\.[0-9]{2,9}+)?|-?[0-9]{2}-?[0-9]{2}(?:[0-9]{2})?"
_STATEMENT = re.compile(
    r"^(?:(-?[0-9]{2,9}+(?=\.)|-?[0-9]{2})\.?((?<=\.)-?[0-9]{2,9}+|-?[0-9]{2})\.?([0-9]{2})?(?![^\s])|(?=.))(.*)",
    re.MULTILINE,
)
_LINE = re.compile(rf"((?:{_PLACE})(?:-(?:{_PLACE}))+)\s+(\S+)(.*)")
_STYLE = re.compile(r"\S+\s+(attributes|path|xml|lib)\s|(text|glow|label|url)\s|\s*[<#]|\s*$")
_QUOTES = '"“”„'
_BLOCK = re.compile(r"^(?:```|~~~)+text-mapper[^\n]*\n(.*?)(^(?:```|~~~)|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_HAS_HEX = re.compile(r"^[ \t]*+-?[0-9]{2}", re.MULTILINE)
_LONGEST_LINE = 100_000
_CELLS_A_LINE = 8  # what a line counts for, as it is slower to read than a number
SVG_SOURCE = "<!-- Source"


def _cut_off(last: str) -> bool:
    """The format has no end mark. A cut shows only in a last line that stops at its number or in a label."""
    numbered = re.match(r"-?[0-9][-.0-9]*+(\s|$)", last)
    return bool(numbered) and (len(last.split(None, 1)) == 1 or sum(map(last.count, _QUOTES)) % 2 == 1)


def maps_in(text: str, budget: Budget) -> list[tuple[str, str]]:
    """Each map of a Markdown note with the heading over it, or else the whole text."""
    budget.spend("cells", _CELLS_A_LINE * max(map(text.count, "\r\n")))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    found, start, heading = [], 0, ""
    for block in () if SVG_SOURCE in text else _BLOCK.finditer(text):
        budget.spend("parts", 200)
        heading = [heading, *_HEADING.findall(text, start, block.start())][-1]
        found.append((heading, block[0]))
        start = block.end()
    return [each for each in found if _HAS_HEX.search(each[1])] or found[:1] or [("", text)]


def _unwrapped(text: str) -> str:
    """The statements alone, if they are inside a picture or a Markdown note, or are all indented."""
    if SVG_SOURCE in text:
        inner, end, _ = text.partition(SVG_SOURCE)[2].partition("-->")
        text = inner.replace("&#45;", "-") + "\n"
    elif block := _BLOCK.match(text):
        text, end = block.groups()
    else:
        end = "" if "\n" in text and _cut_off(text[text.rfind("\n") + 1 :]) else "\n"
    if not end:
        raise UserError("error.map_truncated")
    indented = not re.search(r"^-?[0-9]{2}", text, re.MULTILINE)
    return re.sub(r"(?m)^[^\S\n]+", "", text) if indented else text


def _slices(text: str, budget: Budget) -> Iterator[str]:
    start = 0
    while start < len(text):
        budget.progress(start, len(text))
        end = text.find("\n", start + MEGABYTE) + 1 or len(text)
        yield text[start:end]
        start = end


def places(written: str) -> list[tuple[int, int, int]]:
    """The points of a line. A dash parts them, and a second dash is a minus."""
    found = []
    for place in re.findall(rf"({_PLACE})(?:-|$)", written):
        parts = place.split(".") if "." in place else re.findall(r"-?[0-9]{2}", place)
        column, row, level = map(int, [*parts, "0"][:3])
        found.append((column, row, level))
    return found


class Statements:
    """`hexes` has a row for each hex's line: column, row, level, and an index into `contents`."""

    def __init__(self, text: str, budget: Budget) -> None:
        self.lines: list[tuple[str, str, str]] = []  # the points, the type, and the rest
        self.settings: dict[str, list[str]] = {"include": [], "option": [], "license": []}
        self.left_out = Omissions()
        contents: dict[str, int] = {}
        blocks = [np.zeros((0, 4), np.int32)]
        for piece in _slices(_unwrapped(text), budget):
            if found := _STATEMENT.findall(piece):
                columns, rows, levels, rests = zip(*found, strict=True)
                for rest in (rest for column, rest in zip(columns, rests, strict=True) if not column):
                    budget.spend("parts", 4)
                    self._other(rest[:_LONGEST_LINE])
                said = list(compress(rests, columns))
                for rest in dict.fromkeys(said):
                    if rest not in contents:
                        budget.spend("parts", 4 + len(rest) // 8)
                        contents[rest] = len(contents)
                blocks.append(np.empty((len(said), 4), np.int32))
                for index, written in enumerate((columns, rows, levels)):
                    numbers = {each: int(each or 0) for each in set(written)}
                    blocks[-1][:, index] = list(map(numbers.__getitem__, compress(written, columns)))
                blocks[-1][:, 3] = list(map(contents.__getitem__, said))
        self.hexes: Cells = np.concatenate(blocks)
        self.contents = list(contents)
        self.dotted = bool(re.search(r"(?m)^-?[0-9]{2,9}\.-?[0-9]{2}", text[:MEGABYTE]))
        strange = self.left_out.counts["statements"]
        if not len(self.hexes) or (
            strange > len(self.hexes) + len(self.lines) and not self.settings["include"]
        ):
            raise UserError("error.map_unknown")

    def _other(self, statement: str) -> None:
        word, rest = [*statement.split(None, 1), "", ""][:2]
        if line := _LINE.match(statement):
            self.lines.append((line[1], line[2], line[3]))
        elif word.lower() in self.settings:
            self.settings[word.lower()].append(rest.strip())
        elif word == "other":  # a drawing in SVG
            self.left_out.add("shapes", word)
        elif not _STYLE.match(statement):
            self.left_out.add("statements", statement)
