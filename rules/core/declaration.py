"""What a system declares of itself. `rules.campaign` knows the systems by this alone."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias, TypeVar

from rules.core.amounts import Amount
from rules.core.audiences import Concealable
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.invariants import Invariant
from rules.core.journal import Entry, Secrecy
from rules.core.lines import LINES, LineKind
from rules.core.messages import Argument, Phrase, exactly, msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.core.systems import System, plays
from rules.core.veils import Veil

C = TypeVar("C", bound=Concealable)
SheetLine: TypeAlias = tuple[Argument, Argument]  # a label and a value
Sheet: TypeAlias = tuple[System, Phrase, list[SheetLine]]


class Place(NamedTuple):
    hex: Hex
    kind: str  # named by the catalogue's `place.<kind>`
    title: Phrase
    detail: str = ""
    rank: int = 1  # of equally good finds, the lowest comes first


class Kind(NamedTuple):
    """A kind of record. The players get all its records, their own realms', those of the people whom they
    have met, the cells out of the fog, or just what its system's `known` chooses: by default, nothing."""

    record: type[Record]
    known: Literal["all", "own", "met", "unfogged", "chosen"] = "chosen"
    most: int = 20_000  # records in a campaign
    required: bool = False
    title: Callable[[Any], Phrase] | None = None  # a comparison of two dates names those that came and went
    place: Callable[[State, Any], Place | None] | None = None  # for the search of the map
    cell: Callable[[State, int], dict[str, Any]] | None = None  # a layer's value, as the JSON export's fields
    told: Callable[[State, Any], Phrase] | None = None  # it is `Concealable`, and this is said in telling it


class Viewpoint(NamedTuple):
    """Those for whom secrets are taken out."""

    realms: frozenset[int]
    characters: frozenset[int]  # whose secrets they share; the table as a whole has none
    veil: Veil
    read: Callable[[Iterable[Entry]], list[Entry]]  # the filter of lines, for those that a record holds
    today: State  # when the past is read, it has the audiences as they are now

    def knows(self, thing: Concealable) -> bool:
        return thing.audience.includes(self.characters)

    def own_part(self, audience: Secrecy) -> Secrecy:
        """Without the others who know."""
        own = self.characters.intersection(audience.people) if audience.secret else ()
        return Secrecy(audience.secret, tuple(sorted(own)))

    def own_copy(self, thing: C) -> C:
        return thing.told_to(self.own_part(thing.audience)) if thing.audience.people else thing

    def among(self, things: Iterable[C]) -> Iterable[C]:
        return (self.own_copy(thing) for thing in things if self.knows(thing))


class GameSystem:
    """Time passes only for a system that is on. The rest is asked of all, since each keeps its records."""

    name: ClassVar[System]
    topic: ClassVar[str] = ""  # of the lines that it writes as time passes
    rules: ClassVar[type[Record]]  # its figures, which are among its kinds
    kinds: ClassVar[tuple[Kind, ...]]
    first_records: ClassVar[tuple[Record, ...]] = ()  # of a new campaign
    invariants: ClassVar[tuple[Invariant, ...]] = ()  # before a write, those are run that read what changed
    lines: ClassVar[Mapping[str, LineKind]] = {}  # by their keys, where `journal.` goes without saying

    def __init_subclass__(cls) -> None:
        for names, kind in cls.lines.items():
            LINES.update((name if "." in name else f"journal.{name}", kind) for name in names.split())

    def is_on(self, state: State) -> bool:
        return plays(state, self.name)

    def end_month(self, draft: Draft) -> None: ...

    def end_season(self, draft: Draft) -> None: ...

    def pay_year(self, draft: Draft) -> None:
        """A year ends in three rounds: this, `end_realm_year` for each realm, and `end_year`."""

    def end_realm_year(self, draft: Draft, realm: int) -> None: ...

    def end_year(self, draft: Draft) -> None: ...

    def begin_month(self, draft: Draft) -> None: ...

    def drop_realm(self, draft: Draft, realm: Realm, people: set[int]) -> None:
        """Undo the references to it. Its own records and its people's are deleted afterwards."""

    def drop_person(self, draft: Draft, person: Person) -> None:
        """The character leaves play or comes back, and holds nothing either way."""

    def fit_rules(self, draft: Draft, old: State) -> None:
        """Bring each stored value within its new range, and drop what belonged to a row that has gone."""

    def known(self, state: State, viewpoint: Viewpoint) -> Iterable[Record]:
        return ()

    def met(self, known: State) -> Iterable[tuple[type[Realm | Person], int]]:
        """The realms and the people that appear in what the players know."""
        return ()

    def witnessed(self, state: State, viewpoint: Viewpoint, entries: list[Entry]) -> Iterable[Entry]:
        """Those of these lines, all addressed to the reader, that are read whichever realm's they are."""
        return ()

    def retold(self, state: State, viewpoint: Viewpoint, entries: Iterable[Entry]) -> Iterable[Entry]:
        """The lines that reach the reader, without those or the parts of those that give a secret away."""
        return entries

    def held(self, state: State) -> Iterable[tuple[Hex | None, Phrase]]:
        """What stands on the map and may not be cropped away."""
        return ()

    def terrains_needed(self, state: State) -> Iterable[str]:
        return ()

    def sheets(self, state: State) -> Iterable[Sheet]:
        """For the preview of a house rule: the same sheets and lines under any rule set, to be paired off."""
        return ()


def amount_line(amount: Amount) -> SheetLine:
    return amount.label, exactly(amount.exact) if amount.per > 1 else amount.value


def line_of(name: Phrase, line: SheetLine) -> SheetLine:
    return msg("house.said.of", what=name, value=line[0]), line[1]


def odds_text(odds: Fraction) -> Argument:
    return msg("house.sheet.percent", n=round(odds * 100))
