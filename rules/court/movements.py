"""C20 to C22: movements."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.realms import create_realm
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_name, tidy_note
from rules.core.state import State
from rules.court.purses import book, purse_of
from rules.court.records import Crown, Estate, Movement, Order, Result, Shift
from rules.court.rolls import AGITATION, answer_rules
from rules.court.ruleset import figures
from rules.court.sheets import CourtAction, StateAction, movements_of
from rules.court.shifts import apply_shift, apply_shifts, movement_secrecy
from rules.court.states import limits_of, open_state

STRONGEST_DRIFT = 100


def in_revolt(state: State, movement: Movement) -> bool:
    return movement.strength >= limits_of(state, "strength")[1]


def _announce(draft: Draft, movement: Movement, key: str) -> None:
    with draft.known_to(movement_secrecy(draft, movement)):
        estate = msg(f"estate.{movement.estate}")
        draft.log(movement.realm, msg(key, name=movement.name, estate=estate, strength=movement.strength))


def _agitate(draft: Draft, order: Order, result: Result) -> None:
    """The money tells whatever the die says."""
    plan = order.plan
    rules, payer = figures(draft).movements, plan.patron or plan.person
    swayed = result.total is not None and result.passed
    name = plan.name or draft.get(Movement, plan.movement).name
    book(draft, purse_of(draft, payer), msg("ledger.movement", name=name), -plan.amount)
    bought = plan.amount * rules.push_a_fund
    if plan.kind != "found":
        by = (rules.push * swayed + bought) * (1 if plan.kind == "help" else -1)
        apply_shift(draft, Shift("movement", plan.movement, "strength", by), msg(f"order_kind.{plan.kind}"))
    elif swayed or plan.amount:
        strength = rules.strength.clamp(rules.strength.start + bought)
        movement = Movement(
            draft.new_id(Movement),
            order.realm,
            name,
            plan.estate,
            plan.text,
            strength,
            rules.drift,
            plan.secret,
            payer,
            told=plan.told,
        )
        draft.put(replace(order, plan=replace(plan, movement=movement.id)))
        _announce(draft, draft.put(movement), "journal.movement_founded")


def play_movement(draft: Draft, order: Order, result: Result) -> None:
    """What a resolved order does to a movement, if it is about one."""
    plan = order.plan
    if plan.kind in AGITATION:
        _agitate(draft, order, result)
    elif answer := answer_rules(draft, plan.kind):
        why = msg(f"order_kind.{plan.kind}")
        if plan.kind == "concede":
            draft.update(Movement, plan.movement, drift=figures(draft).movements.fading)
        by = answer.success if result.passed else answer.failure
        apply_shift(draft, Shift("movement", plan.movement, "strength", by), why)
        apply_shift(draft, Shift("state", order.realm, "contentment", answer.contentment), why)


def drift_movements(draft: Draft, realm: int) -> None:
    for movement in movements_of(draft, realm):
        apply_shift(draft, Shift("movement", movement.id, "strength", movement.drift), msg("court.drift"))


class WriteMovement(StateAction, frozen=True):
    """A movement arises by the GM's word, or the one numbered `movement` is changed."""

    ruling = True
    movement_name: str
    estate: Estate
    demands: str
    strength: int
    drift: int
    secret: bool = False
    movement: int = 0
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        fields = {
            "name": tidy_name(self.movement_name),
            "estate": self.estate,
            "demands": tidy_note(self.demands),
            "strength": require_between(self.strength, 1, limits_of(draft, "strength")[1]),
            "drift": require_between(self.drift, -STRONGEST_DRIFT, STRONGEST_DRIFT),
            "secret": self.secret,
            "told": tidy_audience(self.secret, self.told).people,
        }
        number = self.movement
        if not number:
            number = draft.new_id(Movement)
            draft.put(Movement(number, draft.get(Crown, self.realm).realm, "", self.estate, "", 0, 0))
        movement = draft.update(Movement, number, **fields)
        _announce(draft, movement, "journal.movement_edited" if self.movement else "journal.movement_founded")


class EndMovement(CourtAction, frozen=True):
    ruling = True
    movement: int

    def apply(self, draft: Draft) -> None:
        strength = draft.get(Movement, self.movement).strength
        apply_shift(draft, Shift("movement", self.movement, "strength", -strength), msg("cause.gm"))


def turmoil_cost(state: State, realm: int) -> tuple[Shift, ...]:
    """C12: the change of prestige to offer after a revolt."""
    return (Shift("state", realm, "prestige", figures(state).state.turmoil_prestige),)


class RaiseRebels(CourtAction, frozen=True):
    """W9: a movement in revolt becomes a faction, with a sheet and an army of its own."""

    movement: int
    faction_name: str
    army: int
    colour: str = "#39434d"
    costs: tuple[Shift, ...] = ()

    def objections(self, state: State) -> Iterator[Objection]:
        movement = state.get(Movement, self.movement)
        if movement.risen:
            raise ImpossibleError("refusal.risen", name=movement.name)
        if not in_revolt(state, movement):
            yield against("C20", "refusal.no_revolt", name=movement.name)

    def apply(self, draft: Draft) -> None:
        movement = draft.update(Movement, self.movement, risen=True, secret=False, told=())
        faction = create_realm(draft, self.faction_name, self.colour, npc=True)
        risen = msg("journal.risen", name=movement.name, faction=faction.name)
        draft.log(movement.realm, risen, tone="bad")
        open_state(draft, faction, {"army": self.army, "prestige": 0}, faction=True)
        apply_shifts(draft, self.costs, msg("court.revolt"))
