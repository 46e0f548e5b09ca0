"""Playing a plan from `resources/demo` with the same actions as any other campaign."""

import tomllib
from collections.abc import Callable
from random import Random
from typing import Any

from app.dice import AppDice
from app.errors import UserError
from app.session import Session
from resources import ROOT
from rules.core.actions import Action, Authority, Refused, first_objection
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.state import Campaign
from rules.hexmap.grid import Grid

Entry = dict[str, Any]


def read_plan(name: str) -> Entry:
    return tomllib.loads((ROOT / "demo" / f"{name}.toml").read_text("utf-8"))


class Story:
    def __init__(
        self,
        session: Session,
        plan: Entry,
        language: str,
        tick: Callable[[], object],
        margin: tuple[int, int] = (0, 0),
    ) -> None:
        self.session, self.plan, self.language, self.margin = session, plan, language, margin
        self._tick = tick
        self._dice = AppDice(Random(plan["seed"]))

    @property
    def state(self) -> Campaign:
        return self.session.campaign

    def do(self, *actions: Action, needed: bool = True) -> None:
        """What house rules object to is done by override. What they make impossible goes, unless needed."""
        for action in actions:
            authority = Authority.OVERRIDE if first_objection(self.state, action) else Authority.RULES
            outcome = self.session.perform(action, self._dice, (), authority)
            if needed and isinstance(outcome, Refused):
                raise UserError("error.story_rules", why=outcome.objections[0].reason)
            self._tick()

    def hex(self, place: list[int]) -> Hex:
        return self.state.get(Grid).hex_at(place[0] + self.margin[0], place[1] + self.margin[1])

    def words(self, entry: Entry, field: str = "name") -> str:
        return str(entry[field][self.language]) if field in entry else ""

    def realm_named(self, entry: Entry) -> int:
        """0 if there is none yet."""
        return next((realm.id for realm in self.state.all(Realm) if realm.name == self.words(entry)), 0)

    def person_named(self, entry: Entry) -> int:
        return next((person.id for person in self.state.all(Person) if person.name == self.words(entry)), 0)
