"""What may stand at each place of the rule set: the records' annotations, and what their strings mean."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from msgspec import NODEFAULT, Struct, structs

from rules.core.messages import Message, Text, msg
from rules.core.people import Ability
from rules.core.refusals import LONGEST_NAME, LONGEST_NOTE
from rules.court.ruleset import Answer
from rules.house.rule_set import Place, RuleSet
from rules.kingdom.ruleset import EffectKind, Limited, Power, Stat, Stats, Target, When
from rules.war.records import Arm

LARGEST_FIGURE = 1_000_000
MOST_ROWS = 50

Kind: TypeAlias = Literal[
    "number",
    "switch",
    "words",  # a name in both languages
    "choice",  # one of the rules' own words
    "reference",  # the id of a row of another table
    "id",
    "colour",
    "icon",
    "art",
    "dice",
    "series",  # rows, or a list of plain values
    "pair",
    "lookup",  # values by choice or by reference; any may be left out
    "group",  # named fields
]

TERRAINS, TAGS, ITEMS = "map.terrains", "court.tags", "kingdom.items"
BUILDINGS, OFFICES, EDICTS = "kingdom.cities.buildings", "kingdom.government.offices", "kingdom.edicts"
EVENTS, FEATURES = "kingdom.events.table", "kingdom.features"

# Fields are written as the class, in snake case, and the field's name.
_REFERENCES = {
    "land_rules.road_prices": TERRAINS,
    "land_rules.farm_prices": TERRAINS,
    "city_rules.sites": TERRAINS,
    "terrain.counts_as": TERRAINS,
    "office.seconds": OFFICES,
    "vacancy.mutes_edict": EDICTS,
    "vacancy.bans_edict": EDICTS,
    "building.slots": ITEMS,
    "building.upgrade": BUILDINGS,
    "building.halves": BUILDINGS,
    "building.halves_edict_cost": EDICTS,
    "building.halves_edict_penalty": EDICTS,
    "money_rules.loan_tag": TAGS,
    "money_rules.theft_tag": TAGS,
    "movement_rules.tag": TAGS,
    "answer_rules.tag": TAGS,
    "war_rules.tags": TAGS,
}
_STRINGS: dict[str, Kind] = {
    "id": "id",
    "colour": "colour",
    "icon": "icon",
    "art": "art",
    "amount": "dice",
    "annex_unrest": "dice",
}
# Where each set of the rules' own words is translated.
_CHOICES = {
    Stat: "number",
    Ability: "ability",
    Limited: "limit",
    Power: "power",
    EffectKind: "effect_kind",
    When: "when",
    Target: "target",
}
# Mappings that need every one of their keys, and so are read as groups.
_COMPLETE = {
    "steward_rules.safe_odds": ("policy", ("expand", "build")),
    "movement_rules.answers": ("order_kind", get_args(Answer)),
    "war_rules.tags": ("arm", get_args(Arm)),
    "court_rules.scales": (
        "field",
        ("aristocracy", "commons", "troops", "influence", "contentment", "change", "living", "prestige"),
    ),
}
# Tables that may be longer than `MOST_ROWS`, or must be shorter to fit a sheet.
_LONGEST = {
    "city_rules.buildings": 500,
    "building.halves": 500,
    "event_rules.table": 500,
    "government_rules.hireling_names": 500,
    "city_rules.names": 500,
    "item_tier.names": 500,
    "map_rules.terrains": 255,
    "kingdom_rules.features": 100,
    "court_rules.tags": 100,
    "kingdom_rules.edicts": 12,
    "edict.levels": 12,
    "kingdom_rules.items": 10,
}
_BLANKS: dict[Kind, Any] = {
    "switch": False,
    "words": Text("", ""),
    "lookup": {},
    "colour": "#b9a77c",
    "icon": "star-four-points",
    "dice": "0",
}
_PROSE = ("story", "warning")
_SIGNED = ("stats", "unrest", "upkeep_unrest", "bonus", "success", "failure", "contentment")
_SHARED_COLUMNS = ("id", "name", "icon", "colour", "size")


@dataclass(frozen=True)
class Field:
    shape: "Shape"
    name: Message
    default: Any = NODEFAULT


@dataclass(frozen=True)
class Shape:
    kind: Kind
    least: int = 0  # of a number, or of the length of a series or of words
    most: int = 0
    optional: bool = False  # it may be None; a reference may be empty
    signed: bool = False  # a number that reads as a bonus or a penalty
    plain: bool = False  # words that may be one string for both languages
    table: str = ""  # where a reference points
    options: Mapping[str, Message] = field(default_factory=dict)
    parts: "tuple[Shape, ...]" = ()  # a series' item, a lookup's key and value, or a pair's two
    fields: Mapping[str, Field] = field(default_factory=dict)
    make: Any = dict  # what builds a group from its fields

    @property
    def item(self) -> "Shape":
        return self.parts[-1]

    @property
    def is_table(self) -> bool:
        return self.kind == "series" and self.item.kind == "group"

    @property
    def has_ids(self) -> bool:
        return self.is_table and "id" in self.item.fields

    def at(self, place: Place) -> "Shape":
        shape = self
        for step in place:
            shape = shape.fields[str(step)].shape if shape.kind == "group" else shape.item
        return shape


def _group(cls: type[Struct]) -> Shape:
    owner, found = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower(), {}
    for each in structs.fields(cls):
        shared = each.name in _SHARED_COLUMNS or each.type == Stats
        column = each.name if shared else f"{owner}.{each.name}"
        default = each.default if each.default_factory is NODEFAULT else each.default_factory()
        found[each.name] = Field(_shape(each.type, f"{owner}.{each.name}"), msg(f"column.{column}"), default)
    return Shape("group", fields=found, make=cls)


def _narrowed(shape: Shape, meta: Any) -> Shape:
    least, most = (meta.ge, meta.le) if shape.kind == "number" else (meta.min_length, meta.max_length)
    least, most = shape.least if least is None else least, shape.most if most is None else most
    return replace(shape, least=least, most=most, signed=shape.signed and least < 0)


def _container(origin: Any, args: tuple[Any, ...], where: str) -> Shape:
    if origin is tuple:
        item = replace(_shape(args[0], where), optional=False)
        if args[1] is Ellipsis:
            return Shape("series", 0, _LONGEST.get(where, MOST_ROWS), parts=(item,))
        return Shape("pair", 2, 2, parts=(item, item))
    value = _shape(args[1], where)
    if where in _COMPLETE:
        prefix, keys = _COMPLETE[where]
        return Shape("group", fields={key: Field(value, msg(f"{prefix}.{key}")) for key in keys})
    return Shape("lookup", parts=(replace(_shape(args[0], where), optional=False), value))


def _shape(hint: Any, where: str) -> Shape:
    origin, args, name = get_origin(hint), get_args(hint), where.rpartition(".")[2]
    if origin is Annotated:
        return _narrowed(_shape(args[0], where), args[1])
    if origin in (Union, UnionType):
        return replace(_shape(args[0], where), optional=NoneType in args, plain=str in args[1:])
    if origin is Literal:
        return Shape("choice", options={each: msg(f"{_CHOICES[hint]}.{each}") for each in args})
    if origin is not None:
        return _container(origin, args, where)
    if hint is int:
        return Shape("number", -LARGEST_FIGURE, LARGEST_FIGURE, signed=name in _SIGNED)
    if hint is str and where in _REFERENCES:
        return Shape("reference", optional=True, table=_REFERENCES[where])
    if hint is str:
        return Shape(_STRINGS[name])
    if hint is Text:
        return Shape("words", 0, LONGEST_NOTE) if name in _PROSE else Shape("words", 1, LONGEST_NAME)
    return Shape("switch") if hint is bool else _group(hint)


@lru_cache(maxsize=2000)
def shape_at(place: Place = ()) -> Shape:
    return shape_at().at(place) if place else _group(RuleSet)


def field_value(group: Any, name: str) -> Any:
    return group[name] if isinstance(group, Mapping) else getattr(group, name)


def within(shape: Shape, value: Any) -> Iterator[tuple[str | int, Shape, Any]]:
    """What lies one step further in."""
    if shape.kind == "group":
        yield from ((name, each.shape, field_value(value, name)) for name, each in shape.fields.items())
    elif shape.parts:
        steps = value.items() if shape.kind == "lookup" else enumerate(value)
        yield from ((step, shape.item, inner) for step, inner in steps)


def walk(shape: Shape, value: Any, place: Place = ()) -> Iterator[tuple[Place, Shape, Any]]:
    """Every value at a place and below it."""
    yield place, shape, value
    for step, inner_shape, inner in within(shape, value):
        yield from walk(inner_shape, inner, (*place, step))


def blank(shape: Shape) -> Any:
    """The simplest value of a shape, for a new row to start from."""
    match shape.kind:
        case "number":
            return min(max(0, shape.least), shape.most)
        case "choice":
            return next(iter(shape.options))
        case "series" | "pair":
            return (blank(shape.item),) * shape.least
        case "group":
            needed = {name: each for name, each in shape.fields.items() if each.default is NODEFAULT}
            return shape.make(**{name: blank(each.shape) for name, each in needed.items()})
    return _BLANKS.get(shape.kind, "")
