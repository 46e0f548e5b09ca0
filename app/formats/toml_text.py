"""TOML as people type it, with slips that are worth explaining."""

import re
import tomllib
from collections import Counter
from typing import Any

from rules.core.messages import msg
from rules.house.problems import Problem, excerpt
from rules.house.rule_set import Place

_MOST_SLIPS = 20
_RETRIED_LETTERS = 2_000_000  # all the readings of one file together
_KEY_PART = r"""(?:(?<![\w-])[A-Za-z0-9_-]++|(?<!\\)"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The library's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{16}}")
# A string or a comment, which stay as they are; or what a forum or a word processor adds between them.
_PASTED = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*)|[\u00a0\u202f\u200b]|^```\w*+[ \t]*+$""", re.MULTILINE
)
_HEADING = re.compile(r"\s*+(\[\[?)\s*+([\w. ]++)\]")
_ASSIGNMENT = re.compile(r"\s*+([\w.]++)\s*+=")
_SLIPS = (
    (r"[“”„«»‘’]", "quotes"),
    (r"[−–—]\s?\d", "minus"),
    (r"=\s*+-?\d++[, ]\d++\s*+(#|$)", "digits"),
    (r"(?i)=\s*+(true|false|yes|no|да|нет)\s*+(#|$)", "switch"),
    (r"=\s*+-?\d*+[^\W\d][^\"=]*+$", "unquoted"),
)


Slip = tuple[int, Problem]  # a line that is not TOML, after its number


def _slip(lines: list[str], number: int, complaint: str) -> Slip:
    line = lines[number - 1]
    kind = next((kind for pattern, kind in _SLIPS if re.search(pattern, line[:500])), "syntax")
    if re.match(r"Cannot (overwrite|declare|redefine|mutate)|Duplicate", complaint):
        kind = "repeated"
    elif re.match(r"Unclosed (array|inline)", complaint):
        kind = "comma"
    return number, Problem((), msg("problem.not_toml", text=excerpt(line.strip())), msg(f"mend.toml.{kind}"))


def parsed(text: str) -> tuple[dict[str, Any], list[Slip]]:
    """A bad line that stands by itself is set aside, so that those after it are read too."""
    text = _PASTED.sub(lambda match: match[1] or " ", text)
    lines, slips = text.split("\n"), list[Slip]()
    if long_key := _LONG_KEY.search(text):
        return {}, [_slip(lines, text.count("\n", 0, long_key.start()) + 1, "")]
    for _ in range(max(1, min(_MOST_SLIPS, _RETRIED_LETTERS // (len(text) + 1)))):
        try:
            return tomllib.loads("\n".join(lines)), slips
        except (ValueError, RecursionError) as error:
            found = re.search(r"at line (\d+)[^()]*\)$", str(error))
            if found:
                number = int(found[1])
            elif isinstance(error, tomllib.TOMLDecodeError):
                number = text.rstrip().count("\n") + 1
            else:  # a number too long, or brackets too deep
                number = lines.index(max(lines, key=len)) + 1
            slips.append(_slip(lines, number, str(error)))
        line = lines[number - 1]
        if not found or not _ASSIGNMENT.match(line) or line.count("[") != line.count("]"):
            break
        lines[number - 1] = ""
    return {}, slips


def line_numbers(text: str) -> dict[Place, int]:
    """Where headings, their keys and the rows of a list that has one to a line are written."""
    found: dict[Place, int] = {}
    rows: Counter[Place] = Counter()
    table: Place = ()
    listed: Place | None = None
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            table, listed = (), None
            *outer, last = heading[2].replace(" ", "").split(".")[:16]
            for name in outer:
                table = (*table, name)
                table = (*table, rows[table] - 1) if rows[table] else table
            table = place = (*table, last)
            if heading[1] == "[[":
                rows[table] += 1
                table = place = (*table, rows[table] - 1)
        elif key := _ASSIGNMENT.match(line):
            place = (*table, *key[1].split(".")[:16])
            listed = place if line.partition("#")[0].rstrip().endswith("[") else None
        elif listed and line.lstrip().startswith(("{", '"')):
            place = (*listed, rows[listed])
            rows[listed] += 1
        else:
            continue
        for depth in range(1, len(place) + 1):
            found.setdefault(place[:depth], number)
    return found
