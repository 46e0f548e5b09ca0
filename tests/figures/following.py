"""Whether play follows a cell: some scene must go otherwise once the cell alone is changed."""

from itertools import zip_longest

from rules.house.rule_set import value_at
from rules.house.shapes import shape_at
from tests.figures.cells import awakenings, path_of, variations
from tests.figures.play import DEFAULTS, Play, seen


def row_of(place):
    """The default row of the table in which a cell lies, or the key that it stands under."""
    for depth in range(1, len(place)):
        shape = shape_at(place[:depth])
        if shape.is_table:
            return value_at(DEFAULTS, place[: depth + 1])
        if shape.kind == "lookup" or place[depth - 1] == "scales" or place[depth] == "strength":
            return place[depth]
    return None


class Witness:
    def __init__(self, scenes_for):
        self._scenes_for = scenes_for
        self._usual = {}

    def _watch(self, scene, rules, row):
        return map(seen, scene(Play(rules), row))

    def _baseline(self, scene, rules, row):
        """Played twice, since a scene that differed from itself would seem to follow anything."""
        key = scene, repr(row), rules is DEFAULTS or repr(rules)
        if key not in self._usual:
            self._usual[key] = list(self._watch(scene, rules, row))
            assert self._usual[key] == list(self._watch(scene, rules, row)), scene.__name__
        return self._usual[key]

    def follows(self, place):
        row, scenes = row_of(place), self._scenes_for(path_of(place))
        return any(
            usual != now
            for rules in awakenings(DEFAULTS, place)
            for changed in variations(rules, place)
            for scene in scenes
            for usual, now in zip_longest(self._baseline(scene, rules, row), self._watch(scene, changed, row))
        )
