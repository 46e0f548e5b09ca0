"""Declaring wars and making peace."""

from collections.abc import Iterable

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import Listing, Message, listing, msg
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, tidy_name
from rules.core.state import State
from rules.court.records import Crown
from rules.war.records import MOST_ALLIES, Arm, Clash, War


class WarAction(Action, frozen=True):
    topic = "war"


def names_of(state: State, realms: Iterable[int]) -> Listing:
    return listing(state.get(Realm, realm).name for realm in realms)


def clashes_of(state: State, war: int) -> list[Clash]:
    return [clash for clash in state.all(Clash) if clash.war == war]


def _drop_plans(draft: Draft, war: int) -> None:
    for clash in clashes_of(draft, war):
        if clash.stage == "plan":
            draft.delete(clash)
        elif clash.stage != "done":
            raise ImpossibleError("refusal.clash_under_way")


class DeclareWar(WarAction, frozen=True):
    """A new war, or new terms and sides for the one numbered `war`."""

    war_name: str
    sides: tuple[tuple[int, ...], tuple[int, ...]]
    arm: Arm = "army"
    theatre: str | None = None  # a colonial theatre's name
    war: int = 0

    def title(self, state: State) -> Message:
        return msg("war.edit") if self.war else self.name()

    def apply(self, draft: Draft) -> None:
        first, second = (tuple(dict.fromkeys(side)) for side in self.sides)
        for realm in (*first, *second):
            draft.get(Crown, realm)
            if realm in first and realm in second:
                raise ImpossibleError("refusal.both_sides", name=draft.get(Realm, realm).name)
        if not (first and second):
            raise ImpossibleError("refusal.empty_side")
        require_between(max(len(first), len(second)), 1, MOST_ALLIES)
        theatre = "" if self.theatre is None else tidy_name(self.theatre)
        old = draft.get(War, self.war) if self.war else None
        number, name = self.war or draft.new_id(War), tidy_name(self.war_name)
        war = War(number, name, (first, second), self.arm, theatre, not old or old.open)
        if old and (old.sides, old.arm, old.theatre) != (war.sides, war.arm, war.theatre):
            _drop_plans(draft, war.id)
        draft.put(war)
        line = msg("journal.war", name=war.name, first=names_of(draft, first), second=names_of(draft, second))
        draft.log(first[0], line, tone="bad")


class MakePeace(WarAction, frozen=True):
    war: int

    def apply(self, draft: Draft) -> None:
        _drop_plans(draft, self.war)
        war = draft.update(War, self.war, open=False)
        draft.log(war.sides[0][0], msg("journal.peace", name=war.name), tone="good")
