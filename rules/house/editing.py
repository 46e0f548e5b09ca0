"""The edits that a GM makes to a table: a new row, a changed one, one taken out."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.core.messages import Text
from rules.core.records import free_id, id_stem
from rules.hexmap.records import Terrain, free_code
from rules.house.rule_set import Place, RuleSet, rows_of, value_at, with_value
from rules.house.shapes import Shape, blank, shape_at, walk
from rules.kingdom.ruleset import Edict, EdictLevel, Effect, Event, Improvement

_NEW_WEIGHT = 5  # so that the dice can pick a new event


def threshold_of(shape: Shape) -> str:
    """The column by which a table's rows are kept in order, if it has one."""
    return next((name for name in ("size", "least") if name in shape.item.fields), "")


def new_row(rules: RuleSet, place: Place) -> Any:
    """What a row added to this table starts as. It has no name and no id yet."""
    shape, rows = shape_at(place), value_at(rules, place)
    row = blank(shape.item)
    if rows and (column := threshold_of(shape)):
        highest = max(getattr(each, column) for each in rows) + 1
        return replace(row if "name" in shape.item.fields else rows[-1], **{column: highest})
    if isinstance(row, Terrain | Improvement):
        row = replace(row, code=free_code({each.code for each in rows}))
    if isinstance(row, Terrain):
        return replace(row, counts_as=next((each.id for each in rows if not each.water), ""))
    if isinstance(row, Edict):
        return replace(row, levels=(EdictLevel("none", Text("None", "Нет")),))
    return replace(row, weight=_NEW_WEIGHT) if isinstance(row, Event) else row


def next_item(shape: Shape, items: tuple[Any, ...]) -> Any:
    """What a list inside a row or a figure grows by."""
    if shape.item.make is Effect:
        return Effect("treasury", amount="1d6")
    if items and (column := threshold_of(shape)):
        return replace(items[-1], **{column: getattr(items[-1], column) + 1})
    return items[-1] if items and shape.item.kind == "number" else blank(shape.item)


def named(row: Any, *tables: tuple[Any, ...]) -> Any:
    """A new row with an id made from its name, which no row of these tables has."""
    if getattr(row, "id", None) != "":
        return row
    stem = id_stem(row.name if isinstance(row.name, str) else row.name.en or row.name.ru)[:60] or "row"
    return replace(row, id=free_id(stem, {"any", *(each.id for rows in tables for each in rows)}))


def with_row(rules: RuleSet, place: Place, row: Any, old: int | None, at: int) -> tuple[RuleSet, int]:
    """The row takes position `at` and the one at `old` goes. The result says where the row has ended up."""
    rows = [each for index, each in enumerate(value_at(rules, place)) if index != old]
    if column := threshold_of(shape_at(place)):
        at = sum(getattr(each, column) <= getattr(row, column) for each in rows)
    return with_value(rules, place, (*rows[:at], row, *rows[at:])), min(at, len(rows))


def without_row(rules: RuleSet, place: Place, index: int) -> RuleSet:
    rows = value_at(rules, place)
    return pruned(with_value(rules, place, (*rows[:index], *rows[index + 1 :])))


def reset(rules: RuleSet, defaults: RuleSet) -> RuleSet:
    """The defaults. The map keeps its terrains, which are more a part of it than of the rules."""
    return pruned(replace(defaults, map=rules.map))


def pruned(rules: RuleSet) -> RuleSet:
    """With every reference to a row that is not there taken out."""
    result, ids = rules, cache(lambda table: {row.id for row in rows_of(rules, table)})
    for place, shape, value in walk(shape_at(), rules):
        kept = value
        if shape.kind == "reference" and shape.optional and value and value not in ids(shape.table):
            kept = ""
        elif shape.kind == "series" and shape.item.kind == "reference":
            kept = tuple(name for name in value if name in ids(shape.item.table))
        elif shape.kind == "lookup" and shape.parts[0].kind == "reference":
            kept = {name: each for name, each in value.items() if name in ids(shape.parts[0].table)}
        if kept != value:
            result = with_value(result, place, kept)
    return result
