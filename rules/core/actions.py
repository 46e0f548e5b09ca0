"""Actions, and the one way to run them."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple, TypeAlias

from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.journal import Entry
from rules.core.messages import Message, msg
from rules.core.questions import Question, Source, UnansweredError
from rules.core.records import Data
from rules.core.refusals import ImpossibleError, Objection
from rules.core.state import Change, State


class Authority(Enum):
    RULES = "rules"
    OVERRIDE = "override"  # the rules' objections are set aside; costs are still paid
    SETUP = "setup"  # no objections, no costs and no monthly limits


class Action(Data, frozen=True):
    """Something that the GM or a realm does. It may raise `ImpossibleError` at any point."""

    ruling: ClassVar[bool] = False  # the GM's word, whatever the authority
    discreet: ClassVar[bool] = False  # the reasons that an override sets aside may give a secret away
    topic: ClassVar[str] = ""  # of its journal lines

    @classmethod
    def name(cls) -> Message:
        return msg(f"action.{re.sub(r'(?<!^)(?=[A-Z])', '_', cls.__name__).lower()}")

    def title(self, state: State) -> Message:
        """What the menu offers to undo."""
        return self.name()

    def actor(self) -> int:
        """The realm in whose journal an override is written."""
        return 0

    def price(self, state: State) -> Amount | None:
        return None

    def objections(self, state: State) -> Iterable[Objection]:
        """Every game rule that forbids this now."""
        return ()

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class RealmAction(Action, frozen=True, tag=True):
    """It is tagged with its class's name, so that a plan can store it."""

    realm: int

    def actor(self) -> int:
        return self.realm


class Refused(NamedTuple):
    objections: tuple[Objection, ...]

    @property
    def overridable(self) -> bool:
        return all(objection.rule for objection in self.objections)


class Asked(NamedTuple):
    """The action needs one more answer; run it again with `answers` and that one."""

    question: Question
    answers: tuple[int, ...]
    entries: tuple[Entry, ...]  # what has happened so far, for the prompt to show


class Done(NamedTuple):
    title: Message
    changes: tuple[Change, ...]
    entries: tuple[Entry, ...]
    answers: tuple[int, ...]


Outcome: TypeAlias = Refused | Asked | Done


def perform(
    state: State,
    action: Action,
    source: Source | None = None,
    answers: Sequence[int] = (),
    authority: Authority = Authority.RULES,
) -> Outcome:
    """Run an action on a draft. The state itself is never touched, so this is also the preview."""
    draft = Draft(state, source, answers)
    try:
        objections = tuple(action.objections(state))
        if objections and authority is Authority.RULES:
            return Refused(objections)
        draft.setup = authority is Authority.SETUP
        if authority is Authority.OVERRIDE:
            draft.ruling = True
            for objection in objections:
                overridden = msg("journal.override", rule=objection.rule, reason=objection.reason)
                draft.log(action.actor(), overridden, secret=action.discreet)
        draft.ruling = action.ruling or draft.setup
        draft.topic = action.topic
        title = action.title(state)
        action.apply(draft)
    except ImpossibleError as error:
        return Refused((error.objection,))
    except UnansweredError as error:
        return Asked(error.question, tuple(draft.answers), tuple(draft.entries))
    return Done(title, draft.changes(), tuple(draft.entries), tuple(draft.answers))


def first_objection(state: State, action: Action, authority: Authority = Authority.RULES) -> Objection | None:
    """A quick "why not", for lighting up many hexes or blocks at once."""
    try:
        for objection in action.objections(state):
            if authority is Authority.RULES:
                return objection
    except ImpossibleError as error:
        return error.objection
    return None


def attempt(draft: Draft, action: Action) -> bool:
    """Perform an action inside another one, if the rules allow it."""
    if first_objection(draft, action):
        return False
    action.apply(draft)
    return True
