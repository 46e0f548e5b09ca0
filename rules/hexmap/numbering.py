"""Choosing how hexes are labelled, and finding a hex by its label."""

import re
from collections.abc import Iterator

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, require_between
from rules.hexmap.grid import LARGEST_HEX_NUMBER, LONGEST_SEPARATOR, MOST_DIGITS, Grid, Numbering

_LONGEST_LABEL = 24
# The true minus sign, and the Russian letters that look like Latin ones.
_ALIKE = str.maketrans("−АВСЕНКМОРТХ", "-ABCEHKMOPTX")


def require_numbering(numbering: Numbering) -> Numbering:
    for first in (numbering.first_column, numbering.first_row):
        require_between(first, -LARGEST_HEX_NUMBER, LARGEST_HEX_NUMBER)
    require_between(numbering.digits, 0, MOST_DIGITS)
    separator = numbering.separator
    if len(separator) > LONGEST_SEPARATOR or not separator.isprintable() or any(map(str.isalnum, separator)):
        raise ImpossibleError("refusal.bad_separator", most=LONGEST_SEPARATOR)
    return numbering


class SetNumbering(Action, frozen=True):
    numbering: Numbering

    def apply(self, draft: Draft) -> None:
        grid = draft.update(Grid, numbering=require_numbering(self.numbering))
        draft.log(0, msg("journal.renumbered", first=grid.label(grid.corner)))


def _number(text: str, letters: bool) -> int | None:
    if letters and re.fullmatch("[A-Z]+", text):
        return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(text)))
    return int(text) if re.fullmatch("-?[0-9]+", text) else None


def _readings(grid: Grid, text: str) -> Iterator[tuple[bool, Hex]]:
    """The hexes of the map that the text could name, each with whether its two parts are plain to see."""
    numbering = grid.numbering
    gaps = re.compile(rf"\s*(?:{re.escape(numbering.separator)}|[.,:;/-])?\s*")
    for end in range(1, len(text)):
        for start in range(end, len(text)):
            first, gap, second = text[:end], text[end:start], text[start:]
            across, down = (second, first) if numbering.row_first else (first, second)
            column, row = _number(across, numbering.letters), _number(down, letters=False)
            if column is None or row is None or not gaps.fullmatch(gap):
                continue
            if (hex := grid.hex_numbered(column, row)) in grid:
                yield bool(gap) or across.isalpha() or len(first) == len(second), hex


def hexes_labelled(grid: Grid, text: str) -> list[Hex]:
    """The hex with that label. Padding, case and the separator may differ from the map's own."""
    text = text.strip().upper().translate(_ALIKE)
    readings = list(_readings(grid, text)) if len(text) <= _LONGEST_LABEL else []
    exact = [hex for _, hex in readings if grid.label(hex).strip() == text]
    return list(dict.fromkeys(exact or [hex for plain, hex in readings if plain]))
