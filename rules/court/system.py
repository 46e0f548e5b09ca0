"""The court, as the rest of a campaign knows it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.calendar import this_year
from rules.core.declaration import GameSystem, Kind, Viewpoint
from rules.core.draft import Draft
from rules.core.lines import LineKind
from rules.core.messages import msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import Record
from rules.core.state import State
from rules.core.systems import keeps_years
from rules.court import records
from rules.court.invariants import INVARIANTS
from rules.court.movements import drift_movements
from rules.court.records import BudgetLine, Courtier, Crown, LedgerLine, Movement, Order, Post, YearEnd
from rules.court.ruleset import CourtRules, figures, scale_of
from rules.court.secrets import Reader
from rules.court.sheets import open_orders, orders_of
from rules.court.years import year_figures


def _books(lines: Iterable[LedgerLine], realm: int, person: int = 0) -> dict[records.StateField, int]:
    """A purse as the public lines add up: a hidden theft leaves no gap."""
    own = [line for line in lines if (line.realm, line.person) == (realm, person)]
    return {"funds": sum(line.funds for line in own), "debt": sum(line.debt for line in own)}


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
        Kind(Movement, most=1000, title=lambda movement: movement.name),
        Kind(BudgetLine, most=1000, title=lambda line: line.name),
        Kind(LedgerLine, most=100_000),
        Kind(Order),
        Kind(records.Motion, "own"),
        Kind(YearEnd),
    )
    invariants = INVARIANTS
    lines = {
        "living_reminder year_closed": LineKind(),
        "state_founded faction_founded order_done motion": LineKind("news"),
        "shift": LineKind("news_in_play"),
        "order_given order_waits orders_carried made_secret": LineKind(audience="gm"),
        "made_public": LineKind("news", audience="gm"),
        "purse budget_line surcharges": LineKind("money"),
        "overdrawn": LineKind("money", audience="gm"),
        "post": LineKind("people"),
        "crowned replaced exposed": LineKind("people", "news"),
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
        ours, reader = viewpoint.realms, Reader(viewpoint.characters)
        lines = [
            line for line in state.all(LedgerLine) if line.realm in ours and reader.knows(state, line.secrecy)
        ]
        yield from lines
        for crown in state.all(Crown):
            if crown.realm in ours:
                yield replace(crown, **_books(lines, crown.realm))
        for sheet in state.all(Courtier):
            if (person := state.get(Person, sheet.person)).realm in ours:
                yield replace(sheet, time=0, **_books(lines, person.realm, person.id))
        for end in state.all(YearEnd):
            if end.realm in ours:
                books = _books((line for line in lines if line.year <= end.year), end.realm)
                yield replace(end, state={**end.state, **books}, people=())
        yield from (line for line in state.all(BudgetLine) if line.realm in ours and not line.person)
        yield from (each for each in state.all(Movement) if each.realm in ours and reader.sees(each))
        for order in state.all(Order):
            if order.realm in ours and order.result and not order.plan.secret:
                yield order

    def met(self, known: State) -> Iterator[tuple[type[Realm], int]]:
        return ((Realm, crown.realm) for crown in known.all(Crown))
