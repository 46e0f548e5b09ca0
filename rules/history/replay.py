"""Doing a move of one line of play again in another, whose past is not quite the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.core.actions import Action, Asked, Authority, Done, Refused, perform
from rules.core.calendar import now
from rules.core.journal import message_parts
from rules.core.messages import Message, Text, msg
from rules.core.questions import Choice, Question, Roll, Source
from rules.core.records import Counters, Numbered, Record
from rules.core.refusals import ImpossibleError, Objection
from rules.core.state import Campaign, Change, State
from rules.history.references import kind_referred_to, renumbered
from rules.house.rule_set import RuleSet, rule_set_of


class OldMove(NamedTuple):
    action: Action
    authority: Authority
    answers: tuple[int, ...]
    before: Campaign  # as it stood in the old line
    changes: Sequence[Change]


class Misfit(NamedTuple):
    """Why a move cannot be done again, and what the GM's leave would get it past."""

    reasons: tuple[Objection, ...]
    overridable: bool = False
    lacks_die: bool = False


class Redone(NamedTuple):
    action: Action
    authority: Authority
    done: Done
    new_dice: int


def misfit(key: str, /, **args: Any) -> Misfit:
    return Misfit((Objection(msg(key, **args)),))


def _made(changes: Iterable[Change]) -> dict[str, list[Numbered]]:
    made: dict[str, list[Numbered]] = defaultdict(list)
    for change in changes:
        if change.before is None and isinstance(change.after, Numbered):
            made[change.kind.kind].append(change.after)
    return made


class Counterparts:
    """Which record of the new line stands for each of the old. Those from before they parted are the same."""

    def __init__(self, parting: State) -> None:
        self._shared = (parting.find(Counters) or Counters()).last
        self._ids: dict[tuple[str, int], int] = {}

    def find(self, kind: str, old: int) -> int | None:
        return old if old <= self._shared.get(kind, 0) else self._ids.get((kind, old))

    def require(self, kind: str, old: int) -> int:
        if (new := self.find(kind, old)) is None:
            raise ImpossibleError("replay.never_made")
        return new

    def pair(self, old: Iterable[Change], new: Iterable[Change]) -> None:
        """What two doings of one move have made: equal records first, then the rest if they are as many."""
        made = _made(new)
        for kind, records in _made(old).items():
            free, unmatched = made[kind], []
            for record in records:
                moved = renumbered(record, lambda kind, old: self.find(kind, old) or 0)
                if twin := next((each for each in free if each == replace(moved, id=each.id)), None):
                    self._ids[kind, record.id] = twin.id
                    free.remove(twin)
                else:
                    unmatched.append(record)
            if len(unmatched) == len(free):
                self._ids.update(((kind, a.id), b.id) for a, b in zip(unmatched, free, strict=True))


def _merged(base: Any, theirs: Any, mine: Any) -> Any:
    """`mine`, with whatever `theirs` changed of `base`."""
    if theirs == base:
        return mine
    if isinstance(theirs, Struct) and type(base) is type(theirs) is type(mine):
        return replace(theirs, **_merged(asdict(base), asdict(theirs), asdict(mine)))
    if all(isinstance(each, Mapping) for each in (base, theirs, mine)):
        return {k: _merged(base[k], v, mine[k]) if k in base and k in mine else v for k, v in theirs.items()}
    if all(type(each) is tuple and len(each) == len(theirs) for each in (base, theirs, mine)) and all(
        getattr(a, "id", 0) == getattr(b, "id", 1) == getattr(c, "id", 2)
        for a, b, c in zip(base, theirs, mine, strict=True)
    ):
        return tuple(map(_merged, base, theirs, mine))  # a table with the same rows
    return theirs


def _keeping(action: Action, before: Record, after: Record, mine: Record) -> Action:
    """Where the action only repeats a value that the record had, it takes the one that it has now."""
    base, result, present = (asdict(each) for each in (before, after, mine))

    def kept(field: str, value: Any) -> Any:
        repeats = field in result and value == result[field] and not kind_referred_to(after, field)
        return _merged(base[field], value, present[field]) if repeats and field != "hex" else value

    fields = {}
    for name, value in asdict(action).items():
        if value == after:
            fields[name] = _merged(before, value, mine)
        elif isinstance(value, Mapping) and name not in result:
            fields[name] = {key: kept(key, item) for key, item in value.items()}
        else:
            fields[name] = kept("name" if name.endswith("_name") else name, value)
    return replace(action, **fields)


