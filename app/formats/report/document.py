"""A report, already in its reader's language. The web page and the PDF are both made from this alone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from rules.core.journal import Tone


class Picture(Protocol):
    @property
    def about(self) -> str:
        """What it shows, for a reader who cannot see it."""

    def encoded(self) -> tuple[str, bytes]:
        """Its media type and its bytes."""


class Meter(NamedTuple):
    """Shares of its length, from 0 to 1."""

    filled: float
    marks: Sequence[float] = ()


class TableRow(NamedTuple):
    text: str
    value: str = ""
    note: str = ""  # in small print, under the text
    tone: Tone = "plain"
    meter: Meter | None = None
    html: str = ""  # formatted text under the rest, in which all that was typed is escaped
    spoken: bool = False  # that text is to be read aloud
    strong: bool = False


class Card(NamedTuple):
    title: str
    rows: Sequence[TableRow] = ()
    figure: str = ""  # the large number in its corner
    picture: Picture | None = None


class Cards(NamedTuple):
    columns: int
    cards: Sequence[Card]


class PrintedTable(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    worded: int = 1  # how many columns, from the left, hold words; the rest hold numbers


class NumberTile(NamedTuple):
    title: str
    figure: str
    note: str = ""


class Sheet(NamedTuple):
    kind: str
    title: str
    colour: str
    subtitle: str = ""
    tiles: Sequence[NumberTile] = ()
    alarms: Sequence[str] = ()
    blocks: Sequence[Cards | PrintedTable] = ()
    portrait: Picture | None = None
    minor: bool = False  # a city or a character, listed under its realm


class Deed(NamedTuple):
    text: str
    tone: Tone = "plain"
    own: bool = False  # the GM wrote it
    secret: bool = False


class Doings(NamedTuple):
    """One realm's, or with no name, the world's."""

    realm: str
    colour: str
    deeds: Sequence[Deed]


class Annal(NamedTuple):
    year: str
    date: str
    doings: Sequence[Doings]


class Document(NamedTuple):
    language: str
    title: str
    period: str
    audience: str
    words: Mapping[str, str]  # the headings that every report has
    sheets: Sequence[Sheet]
    maps: Sequence[Picture] = ()  # the map, then its legend
    annals: Sequence[Annal] = ()
    private: bool = False  # not for the whole table: every page then names its audience at the top
