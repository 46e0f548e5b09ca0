"""What the fields of a rule record say of themselves, in `Annotated`. `rules.house` derives the rest.

A field with a `Rule` is a figure. One without is a section of figures, or a column of a figure's table.
A field added after a release goes last, with the default under which older campaigns play as before.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta

Origin: TypeAlias = Literal["original", "ruling", "companion", "house"]


@dataclass(frozen=True, kw_only=True)
class Listed:
    """How the editor lists a figure, or the figures of a section."""

    chapter: str = ""  # by default, the chapter of the section that holds it, or else the section's name
    noted: bool = False  # it has a remark under `figure_note.<path>`


@dataclass(frozen=True)
class Rule(Listed):
    ids: str  # of the rules that read the figure, with spaces between
    origin: Origin = "original"  # of its default
    _: KW_ONLY
    before: str = ""  # a figure of the chapter that it is listed beside, if not in the fields' order
    after: str = ""
    face_of: str = ""  # the figure of the same section that gives the sides of its die
    rare: bool = False  # the editor and the reference list it only where it differs from the default
    distinct: bool = False  # no number may come twice in the list


@dataclass(frozen=True)
class RowOf:
    """A string that is the id of a row of the table at this path."""

    table: str


@dataclass(frozen=True, eq=False)
class Keys:
    """A mapping that needs every one of these keys. Each is named `<prefix>.<key>`, and may be a figure."""

    prefix: str
    keys: Mapping[str, Rule | None]


T = TypeVar("T")
Filled = Annotated[tuple[T, ...], Meta(min_length=1)]
Share = Annotated[int, Meta(ge=0, le=100)]  # in percent
Rolled = Annotated[str, "dice"]  # such as 1d6+2
