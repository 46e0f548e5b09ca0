"""The custom properties of a Tiled map, layer, tile or object."""

from typing import Any, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from app.formats.maps.tiled import OURS
from app.formats.maps.vocabulary import means
from app.formats.maps.xml_tree import is_true

T = TypeVar("T")


def properties(element: Element) -> dict[str, str]:
    """Those within a class are named by their path."""
    found = {}
    for each in element.iterfind("properties/property"):
        name = each.get("name", "")[:100]
        found[name] = each.get("value") or (each.text or "").strip()
        found |= {f"{name}.{inner}"[:100]: value for inner, value in properties(each).items()}
    return found


def our_properties(element: Element) -> dict[str, str]:
    return {
        name.removeprefix(OURS): value for name, value in properties(element).items() if name.startswith(OURS)
    }


def restored(kind: type[T], values: dict[str, Any]) -> T | None:
    """The record that our properties spell, unless an edit has spoilt them."""
    names = getattr(kind, "__struct_fields__", ())
    try:
        return msgspec.convert({name: values[name] for name in names if name in values}, kind, strict=False)
    except msgspec.ValidationError:
        return None


def class_of(element: Element) -> str:
    return element.get("class") or element.get("type") or ""


def marked_secret(element: Element) -> bool:
    return any(means("secret", name) and is_true(value) for name, value in properties(element).items())