def _adapted(move: OldMove, state: State, ids: Counterparts) -> Action:
    """A form sends all its fields. Those that it did not change must not take a mended value back."""
    given = (move.before.find(Counters) or Counters()).last  # a higher id stood for nothing even then
    action = renumbered(
        move.action, lambda kind, old: old if old > given.get(kind, 0) else ids.require(kind, old)
    )
    for name, value in asdict(action).items():
        if isinstance(value, RuleSet):
            action = replace(action, **{name: _merged(rule_set_of(move.before), value, rule_set_of(state))})
    for change in move.changes:
        if change.before and change.after:
            before, after = (
                renumbered(each, lambda kind, old: ids.find(kind, old) or 0)
                for each in (change.before, change.after)
            )
            if (mine := state.find(change.kind, before.key)) and mine != before:
                action = _keeping(action, before, after, mine)
    return action


class _Listener:
    """Gives a move its answers in their order, and notes what each was for."""

    def __init__(self, answers: Iterable[int]) -> None:
        self._answers = iter(answers)
        self.heard: list[tuple[Question, int]] = []

    def answer(self, question: Question) -> int | None:
        if (answer := next(self._answers, None)) is not None:
            self.heard.append((question, answer))
        return answer


# From the closest likeness of two rolls to the loosest.
_LIKENESSES: tuple[Callable[[Roll], object], ...] = (
    lambda roll: roll,
    lambda roll: (roll.purpose, roll.sides, roll.roller),
    lambda roll: (roll.purpose, roll.sides),
    lambda roll: (_untitled(roll.purpose), roll.sides),
)


def _untitled(phrase: Any) -> Any:
    """Without the names and numbers in it, which the GM may have mended."""
    if isinstance(phrase, Message):
        inner = (each for _, each in sorted(phrase.args.items()) if isinstance(each, Message))
        return phrase.key, list(map(_untitled, inner))
    return phrase


def _is_the_same(one: Choice, other: Choice) -> bool:
    """A decision is the GM's word on that very matter, so only numbers and typed names may differ."""
    first, second = (
        [
            getattr(each, "key", each)
            for each in message_parts(choice.prompt)
            if isinstance(each, Message | Text)
        ]
        for choice in (one, other)
    )
    return first == second


class _OldDice:
    """Each face goes to the roll that it was thrown for, wherever that now comes, and is used once."""

    def __init__(self, heard: list[tuple[Question, int]], spare: Source | None) -> None:
        self._left, self._spare = heard, spare
        self.new = 0

    def answer(self, question: Question) -> int | None:
        if isinstance(question, Choice):
            return self._chosen(question)
        for likeness in _LIKENESSES:
            wanted = likeness(question)
            for place, (old, _) in enumerate(self._left):
                if isinstance(old, Roll) and likeness(old) == wanted:
                    return self._left.pop(place)[1]
        self.new += 1
        return self._spare.answer(question) if self._spare else None

    def _chosen(self, choice: Choice) -> int | None:
        for place, (old, answer) in enumerate(self._left):
            if isinstance(old, Choice) and _is_the_same(old, choice):
                del self._left[place]
                then, offered = (each.places or each.options for each in (old, choice))
                return next((n for n, option in enumerate(offered, 1) if option == then[answer - 1]), None)
        return None


def redo(
    move: OldMove, state: Campaign, ids: Counterparts, spare: Source | None = None, overriding: bool = False
) -> Redone | Misfit:
    """The state is not touched. `spare` rolls the dice that the old line never did."""
    listener = _Listener(move.answers)
    first = perform(move.before, move.action, listener, (), move.authority)
    if not isinstance(first, Done) or move.before.after(first.changes) != move.before.after(move.changes):
        return misfit("replay.other_release")
    try:
        action = _adapted(move, state, ids)
    except ImpossibleError as error:
        return Misfit((error.objection,))
    dice = _OldDice(listener.heard, spare)
    authority = Authority.OVERRIDE if overriding and move.authority is Authority.RULES else move.authority
    outcome = perform(state, action, dice, (), authority)
    if isinstance(outcome, Refused):
        return Misfit(outcome.objections, overridable=outcome.overridable)
    if not action.ruling and (title := action.title(state)).key != first.title.key:
        return misfit("replay.other_step", what=title)
    if isinstance(outcome, Asked):
        if isinstance(question := outcome.question, Choice):
            return misfit("replay.new_choice", what=question.prompt)
        return misfit("replay.new_die", what=question.purpose, sides=question.sides)._replace(lacks_die=True)
    old_end, end = now(move.before.after(move.changes)), now(state.after(outcome.changes))
    if end != old_end and end - now(state) != old_end - now(move.before):
        return misfit("replay.other_date")
    return Redone(action, authority, outcome, dice.new)
