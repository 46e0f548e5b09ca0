"""Rule sets whose rows are not the default ones."""

from rules.house.rule_set import with_value
from rules.house.shapes import field_value, shape_at
from tests.figures.play import DEFAULTS


def _rebuilt(shape, value, change):
    """`change(shape, value)` is applied to every value, the innermost first."""
    if value is None:
        return None
    if shape.kind == "group":
        parts = {name: (field.shape, field_value(value, name)) for name, field in shape.fields.items()}
        value = shape.make(**{name: _rebuilt(*part, change) for name, part in parts.items()})
    elif shape.kind == "series":
        value = tuple(_rebuilt(shape.item, item, change) for item in value)
    elif shape.kind == "lookup":
        keys, item = shape.parts
        value = {_rebuilt(keys, key, change): _rebuilt(item, each, change) for key, each in value.items()}
    return change(shape, value)


def own_id(row_id):
    return f"own_{row_id[::-1]}"


def _rename(shape, value):
    return own_id(value) if value and shape.kind in ("id", "reference") else value


def _strip(shape, value):
    if shape.kind == "series":
        return value[: shape.least]
    return {"lookup": {}, "reference": ""}.get(shape.kind, value)


RENAMED = _rebuilt(shape_at(), DEFAULTS, _rename)  # no row has the id that it shipped with
# Every table is as short as it may be. A month needs all its steps.
BARE = with_value(_rebuilt(shape_at(), DEFAULTS, _strip), ("kingdom", "month"), DEFAULTS.kingdom.month)
