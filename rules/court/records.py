"""What the court stores."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeAlias, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.audiences import Concealable, Told
from rules.core.journal import Secrecy
from rules.core.messages import Phrase
from rules.core.people import PersonRecord
from rules.core.realms import Belonging, RealmRecord
from rules.core.records import Count, Data, Record
from rules.court.ruleset import Answer, Standing

LARGEST_PORTRAIT = 200_000  # bytes, as stored

StateField: TypeAlias = Literal[
    "contentment",
    "change",
    "living",
    "prestige",
    "funds",
    "debt",
    "army",
    "army_normal",
    "navy",
    "navy_normal",
]
PersonField: TypeAlias = Literal[Standing, "funds", "debt", "time"]
Field: TypeAlias = Literal[StateField, PersonField, "strength"]
STATE_FIELDS: tuple[StateField, ...] = get_args(StateField)
PERSON_FIELDS: tuple[PersonField, ...] = get_args(PersonField)


class Crown(RealmRecord, frozen=True):
    """C9 to C12: the sheet of a state, a foreign power or a rebel faction."""

    kind = "state"
    contentment: int
    change: int
    living: int
    prestige: int
    funds: int = 0
    debt: Count = 0
    army: Count = 0
    army_normal: Count = 0
    navy: Count = 0
    navy_normal: Count = 0
    army_surcharge: Count = 0  # W10
    navy_surcharge: Count = 0
    faction: bool = False
    king: Count = 0
    dismissals: Count = 0  # this year
    financier_asked: bool = False  # this year


class Trait(Concealable, Data, frozen=True):
    """C4. The tag "any" covers every kind of action."""

    name: str
    modifier: int
    tag: str = ""
    secret: bool = False  # even from the character's own player, unless told
    told: Told = ()


class Courtier(PersonRecord, frozen=True):
    """A person's court sheet. Someone who has none yet stands at the starting values."""

    kind = "courtier"
    aristocracy: int
    commons: int
    troops: int
    influence: int
    time: Count
    funds: int = 0
    debt: Count = 0
    player: str = ""
    traits: tuple[Trait, ...] = ()
    borrowed: bool = False  # has tried for a loan this year
    own_master: bool | None = None  # W3: an NPC who keeps trait bonuses; None is "if the realm has no player"
    title: str = ""
    biography: str = ""  # public
    notes: str = ""  # the GM's alone
    successor: Count = 0  # C1: whom the player took instead
    replaced: Count = 0  # in which year


class Portrait(PersonRecord, frozen=True):
    kind = "portrait"
    jpeg: Annotated[bytes, Meta(max_length=LARGEST_PORTRAIT)]


class Post(Belonging, frozen=True):
    """An office at court, which may carry a seat on the council."""

    kind = "post"
    name: Phrase
    major: bool = True
    council: bool = False
    holder: Count = 0


class BudgetLine(Belonging, frozen=True):
    kind = "budget_line"
    name: str
    amount: int  # a year; income is positive
    person: Count = 0  # 0 is the state


class LedgerLine(Concealable, Belonging, frozen=True):
    """One movement of a purse. A purse's lines always add up to it."""

    kind = "ledger_line"
    person: Count
    year: int
    label: Phrase
    funds: int
    debt: int
    secrecy: Secrecy

    @property
    def audience(self) -> Secrecy:
        return self.secrecy

    def told_to(self, audience: Secrecy) -> Self:
        return self._with(secrecy=audience)


Estate: TypeAlias = Literal["aristocracy", "commons", "court"]
ESTATES: tuple[Estate, ...] = get_args(Estate)


class Movement(Concealable, Belonging, frozen=True):
    kind = "movement"
    name: str
    estate: Estate
    demands: str
    strength: int
    drift: int
    secret: bool = False
    founder: Count = 0
    risen: bool = False  # its revolt has become a faction
    told: Told = ()

    @property
    def insiders(self) -> tuple[int, ...] | None:
        return (self.founder,) if self.founder else None

    @property
    def audience(self) -> Secrecy:
        return Secrecy(self.secret, tuple(dict.fromkeys((*(self.insiders or ()), *self.told))))


OrderKind: TypeAlias = Literal["action", "talk", "travel", "loan", "theft", "found", "help", "hinder", Answer]
ORDER_KINDS: tuple[OrderKind, ...] = get_args(OrderKind)


class Plan(Data, frozen=True):
    """What a character means to do. Each kind reads only the fields that it needs."""

    kind: OrderKind
    person: int
    time: int
    text: str = ""  # for `found`, the movement's demands
    secret: bool = False
    patron: int = 0  # the player's character at whose order an NPC acts; for a loan, the king
    difficulty: int = 0
    comfortable: int = 0
    tag: str = ""
    traits: tuple[str, ...] = ()  # the names of those that the GM has ticked
    standing: Standing | None = None  # C7
    partner: int = 0  # in a talk; 0 is someone who has no sheet, or several people
    amount: int = 0  # borrowed, stolen, or spent on a movement
    for_state: bool = True
    movement: int = 0
    name: str = ""  # of a new movement
    estate: Estate = "commons"
    told: tuple[int, ...] = ()  # who else knows of a secret one
    opposes: int = 0  # the order that is rolled against this one

    @property
    def doers(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.person, self.patron, self.partner)))


class Result(Data, frozen=True):
    year: int
    passed: bool = True
    total: Amount | None = None  # the die and its modifiers; None if nothing was rolled
    against: int | None = None  # the opposing order's total


class Shift(Data, frozen=True):
    """A change to one value of a state, a character or a movement."""

    of: Literal["state", "person", "movement"]
    id: int
    field: Field
    by: int


class Order(Concealable, Belonging, frozen=True):
    kind = "order"
    plan: Plan
    title: Phrase
    result: Result | None = None
    words: tuple[str, ...] = ()  # what the GM has said of the result

    @property
    def insiders(self) -> tuple[int, ...]:
        return self.plan.doers

    @property
    def audience(self) -> Secrecy:
        return Secrecy(self.plan.secret, tuple(dict.fromkeys((*self.plan.doers, *self.plan.told))))

    def told_to(self, audience: Secrecy) -> Self:
        told = tuple(person for person in audience.people if person not in self.plan.doers)
        return self._with(plan=replace(self.plan, secret=audience.secret, told=told))


Vote: TypeAlias = Literal["aye", "nay", "abstain"]
Verdict: TypeAlias = Literal["carried", "overruled", "vetoed", "lost"]


class Motion(Belonging, frozen=True):
    kind = "motion"
    year: int
    text: str
    weight: int
    votes: tuple[tuple[Phrase, Vote], ...]
    verdict: Verdict


class YearEnd(Record, frozen=True):
    """The figures as they stood when a year closed, for the charts."""

    kind = "year_end"
    realm: int
    year: int
    state: Mapping[StateField, int]
    people: tuple[tuple[int, Mapping[PersonField, int]], ...]

    @property
    def key(self) -> tuple[int, int]:
        return self.realm, self.year
