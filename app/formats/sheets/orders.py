"""A sheet of a year's orders. Each row becomes an open order, on the usual terms of its kind."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.formats.sheets.characters import SECRET_WORDS, court_column, players_state, tag_words
from app.formats.sheets.columns import plain, spellings
from app.formats.sheets.reading import Proposal, SheetKind, SheetTemplate
from app.formats.sheets.rows import SheetRow, Vocabulary
from rules.core.messages import Phrase, Text, listing, msg
from rules.core.people import LARGEST_MODIFIER, Person, people_of
from rules.core.refusals import LONGEST_NAME, tidy_name
from rules.core.state import State
from rules.court.batches import MOST_AT_ONCE, Docket, EnterOrders
from rules.court.planning import LONGEST_ORDER
from rules.court.records import ORDER_KINDS, OrderKind, Plan
from rules.court.rolls import AGITATION, ON_MOVEMENT, proposed_traits, usual_terms
from rules.court.ruleset import figures
from rules.court.sheets import movements_of, open_orders

_KINDS: Vocabulary[tuple[OrderKind, bool]] = Vocabulary(  # with whether a loan is the state's
    {(kind, True): (msg(f"order_kind.{kind}"), kind) for kind in ORDER_KINDS}
    | {
        ("loan", False): (msg("intake.own_loan"), "own loan"),
        ("theft", True): (msg("order_kind.theft"), "theft", Text("embezzlement", "кража"), "хищение"),
    },
    "intake.unknown_kind",
)
_PUBLIC_WORDS = ("public", "open", "everyone", "открыто", "явно", "все", *spellings(msg("audience.everyone")))
_CELL_AT_FAULT = {
    "refusal.no_time": "time",
    "refusal.no_time_given": "time",
    "refusal.no_funds": "amount",
    "refusal.no_major_office": "character",
}


def _is_secret(row: SheetRow) -> bool:
    word = plain(row.cell("secret")[:40])
    return word in SECRET_WORDS or (word not in _PUBLIC_WORDS and bool(row.flag("secret")))


class _Clerk:
    """Makes plans of rows, and holds each against those before it."""

    def __init__(self, state: State, realm: int) -> None:
        self._state, self._docket, self._tags = state, Docket(state), tag_words(state)
        everyone = (each for each in state.all(Person) if each.status == "active")
        self._people = Vocabulary(
            {p.id: [p.name] for p in people_of(state, realm)}, "intake.unknown_character"
        )
        self._partners = Vocabulary({p.id: [p.name] for p in everyone}, "intake.unknown_character")
        self._named = {each.id: each.name for each in movements_of(state, realm)}
        self._movements = Vocabulary(
            {n: [name] for n, name in self._named.items()}, "intake.unknown_movement"
        )

    def _aimed(self, row: SheetRow, plan: Plan) -> Plan:
        """With no target given, the text may name the movement."""
        if plan.kind == "talk":
            return replace(plan, partner=row.choice("target", self._partners) or 0)
        if plan.kind == "found":
            if not row.cell("target") and 0 < len(plan.text) <= LONGEST_NAME:
                return replace(plan, name=tidy_name(plan.text), text="")
            return replace(plan, name=row.name("target", needed=True))
        if plan.kind in ON_MOVEMENT:
            named = [number for number, name in self._named.items() if plain(name) in plain(plan.text)]
            if len(named) == 1 and not row.cell("target"):
                return replace(plan, movement=named[0])
            return replace(plan, movement=row.choice("target", self._movements, needed=True) or 0)
        return plan

    def plan(self, row: SheetRow) -> Plan:
        state, person = self._state, row.choice("character", self._people, needed=True) or 0
        kind, for_state = row.choice("kind", _KINDS) or ("action", True)
        comfortable, tag = usual_terms(state, kind)
        tag, is_money = row.choice("tag", self._tags) or tag, kind in ("loan", "theft")
        plan = Plan(
            kind,
            person,
            row.whole("time", 0, LARGEST_MODIFIER, needed=kind != "talk") or 0,
            row.text("text", LONGEST_ORDER, needed=kind == "action"),
            _is_secret(row),
            difficulty=row.whole("difficulty", -LARGEST_MODIFIER, LARGEST_MODIFIER) or 0,
            comfortable=comfortable,
            tag=tag,
            traits=proposed_traits(state, person, tag) if person else (),
            amount=row.whole("amount", int(is_money), needed=is_money) or 0,
            for_state=for_state,
        )
        plan = self._aimed(row, plan)
        with row.checking(""):
            for each in self._docket.add(plan) if row.sound else ():
                reason = msg("refusal.by_rule", rule=each.rule, reason=each.reason)
                row.fault(_CELL_AT_FAULT.get(each.reason.key, "kind"), reason)
        return plan


def _read(state: State, realm: int, rows: Sequence[SheetRow]) -> Proposal:
    plans = tuple(map(_Clerk(state, realm).plan, rows))
    waiting = {(order.plan.person, order.plan.kind, order.plan.text) for order in open_orders(state, realm)}
    doubtful: dict[str, list[Phrase]] = {"intake.given_before": [], "intake.idle_amount": []}
    for row, plan in zip(rows, plans, strict=True):
        if (plan.person, plan.kind, plan.text) in waiting:
            doubtful["intake.given_before"].append(str(row.number))
        if plan.amount and plan.kind not in ("loan", "theft", *AGITATION):
            doubtful["intake.idle_amount"].append(str(row.number))
    summary = msg("intake.orders_read", n=len(plans), people=len({plan.person for plan in plans}))
    cautions = [msg(key, n=len(found), rows=listing(found)) for key, found in doubtful.items() if found]
    return Proposal(EnterOrders(plans), summary, cautions)


def _template(state: State, realm: int) -> SheetTemplate:
    """It may go to the players, so it offers no secret NPC."""
    return SheetTemplate(
        choices={
            "character": [each.name for each in people_of(state, realm) if not each.secret],
            "kind": list(_KINDS.shown.values()),
            "secret": [msg("intake.yes"), msg("intake.no")],
            "tag": [tag.name for tag in figures(state).tags],
        }
    )


ORDERS = SheetKind(
    msg("tab.orders"),
    msg("intake.orders_intro"),
    (
        court_column(
            "character",
            msg("intake.character"),
            msg("orders.who"),
            Text("name", "имя"),
            Text("who", "кто"),
            needed=True,
            width=28,
        ),
        court_column(
            "text",
            msg("orders.form"),
            msg("orders.what"),
            "текст",
            Text("order text", "текст приказа"),
            Text("description", "заявка"),
            needed=True,
            width=70,
        ),
        court_column("time", msg("intake.time"), msg("orders.time"), msg("field.time"), needed=True, width=8),
        court_column("kind", msg("orders.kind"), Text("type", "тип"), "вид", width=20),
        court_column(
            "secret",
            msg("intake.secret"),
            msg("audience.secret"),
            msg("audience.title"),
            *SECRET_WORDS,
            "секрет",
            width=8,
        ),
        court_column("difficulty", msg("part.difficulty")),
        court_column("amount", msg("money.amount"), "sum", width=8),
        court_column(
            "target", msg("intake.target"), msg("orders.partner"), msg("orders.movement"), "partner", width=24
        ),
        court_column("tag", msg("orders.tag"), width=24),
    ),
    _read,
    _template,
    players_state,
    MOST_AT_ONCE,
)
