"""Rule sets with changes, and random damage to them."""

from msgspec.structs import replace

from app.formats.rulesets import default_rules
from rules.house.rule_set import value_at, with_value
from rules.house.shapes import shape_at, walk

DEFAULTS = default_rules()


def place(path, rules=DEFAULTS):
    """A row is named by its id or its position: "kingdom.cities.buildings.inn.price"."""
    found = ()
    for step in path.split("."):
        if isinstance(rows := value_at(rules, found), tuple):
            ids = [getattr(row, "id", None) for row in rows]
            step = ids.index(step) if step in ids else int(step)
        found = (*found, step)
    return found


def changed(changes, rules=DEFAULTS):
    for path, value in changes.items():
        rules = with_value(rules, place(path, rules), value)
    return rules


def dropped(path, rules=DEFAULTS):
    *table, index = place(path, rules)
    rows = value_at(rules, table)
    return with_value(rules, tuple(table), (*rows[:index], *rows[index + 1 :]))


def mutated(rules, random):
    """One value changed to another of its type, often an extreme one."""
    spots = [spot for spot in walk(shape_at(), rules) if spot[1].kind not in ("group", "words", "icon")]
    shallow = random.random() < 0.6
    at, shape, value = random.choice([spot for spot in spots if not shallow or len(spot[0]) <= 4])
    if shape.kind == "number":
        near = value or 0
        value = random.choice((0, 1, -1, 2, near + 1, near - 1, near * 10, shape.least, shape.most))
        value = None if shape.optional and random.random() < 0.3 else value
    elif shape.kind == "switch":
        value = not value
    elif shape.kind == "choice":
        value = random.choice(list(shape.options))
    elif shape.kind == "reference":
        value = random.choice(["", "nothing", *(row.id for row in value_at(rules, shape.table.split(".")))])
    elif shape.kind == "dice":
        value = random.choice(("0", "999999", "-999999", "99d999!", "-99d2!", "1d2", "1d1"))
    elif shape.kind == "lookup":
        value = {key: each for key, each in value.items() if random.random() < 0.5}
    elif shape.kind == "series" and shape.has_ids and value and random.random() < 0.3:
        value = (*value, replace(random.choice(value), id=f"own_{random.randrange(1000)}"))
    elif shape.kind == "series":
        value = random.choice(((), value[:1], value[1:], value[:-1], value[::-1], value + value[:1]))
    return with_value(rules, at, value)
