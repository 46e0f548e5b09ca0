"""The kingdoms from month to month: who has yet to play, their past figures, and new troubles."""

from collections.abc import Iterator

from rules.core.calendar import now
from rules.core.messages import Message, msg
from rules.core.realms import Realm
from rules.core.state import State
from rules.core.systems import plays
from rules.kingdom.events import troubles_of
from rules.kingdom.holdings import size
from rules.kingdom.records import Kingdom, MonthEnd, Orders
from rules.kingdom.ruleset import STATS, figures
from rules.kingdom.sheet import stat_total
from rules.kingdom.turn import step_of


def kingdoms_in_play(state: State) -> list[int]:
    return [kingdom.realm for kingdom in state.all(Kingdom) if plays(state, "kingdom")]


def awaited(state: State) -> list[int]:
    """The realms, played by hand, that have not finished this month."""
    by_hand = (realm for realm in kingdoms_in_play(state) if not state.get(Orders, realm).active)
    return [realm for realm in by_hand if step_of(state, realm) != "done"]


def figures_now(state: State, realm: int) -> MonthEnd:
    kingdom = state.get(Kingdom, realm)
    stats = (stat_total(state, realm, stat).value for stat in STATS)
    return MonthEnd(realm, now(state), kingdom.treasury, kingdom.unrest, size(state, realm), *stats)


def history(state: State, realm: int) -> list[MonthEnd]:
    """The kingdom's figures at the end of each earlier month, and as they stand now."""
    past = [end for end in state.all(MonthEnd) if end.realm == realm and end.month < now(state)]
    return [*past, figures_now(state, realm)]


def new_troubles(before: State, after: State) -> Iterator[Message]:
    """What went wrong for the players' realms between two months, as reasons to pause an advance."""
    level = figures(after).steward.trouble_unrest
    for realm in after.all(Realm):
        if realm.npc or not before.find(Kingdom, realm.id):
            continue
        old, new = before.get(Kingdom, realm.id), after.get(Kingdom, realm.id)
        if size(after, realm.id) < size(before, realm.id):
            yield msg("trouble.hex_lost", name=realm.name)
        if new.unrest >= level and new.unrest > old.unrest:
            yield msg("trouble.unrest", name=realm.name, unrest=new.unrest)
        if new.treasury < 0 <= old.treasury:
            yield msg("trouble.debt", name=realm.name)
        known = {trouble.id for trouble in troubles_of(before, realm.id)}
        for trouble in troubles_of(after, realm.id):
            if trouble.id not in known:
                yield msg("trouble.lasting", name=realm.name, event=trouble.event.name)
