"""A rule set as plain tables, lists and scalars, and the reading of such data, which lists every fault."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import asdict

from rules.core.dice import parse_dice
from rules.core.messages import Message, Text, msg
from rules.core.refusals import LONGEST_NOTE, ImpossibleError, tidy_note
from rules.house.catalogue import all_figures
from rules.house.problems import MOST_PROBLEMS, Problem, excerpt, likeliest
from rules.house.rule_set import Place, RuleSet
from rules.house.shapes import Shape, blank, field_value, shape_at

LONGEST_ID = 100
MOST_VALUES = 100_000
_LANGUAGES = ("en", "ru")


def to_plain(shape: Shape, value: Any) -> Any:
    """A column that has its default is left out. A figure is not: it would be read as unchanged."""
    if isinstance(value, Text):
        return asdict(value)
    if shape.kind in ("series", "pair"):
        return [to_plain(shape.item, item) for item in value]
    if shape.kind == "lookup":
        return {key: to_plain(shape.item, item) for key, item in value.items()}
    if shape.kind != "group":
        return value
    fields, values = shape.fields, value if isinstance(value, Mapping) else asdict(value)
    return {
        key: to_plain(fields[key].shape, each) if key in fields else each
        for key, each in values.items()
        if shape.is_section or key not in fields or each != fields[key].default
    }


class _MisfitError(Exception):
    def __init__(self, what: Message, mend: Message) -> None:
        self.what, self.mend = what, mend


class _OverflowError(Exception):
    pass


def _expected(kind: str, data: Any) -> _MisfitError:
    if isinstance(data, dict | list):
        found: str | Message = msg("problem.a_list" if isinstance(data, list) else "problem.a_table")
    elif isinstance(data, int) and data.bit_length() > 64:
        found = msg("problem.a_huge_number")
    else:
        found = f'"{excerpt(data)}"' if isinstance(data, str) else excerpt(data).lower()
    return _MisfitError(msg("problem.unexpected", found=found), msg(f"mend.write.{kind}"))


def _number(shape: Shape, data: Any) -> int:
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    elif isinstance(data, str) and re.fullmatch(r"\s*[-−+]?[0-9]{1,18}\s*", data):
        data = int(data.replace("−", "-"))
    if type(data) is not int:
        raise _expected("number", data)
    if not shape.least <= data <= shape.most:
        what = msg("problem.too_small" if data < shape.least else "problem.too_large")
        raise _MisfitError(what, msg("mend.between", least=shape.least, most=shape.most))
    return data


def _line(data: Any, least: int, most: int) -> str:
    if not isinstance(data, str):
        raise _expected("text", data)
    text = tidy_note(data) if len(data) <= LONGEST_NOTE else data
    text = text if most == LONGEST_NOTE else " ".join(text.split())
    if len(text) > most:
        raise _MisfitError(msg("refusal.too_long", most=most), msg("mend.shorten"))
    if len(text) < least:
        raise _MisfitError(msg("problem.empty"), msg("mend.fill"))
    return text


def _words(shape: Shape, data: Any) -> Text | str:
    """A name given once, or in one language, serves for both."""
    if isinstance(data, str):
        text = _line(data, shape.least, shape.most)
        return text if shape.plain else Text(text, text)
    if not isinstance(data, dict):
        raise _expected("words", data)
    for key in data:
        if key not in _LANGUAGES:
            raise _MisfitError(msg("problem.unknown_key", key=excerpt(key)), msg("mend.write.words"))
    en, ru = (_line(data.get(language, ""), 0, shape.most) for language in _LANGUAGES)
    return Text(_line(en or ru, shape.least, shape.most), ru or en)


def _scalar(shape: Shape, data: Any) -> Any:
    if shape.kind == "number":
        return _number(shape, data)
    if shape.kind == "words":
        return _words(shape, data)
    if shape.kind == "switch":
        if not isinstance(data, bool):
            raise _expected("switch", data)
        return data
    if shape.kind in ("dice", "id") and type(data) is int and data.bit_length() < 64:
        data = str(data)
    text = _line(data, int(shape.kind not in ("art", "icon") and not shape.optional), LONGEST_ID)
    if shape.kind == "choice" and text not in shape.options:
        mend = likeliest(text, {option: option for option in shape.options})
        raise _MisfitError(msg("problem.unknown_word", word=excerpt(text)), mend)
    if shape.kind == "colour" and not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise _expected("colour", text)
    if shape.kind == "dice":
        try:
            return str(parse_dice(text))
        except ImpossibleError:
            raise _expected("dice", text) from None
    return text


class _Reading:
    """What cannot be read is noted, and something of the right shape stands in so that the rest is read."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._values = 0

    def _note(self, place: Place, what: Message, mend: Message) -> None:
        self.problems.append(Problem(place, what, mend))
        if len(self.problems) >= MOST_PROBLEMS:
            raise _OverflowError

    def read(self, shape: Shape, data: Any, place: Place, standing: Any = None) -> Any:
        """`standing` is what the campaign has here, down to the level of a figure."""
        self._values += 1
        if self._values > MOST_VALUES:
            self._note((), msg("problem.too_many_values", most=MOST_VALUES), msg("mend.fewer_rows"))
            raise _OverflowError
        try:
            if shape.kind in ("group", "lookup") and not isinstance(data, dict):
                raise _expected("table", data)
            if shape.kind == "group":
                return self._group(shape, data, place, standing)
            if shape.kind == "lookup":
                return self._lookup(shape, data, place)
            return self._series(shape, data, place) if shape.parts else _scalar(shape, data)
        except _MisfitError as misfit:
            self._note(place, misfit.what, misfit.mend)
            return blank(shape) if standing is None else standing

    def _series(self, shape: Shape, data: Any, place: Place) -> tuple[Any, ...]:
        if not isinstance(data, list):
            raise _expected("rows" if shape.is_table else "list", data)
        if not shape.least <= len(data) <= shape.most:
            what = msg("problem.length", n=len(data))
            if shape.least == shape.most:
                raise _MisfitError(what, msg("mend.exactly", n=shape.least))
            raise _MisfitError(what, msg("mend.length", least=shape.least, most=shape.most))
        return tuple(self.read(shape.item, item, (*place, index)) for index, item in enumerate(data))

    def _lookup(self, shape: Shape, data: Any, place: Place) -> dict[str, Any]:

        return {
            self.read(shape.parts[0], key, (*place, key)): self.read(shape.item, item, (*place, key))
            for key, item in data.items()
        }

    def _group(self, shape: Shape, data: Any, place: Place, standing: Any) -> Any:

        whole, meant = not shape.is_section, set()
        for key in (key for key in data if key not in shape.fields):
            mend = _meant_key(key, [name for name in shape.fields if name not in data], whole)
            meant.add(mend.args.get("word"))
            self._note((*place, key), msg("problem.unknown_key", key=excerpt(key)), mend)
        values = {}
        for name, field in shape.fields.items():
            lacking = whole or standing is None or (isinstance(standing, Mapping) and name not in standing)
            kept = None if lacking else field_value(standing, name)
            if name in data:
                values[name] = self.read(field.shape, data[name], (*place, name), kept)
            elif not lacking:
                values[name] = kept
            elif field.default is NODEFAULT:
                values[name] = blank(field.shape)
                if name not in meant:
                    self._note((*place, name), msg("problem.missing"), msg("mend.add", key=name))
        return shape.make(**values)


def _meant_key(key: str, unused: list[str], in_figure: bool) -> Message:
    """A figure's own name under the wrong heading is a likelier slip than a misspelling."""
    homes = [path for path in all_figures() if path.endswith(f".{key}")]
    if len(homes) == 1 and not in_figure:
        return msg("mend.move", heading=homes[0].rpartition(".")[0])
    return likeliest(key, {name: name for name in unused})


def from_plain(data: Any, standing: RuleSet) -> tuple[RuleSet, list[Problem]]:
    """A figure or a table that the data leaves out stays as it is in `standing`."""
    reading = _Reading()
    try:
        return reading.read(shape_at(), data, (), standing), reading.problems
    except _OverflowError:
        return standing, reading.problems
