"""C3 to C5, C7, C15 and C18: the roll that an order calls for."""

from collections.abc import Iterable, Iterator

from rules.core.amounts import Amount, total
from rules.core.messages import msg
from rules.core.people import Person
from rules.core.questions import Roll
from rules.core.state import State
from rules.court.characters import ANY_TAG
from rules.court.money import per_debt
from rules.court.purses import Purse, contents
from rules.court.records import OrderKind, Plan, Trait
from rules.court.ruleset import ANSWERS, AnswerRules, Standing, figures
from rules.court.sheets import field_name, keeps_bonuses, sheet_of
from rules.court.titles import title_of as title_of

SECRET_TRAIT = "part.secret_trait"
AGITATION: tuple[OrderKind, ...] = ("found", "help", "hinder")
ON_MOVEMENT: tuple[OrderKind, ...] = ("help", "hinder", *ANSWERS)


def answer_rules(state: State, kind: OrderKind) -> AnswerRules | None:
    return next((figures(state).movements.answers[answer] for answer in ANSWERS if answer == kind), None)


def usual_terms(state: State, kind: OrderKind) -> tuple[int, str]:
    """The comfortable time and the kind of action that an order starts with."""
    rules = figures(state)
    if kind == "loan":
        return rules.money.loan_time, rules.money.loan_tag
    if kind == "theft":
        return rules.actions.least_time, rules.money.theft_tag
    if kind in AGITATION:
        return rules.movements.comfortable, rules.movements.tag
    if answer := answer_rules(state, kind):
        return rules.movements.comfortable if answer.rolled else rules.actions.least_time, answer.tag
    return rules.actions.comfortable if kind == "action" else rules.actions.least_time, ""


def is_rolled(state: State, plan: Plan) -> bool:
    """Money alone moves a movement with no roll."""
    if answer := answer_rules(state, plan.kind):
        return answer.rolled
    return plan.time > 0 if plan.kind in AGITATION else plan.kind not in ("talk", "travel")


def matching_traits(state: State, person: int, tag: str) -> list[Trait]:
    """C4: those to propose."""
    return [
        trait
        for trait in sheet_of(state, person).traits
        if trait.tag == ANY_TAG or (tag and trait.tag == tag)
    ]


def proposed_traits(state: State, person: int, tag: str) -> tuple[str, ...]:
    """As a plan names them."""
    return tuple(trait.name for trait in matching_traits(state, person, tag))


def trait_lines(traits: Iterable[Trait], bonuses: bool, person: int = 0) -> Iterator[Amount]:
    """C5: without `bonuses`, a good trait shows and is then taken back."""
    for trait in traits:
        name = msg(SECRET_TRAIT, name=trait.name, person=person) if trait.secret else trait.name
        line = Amount(name, trait.modifier, "C4")
        if trait.modifier > 0 and not bonuses:
            line = total(name, [line], "C5").brought_to(0, msg("part.npc_no_bonus"), "C5")
        yield line


def standing_bonus(state: State, person: int, standing: Standing) -> int:
    """C7."""
    rules, value = figures(state).actions, int(getattr(sheet_of(state, person), standing))
    return min((value - rules.standing_from) // rules.standing_step, rules.standing_most)


def borrower(state: State, plan: Plan) -> Purse:
    realm = state.get(Person, plan.person).realm
    return Purse(realm) if plan.for_state else Purse(realm, plan.patron or plan.person)


def by_financier(plan: Plan) -> bool:
    return plan.kind == "loan" and bool(plan.patron)


def comfortable_time(state: State, plan: Plan) -> int:
    """C22: work on a movement has the usual one unless the GM sets another. A loan's is fixed."""
    is_set = plan.kind in ("action", *ANSWERS) or (plan.kind in AGITATION and plan.comfortable)
    return plan.comfortable if is_set else usual_terms(state, plan.kind)[0]


def _own_lines(state: State, plan: Plan) -> Iterator[Amount]:
    rules = figures(state)
    comfortable = comfortable_time(state, plan)
    if plan.kind == "theft":
        boldness = rules.money.theft_base - plan.amount * rules.money.theft_a_fund
        yield Amount(msg("part.theft", amount=plan.amount), boldness, "C18")
    elif not by_financier(plan):
        spent = msg("part.time", time=plan.time, comfortable=comfortable)
        yield Amount(spent, (plan.time - comfortable) * rules.actions.per_time, "C3")
    if plan.kind == "loan":
        debt = contents(state, borrower(state, plan)).debt + plan.amount
        # The debt itself stands a level down, where a copy for the forum does not look.
        yield total(msg("part.debt_after"), [per_debt(debt, rules.money.debt_a_penalty)], "C15")


def roll_of(state: State, plan: Plan) -> Roll:
    """A natural 1 or 20 is nothing special. A player rolls their own loan; the GM rolls the rest."""
    rules, person = figures(state).actions, state.get(Person, plan.person)
    sheet = sheet_of(state, person.id)
    ticked = (trait for trait in sheet.traits if trait.name in plan.traits)
    lines = [
        Amount(msg("part.difficulty"), plan.difficulty, "C3"),
        *trait_lines(ticked, keeps_bonuses(state, person) and not plan.patron, person.id),
        *_own_lines(state, plan),
    ]
    if plan.standing:
        lines.append(Amount(field_name(plan.standing), standing_bonus(state, person.id, plan.standing), "C7"))
    bonus = total(msg("number.bonus"), lines, "C3")
    passing = tuple(face for face in range(1, rules.die + 1) if face + bonus.value >= rules.target)
    target = total(msg("number.dc"), [Amount(msg("part.base"), rules.target)], "C3")
    by_player = plan.kind == "loan" and not person.npc
    roller = (sheet.player or person.name) if by_player else msg("court.gm")
    return Roll(title_of(state, plan), rules.die, passing, bonus, target, roller, by_player=by_player)


def stakes_of(state: State, plan: Plan) -> dict[str, int]:
    """The figures that say what an order stands to do, by name."""
    rules, answer = figures(state), answer_rules(state, plan.kind) or AnswerRules(0)
    return {
        "push": rules.movements.push,
        "a_fund": rules.movements.push_a_fund,
        "start": rules.movements.strength.start,
        "success": answer.success,
        "failure": answer.failure,
        "contentment": answer.contentment,
        "order_time": rules.actions.order_time,
    }
