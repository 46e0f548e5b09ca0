"""XML as a tree of bounded size, and the values in it."""

import math
import re
from collections.abc import Callable
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from app.errors import UserError
from app.formats.maps.limits import DEEPEST, MEGABYTE, Budget

_DECLARATION = re.compile(r"\s*(<\?xml[^>]*>)?")
_LONGEST_TAG = 8  # megabytes
_CELLS_A_TAG = 6  # what a tag counts for, as it is slower to read than a number

Vet = Callable[[Element], object]  # may refuse a file by its opening tag, before the rest is read


def damaged(element: Element, attribute: str = "") -> UserError:
    value = f' {attribute}="{element.get(attribute, "")[:20]}"' if attribute else ""
    return UserError("error.map_damaged", what=f"<{element.tag}{value}>")


def real(element: Element, attribute: str, default: float | None = None) -> float:
    try:
        value = float(element.get(attribute) or ("" if default is None else default))
    except ValueError:
        raise damaged(element, attribute) from None
    if not math.isfinite(value) or abs(value) > 1e15:
        raise damaged(element, attribute)
    return value


def whole(element: Element, attribute: str, default: int | None = None) -> int:
    value = real(element, attribute, default)
    if not value.is_integer():
        raise damaged(element, attribute)
    return int(value)


def position(element: Element, x: str = "x", y: str = "y") -> complex:
    return complex(real(element, x, 0), real(element, y, 0))


def is_true(text: str | None, default: bool = False) -> bool:
    return text.strip().lower() in ("1", "true", "yes", "да") if text else default


class _Bounded:
    """Builds the tree. Tiled's oldest form has an element a cell; those become text, as in its CSV form."""

    def __init__(self, budget: Budget, vet: Vet) -> None:
        self._tree, self._budget, self._vet = TreeBuilder(), budget, vet
        self._open: list[str] = []
        self._in_cells = False
        self._text: list[str] = []
        self.silent = 0  # megabytes since the last tag or text

    def flush(self) -> None:
        self._tree.data("".join(self._text))
        self._text.clear()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.silent = 0
        if tag == "tile" and self._in_cells:
            self._text.append(attributes.get("gid", "0") + ",")
            return
        self._budget.spend("parts", 2 + len(attributes))
        if len(self._open) >= DEEPEST:
            raise UserError("error.map_too_deep", most=DEEPEST)
        self.flush()
        element = self._tree.start(tag, attributes)
        if not self._open:
            self._vet(element)
        self._open.append(tag)
        self._in_cells = tag in ("data", "chunk")

    def end(self, tag: str) -> None:
        if tag == self._open[-1]:
            self.flush()
            self._tree.end(self._open.pop())
            self._in_cells = False

    def data(self, text: str) -> None:
        self.silent = 0
        self._text.append(text)

    def close(self) -> Element:
        return self._tree.close()


def _refuse_declaration(*_: object) -> NoReturn:
    raise DefusedXmlException


def parse_xml(text: str, budget: Budget, vet: Vet = lambda root: None) -> Element:
    """The declaration is dropped: the text is decoded already, and version 1.1 differs in nothing we read."""
    target = _Bounded(budget, vet)
    parser = DefusedXMLParser(target=target)
    parser.parser.AttlistDeclHandler = _refuse_declaration  # a default value multiplies as an entity does
    head = _DECLARATION.match(text)
    try:
        for start in range(head.end() if head else 0, len(text), MEGABYTE):
            budget.progress(start, len(text))
            budget.spend("cells", _CELLS_A_TAG * text.count("<", start, start + MEGABYTE))
            parser.feed(text[start : start + MEGABYTE])
            target.flush()
            target.silent += 1
            if target.silent > _LONGEST_TAG:
                raise UserError("error.map_damaged", what="XML")
    except DefusedXmlException:
        raise UserError("error.map_entities") from None
    except ParseError as error:
        if "entity" in str(error):
            raise UserError("error.map_entities") from None
        raise UserError("error.map_syntax", language="XML", line=error.position[0]) from None
    try:
        root: Element = parser.close()
    except ParseError:
        raise UserError("error.map_truncated") from None
    return root
