"""A rule set written as TOML that is pleasant to edit: a figure to a line, with its name beside it."""

import re
from collections.abc import Iterator
from typing import Any

import tomli_w

from app.text.translator import Translator
from rules.core.messages import msg
from rules.house.catalogue import FIGURES, Figure
from rules.house.plain import to_plain
from rules.house.rule_set import RuleSet
from rules.house.shapes import TERRAINS, Shape, shape_at

_WIDEST = 110
_SIGNS = str.maketrans("−×", "-x")  # an editor that saves as Windows-1251 has neither


def _scalar(value: Any) -> str:
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _scalar(key)


def _inline(value: Any) -> str:
    """The library would spread each name and each list over several lines."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else _scalar(value)


def _assignment(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {_inline(value)}"
    if isinstance(value, list) and (len(line) > _WIDEST or (value[1:] and isinstance(value[0], dict))):
        yield from (f"{key} = [", *(f"    {_inline(item)}," for item in value), "]")
    elif isinstance(value, dict) and len(line) > _WIDEST:
        for inner, each in value.items():
            yield from _assignment(f"{key}.{_key(inner)}", each)
    else:
        yield line


def _has_own_heading(shape: Shape, value: Any) -> bool:
    """Whether it is too much for one line, or for one line a row."""
    return bool(value) and (shape.kind == "group" or (shape.has_ids and len(shape.item.fields) > 2))


def _figure_lines(figure: Figure, value: Any, remark: str) -> Iterator[str]:
    shape, name = shape_at(figure.place), figure.path.rpartition(".")[2]
    if not _has_own_heading(shape, value):
        first, *others = _assignment(name, value)
        yield from (f"# {remark}", first, *others) if others or len(first) > 40 else (f"{first}  # {remark}",)
        return
    yield from ("", f"# {remark}")
    for number, table in enumerate(value if shape.is_table else [value]):
        yield from [""] * bool(number)
        yield f"[[{figure.path}]]" if shape.is_table else f"[{figure.path}]"
        for key, each in table.items():
            if (figure.path, key) != (TERRAINS, "code"):
                yield from _assignment(key, each)


def rules_text(rules: RuleSet, defaults: RuleSet, words: Translator) -> str:
    """`words` gives the language of the comments."""
    sections: dict[str, list[tuple[bool, list[str]]]] = {}
    for figure in FIGURES.values():
        shape, origin = shape_at(figure.place), msg(f"house.origin.{figure.origin_in(rules, defaults)}")
        value = to_plain(shape, figure.value(rules))
        remark = f"{words.say(figure.name)} ({', '.join((*figure.rules, words.say(origin)))})"
        lines = list(_figure_lines(figure, value, remark.translate(_SIGNS)))
        sections.setdefault(figure.path.rpartition(".")[0], []).append(
            (_has_own_heading(shape, value), lines)
        )
    text = [f"# {line}" for line in words.say(msg("house.file_heading")).splitlines()]
    for heading, figures in sections.items():
        plain = [line for headed, lines in figures if not headed for line in lines]
        text += ["", f"[{heading}]", *plain] if plain else []
        text += [line for headed, lines in figures if headed for line in lines]
    return "\n".join(text) + "\n"
