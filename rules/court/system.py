"""The court, as the rest of a campaign knows it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.calendar import this_year
from rules.core.declaration import GameSystem, Kind, Viewpoint
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.lines import LineKind
from rules.core.messages import Phrase, listing, msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.core.systems import keeps_years
from rules.court import knowledge, records
from rules.court.invariants import INVARIANTS
from rules.court.movements import drift_movements
from rules.court.posting import Posting
from rules.court.purses import Purse, purse_line
from rules.court.records import BudgetLine, Courtier, Crown, LedgerLine, Movement, Order, Post, YearEnd
from rules.court.ruleset import CourtRules, figures, scale_of
from rules.court.sheets import open_orders, orders_of
from rules.court.years import year_figures


def _movement_told(state: State, movement: Movement) -> Phrase:
    about = listing(filter(None, (msg(f"estate.{movement.estate}"), movement.demands)))
    return msg("secret.movement_told", name=movement.name, about=about, strength=movement.strength)


def _payment_told(state: State, line: LedgerLine) -> Phrase:
    return purse_line(state, Purse(line.realm, line.person), line.label, line.funds, line.debt)


class CourtSystem(GameSystem):
    name = "court"
    topic = "court"
    rules = CourtRules
    kinds = (
        Kind(CourtRules, "all", required=True),
        Kind(Crown),
        Kind(Courtier),
        Kind(records.Portrait, "met"),
        Kind(Post, "own"),
        Kind(Movement, most=1000, title=lambda movement: movement.name, told=_movement_told),
        Kind(BudgetLine, most=1000, title=lambda line: line.name),
        Kind(LedgerLine, most=100_000, told=_payment_told),
        Kind(Order, told=lambda _, order: order.title),
        Kind(records.Motion),
        Kind(YearEnd),
        Kind(Posting),
    )
    invariants = INVARIANTS
    lines = {
        "living_reminder": LineKind(),
        "year_closed": LineKind(audience="all"),
        "trait_told": LineKind("news", "people", audience="all"),
        "state_founded faction_founded order_done motion": LineKind("news"),
        "shift": LineKind("news_in_play"),
        "order_given order_waits orders_carried": LineKind(audience="gm"),
        "made_public": LineKind("news", audience="gm"),
        "purse budget_line surcharges": LineKind("money"),
        "overdrawn": LineKind("money", audience="gm"),
        "post": LineKind("people"),
        "crowned replaced succeeded exposed": LineKind("people", "news"),
        "movement_edited": LineKind("unrest"),
        "movement_founded movement_stage movement_dissolved risen": LineKind("unrest", "news"),
    }

    def is_on(self, state: State) -> bool:
        return keeps_years(state)

    def end_realm_year(self, draft: Draft, realm: int) -> None:
        if draft.find(Crown, realm):
            drift_movements(draft, realm)
            draft.put(year_figures(draft, realm))
            draft.update(Crown, realm, dismissals=0, financier_asked=False)
            if waiting := open_orders(draft, realm):
                draft.log(realm, msg("journal.orders_carried", n=len(waiting)))

    def end_year(self, draft: Draft) -> None:
        time = figures(draft).actions.time
        for sheet in draft.all(Courtier):
            draft.put(replace(sheet, time=time, borrowed=False))
        draft.log(0, msg("journal.year_closed", year=this_year(draft), time=time))

    def drop_person(self, draft: Draft, person: Person) -> None:
        for order in orders_of(draft, person):
            draft.delete(order)
        for post in draft.all(Post):
            if post.holder == person.id:
                draft.put(replace(post, holder=0))
        if (crown := draft.find(Crown, person.realm)) and crown.king == person.id:
            draft.put(replace(crown, king=0))

    def fit_rules(self, draft: Draft, old: State) -> None:
        for sheet in (*draft.all(Crown), *draft.all(Courtier), *draft.all(Movement)):
            fields = (field for field in ("strength", *figures(draft).scales) if hasattr(sheet, field))
            clamped = {each: scale_of(draft, each).clamp(getattr(sheet, each)) for each in fields}
            draft.put(replace(sheet, **clamped))

    def known(self, state: State, viewpoint: Viewpoint) -> Iterator[Record]:
        return knowledge.known(state, viewpoint)

    def met(self, known: State) -> Iterator[tuple[type[Realm | Person], int]]:
        for crown in known.all(Crown):
            yield from ((Realm, crown.realm), (Person, crown.king))
        yield from ((Person, post.holder) for post in known.all(Post))
        yield from ((Person, order.plan.person) for order in known.all(Order))

    def retold(self, state: State, viewpoint: Viewpoint, entries: Iterable[Entry]) -> Iterator[Entry]:
        return knowledge.retold(state, viewpoint, entries)
