"""What an order is called in lists and in the journal."""

from textwrap import shorten

from rules.core.messages import Message, Phrase, msg
from rules.core.people import Person
from rules.core.state import State
from rules.court.records import Movement, Order, Plan

LONGEST_HEADLINE = 300  # characters of an order's text
_WHO = {"order.by": ("name",), "order.for_patron": ("name", "patron"), "order.talk": ("partner",)}


def headline(text: str) -> str:
    """One line. A long text ends in an ellipsis here, and stays whole in its plan."""
    line = " ".join(text.split())
    if len(line) <= LONGEST_HEADLINE:
        return line
    short = shorten(line[: LONGEST_HEADLINE + 1], LONGEST_HEADLINE, placeholder="…")
    return short if len(short) > LONGEST_HEADLINE // 2 else f"{line[: LONGEST_HEADLINE - 1]}…"


def title_of(state: State, plan: Plan) -> Phrase:
    """Such as "Anna: a loan of 6 for the state"."""
    movement, partner = state.find(Movement, plan.movement), state.find(Person, plan.partner)
    key = "own_loan" if plan.kind == "loan" and not plan.for_state else plan.kind
    deed: Phrase = msg(
        "order.some_talk" if plan.kind == "talk" and not partner else f"order.{key}",
        amount=plan.amount,
        name=plan.name if plan.kind == "found" else movement.name if movement else "",
        partner=partner.name if partner else "",
    )
    if plan.text and plan.kind != "found":
        text = headline(plan.text)
        deed = text if plan.kind == "action" else msg("order.with_text", deed=deed, text=text)
    name, patron = state.get(Person, plan.person).name, state.find(Person, plan.patron)
    if patron:
        return msg("order.for_patron", name=name, patron=patron.name, deed=deed)
    return msg("order.by", name=name, deed=deed)


def title_now(state: State, order: Order) -> Phrase:
    """Its title with its people's names as they are today. A movement may be gone, so the rest stays."""
    ids = {"name": order.plan.person, "patron": order.plan.patron, "partner": order.plan.partner}

    def renamed(words: Phrase) -> Phrase:
        if not isinstance(words, Message):
            return words
        args = dict(words.args)
        args |= {who: each.name for who in _WHO.get(words.key, ()) if (each := state.find(Person, ids[who]))}
        if isinstance(deed := args.get("deed"), Message):
            args["deed"] = renamed(deed)
        return Message(words.key, args)

    return renamed(order.title)
