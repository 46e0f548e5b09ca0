"""Figures and rows in words, with every reference read as the name of its row."""

from collections.abc import Iterator
from typing import Any

from rules.core.messages import Argument, Phrase, listing, msg
from rules.core.records import find_row
from rules.house.catalogue import Figure
from rules.house.rule_set import RuleSet, place_of, value_at
from rules.house.shapes import Field, Shape, field_value, shape_at

# What a row is known by, or drawn with, is no part of its description.
_UNSPOKEN = ("id", "name", "code", "icon", "colour", "art", "story")
_LONGEST_LIST = 12


def choices(shape: Shape, rules: RuleSet) -> dict[str, Phrase]:
    """What a choice or a reference may be, with the name of each."""
    if shape.kind == "choice":
        return dict(shape.options)
    return {row.id: row.name for row in value_at(rules, place_of(shape.table))}


def _key_field(shape: Shape) -> str:
    return "name" if "name" in shape.fields else next(iter(shape.fields))


def row_title(shape: Shape, row: Any, rules: RuleSet) -> Argument:
    """A row's name, or failing that its first column."""
    name = _key_field(shape)
    title = spoken(shape.fields[name].shape, field_value(row, name), rules)
    if name == "name" or shape.fields[name].shape.kind != "number":
        return title
    return msg("house.said.is", what=shape.fields[name].name, value=title)


def _told(column: Field, value: Any, rules: RuleSet) -> Argument:
    shape = column.shape
    if shape.kind == "switch" and value:
        return column.name
    said = spoken(shape, value, rules)
    if shape.kind == "lookup" and shape.item.signed:
        return said
    if shape.kind in ("group", "series", "lookup"):
        return msg("house.said.within", what=column.name, value=said)
    return msg("house.said.is" if shape.kind == "number" else "house.said.of", what=column.name, value=said)


def _details(shape: Shape, group: Any, rules: RuleSet, skipped: str = "") -> Iterator[Argument]:
    for name, column in shape.fields.items():
        value = field_value(group, name)
        if name not in (*_UNSPOKEN, skipped) and value != column.default:
            yield _told(column, value, rules)


def row_details(shape: Shape, row: Any, rules: RuleSet) -> Argument:
    """Every column of a row that says something, but for its title."""
    return listing(_details(shape, row, rules, _key_field(shape)))


def _entry(title: Argument, shape: Shape, value: Any, rules: RuleSet) -> Argument:
    key = "house.said.within" if shape.kind == "group" else "house.said.is"
    return msg(key, what=title, value=spoken(shape, value, rules))


def _series(shape: Shape, items: tuple[Any, ...], rules: RuleSet) -> Argument:
    if len(items) > _LONGEST_LIST:
        return msg("house.said.rows", n=len(items))
    if shape.item.kind != "group":
        return listing(spoken(shape.item, item, rules) for item in items)
    said = []
    for row in items:
        title, details = row_title(shape.item, row, rules), row_details(shape.item, row, rules)
        brief = shape.has_ids or details == listing(())
        said.append(title if brief else msg("house.said.within", what=title, value=details))
    return listing(said)


def spoken(shape: Shape, value: Any, rules: RuleSet) -> Argument:
    """Any value in one line. A long table is only counted."""
    if value is None or value in ("", (), {}):
        return msg("house.said.nothing")
    match shape.kind:
        case "number":
            return msg("house.said.signed", n=value) if shape.signed else int(value)
        case "switch":
            return msg("house.said.on" if value else "house.said.off")
        case "choice":
            return shape.options[value]
        case "reference":
            row = find_row(value_at(rules, place_of(shape.table)), value)
            return row.name if row else str(value)
        case "pair":
            return msg("house.said.pair", first=value[0], second=value[1])
        case "series":
            return _series(shape, value, rules)
        case "lookup":
            titles = {key: spoken(shape.parts[0], key, rules) for key in value}
            return listing(_entry(titles[key], shape.item, each, rules) for key, each in value.items())
        case "group":
            details = listing(_details(shape, value, rules))
            return details if details.items else msg("house.said.nothing")
    words: Phrase = value
    return words


def figure_value(figure: Figure, rules: RuleSet) -> Argument:
    return spoken(shape_at(figure.place), figure.value(rules), rules)


def figure_rows(figure: Figure, rules: RuleSet) -> list[tuple[Argument, Argument]]:
    """A table as the title and the description of each row. Any other figure has no rows."""
    shape, value = shape_at(figure.place), figure.value(rules)
    if shape.is_table:
        return [(row_title(shape.item, row, rules), row_details(shape.item, row, rules)) for row in value]
    if shape.kind == "lookup":
        key, item = shape.parts
        return [(spoken(key, name, rules), spoken(item, each, rules)) for name, each in value.items()]
    if shape.kind == "group":
        return [
            (column.name, spoken(column.shape, field_value(value, name), rules))
            for name, column in shape.fields.items()
        ]
    return []
