"""How one rule set differs from another, figure by figure and row by row."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.messages import Argument, Message, msg
from rules.house.catalogue import FIGURES, Figure
from rules.house.rule_set import RuleSet
from rules.house.shapes import Shape, shape_at, within
from rules.house.wording import joined, row_details, row_title, spoken, step_name


class Difference(NamedTuple):
    figure: Figure
    where: Argument
    what: Message


class _Comparison(NamedTuple):
    figure: Figure
    old: RuleSet
    new: RuleSet

    def _told(self, trail: list[Argument], what: Message) -> Difference:
        return Difference(self.figure, joined([self.figure.name, *trail]), what)

    def _row(self, shape: Shape, row: Any, rules: RuleSet) -> Argument:
        if shape.kind != "group":
            return spoken(shape, row, rules)
        title, details = row_title(shape, row, rules), row_details(shape, row, rules)
        return msg("house.said.within", what=title, value=details) if details else title

    def _rows(self, shape: Shape, before: Any, after: Any, trail: list[Argument]) -> Iterator[Difference]:
        """Rows are matched by id. Without ids, an edited row is known by its keeping its position."""
        keys: list[list[Any]] = [
            [row.id if shape.has_ids else row for row in rows] for rows in (before, after)
        ]
        if not shape.has_ids and len(before) == len(after) and any(row not in after for row in before):
            keys = [list(range(len(before)))] * 2
        for key, row in zip(keys[0], before, strict=True):
            if key not in keys[1]:
                title = row_title(shape.item, row, self.old) if shape.is_table else row
                yield self._told(trail, msg("house.change.removed", row=title))
        for index, (key, row) in enumerate(zip(keys[1], after, strict=True)):
            if key in keys[0]:
                name = step_name(shape, index, row, self.new)
                yield from self.of(shape.item, before[keys[0].index(key)], row, [*trail, name])
            else:
                yield self._told(trail, msg("house.change.added", row=self._row(shape.item, row, self.new)))
        if [key for key in keys[0] if key in keys[1]] != [key for key in keys[1] if key in keys[0]]:
            yield self._told(trail, msg("house.change.reordered"))

    def of(self, shape: Shape, before: Any, after: Any, trail: list[Argument]) -> Iterator[Difference]:
        if before == after:
            return
        if shape.is_table or (shape.kind == "series" and shape.item.kind == "words"):
            yield from self._rows(shape, before, after, trail)
        elif shape.kind in ("group", "lookup"):
            sides = [
                {step: (of, value) for step, of, value in within(shape, each)} for each in (before, after)
            ]
            for step, (inner, _) in (sides[0] | sides[1]).items():
                was, now = (side[step][1] if step in side else None for side in sides)
                name = step_name(shape, step, None, self.old if now is None else self.new)
                yield from self._value(inner, was, now, [*trail, name])
        else:
            yield self._changed(shape, before, after, trail)

    def _value(self, shape: Shape, before: Any, after: Any, trail: list[Argument]) -> Iterator[Difference]:
        if (before is None) != (after is None):
            yield self._changed(shape, before, after, trail)
        else:
            yield from self.of(shape, before, after, trail)

    def _changed(self, shape: Shape, before: Any, after: Any, trail: list[Argument]) -> Difference:
        if shape.kind in ("icon", "art", "colour") or (shape.kind == "words" and not shape.least):
            return self._told(trail, msg("house.change.replaced"))
        was, now = spoken(shape, before, self.old), spoken(shape, after, self.new)
        return self._told(trail, msg("house.change.value", before=was, after=now))


def differences(old: RuleSet, new: RuleSet) -> list[Difference]:
    return [
        difference
        for figure in FIGURES.values()
        for difference in _Comparison(figure, old, new).of(
            shape_at(figure.place), figure.value(old), figure.value(new), []
        )
    ]
