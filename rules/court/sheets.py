"""Reading the court's sheets."""

from collections.abc import Iterator

from rules.core.actions import Action, RealmAction
from rules.core.messages import Message, Phrase, msg
from rules.core.people import Person, active_person
from rules.core.realms import Realm, belongings
from rules.core.state import State
from rules.court.records import Courtier, Crown, Movement, Order, Post
from rules.court.ruleset import STANDINGS, band_of, figures, scale_of

NO_MOOD = msg("mood.none")


class CourtAction(Action, frozen=True):
    topic = "court"
    discreet = True


class StateAction(RealmAction, frozen=True):
    topic = "court"
    discreet = True


def field_name(field: str) -> Message:
    return msg(f"field.{field}")


def sheet_of(state: State, person: int) -> Courtier:
    if sheet := state.find(Courtier, person):
        return sheet
    aristocracy, commons, troops, influence = (scale_of(state, field).start for field in STANDINGS)
    return Courtier(
        state.get(Person, person).id, aristocracy, commons, troops, influence, figures(state).actions.time
    )


def keeps_bonuses(state: State, person: Person) -> bool:
    """C5 and W3: a player's NPC gets no bonus from a trait."""
    own_master = sheet_of(state, person.id).own_master
    return not person.npc or (state.get(Realm, person.realm).npc if own_master is None else own_master)


def king_of(state: State, realm: int) -> Person | None:
    return active_person(state, state.get(Crown, realm).king)


def posts_of(state: State, realm: int) -> list[Post]:
    return belongings(state, realm, Post)


def holder_of(state: State, post: Post) -> Person | None:
    return active_person(state, post.holder)


def posts_held(state: State, person: Person) -> list[Post]:
    return [post for post in posts_of(state, person.realm) if holder_of(state, post) == person]


def titles_of(state: State, person: Person) -> list[Phrase]:
    reigns = state.find(Crown, person.realm) and king_of(state, person.realm) == person
    return [*([msg("court.king")] if reigns else []), *(post.name for post in posts_held(state, person))]


def movements_of(state: State, realm: int) -> list[Movement]:
    return belongings(state, realm, Movement)


def open_orders(state: State, realm: int) -> list[Order]:
    """Those of a character who has left play do not count, whichever system took them."""
    return [
        order
        for order in state.all(Order)
        if order.realm == realm
        and order.result is None
        and all(active_person(state, each) for each in (order.plan.person, order.plan.patron) if each)
    ]


def orders_of(state: State, person: Person) -> list[Order]:
    """The open orders that a person is to carry out, or has given to an NPC."""
    return [
        order
        for order in open_orders(state, person.realm)
        if person.id in (order.plan.person, order.plan.patron)
    ]


def warnings(state: State, sheet: Crown | Courtier) -> Iterator[Phrase]:
    """C6, C9, C11 and C19: what the sheet's thresholds warn of."""
    for field in sheet.__struct_fields__:
        scale = figures(state).scales.get(field)
        if scale and (band := band_of(scale.bands, getattr(sheet, field))) and band.warning:
            yield band.warning
    if sheet.funds < 0:
        yield msg("court.overdrawn")


def mood(state: State, crown: Crown) -> Message:
    """C10: contentment and the desire for change, read together. While either is middling, `NO_MOOD`."""
    rules, values = figures(state).state, (crown.contentment, crown.change)
    if any(rules.high - rules.middling <= value < rules.high for value in values):
        return NO_MOOD
    content, eager = ("high" if value >= rules.high else "low" for value in values)
    return msg(f"mood.{content}_{eager}")
