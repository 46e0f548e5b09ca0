"""Replaying an abandoned line's moves in the present one, with their recorded dice."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from app.session import Session, if_playable
from app.storage.abandoned import forks_with
from app.storage.forks import PRESENT, Stretch, course
from app.storage.moves import action_of
from app.storage.reading import net_changes, read_head, require_sound
from app.storage.steps import StoredStep, changes_of, move_of, read_steps
from app.storage.timeline import crossing
from rules.core.actions import Refused
from rules.core.questions import Source
from rules.core.state import Campaign, Change
from rules.history.replay import Counterparts, Misfit, OldMove, Redone, misfit, redo


class Replayed(NamedTuple):
    place: int  # among the line's steps
    outcome: Redone | Misfit


class Replay:
    """The steps that the line has and the present has not. How far they are replayed is read from the file,
    so a replay goes on where it stopped, after moves by hand, an undo or a restart.
    """

    def __init__(self, session: Session, line: int) -> None:
        self._session = session
        with session.file.transaction() as connection:
            way, head = course(forks_with(connection, line), line), read_head(connection)
            parting = min(head, way[0].after)
            self.steps = read_steps(connection, [Stretch(PRESENT, parting, way[0].after), *way])
            self._by_hand: list[StoredStep] = []
            self.replayed: dict[int, StoredStep] = {}  # by place: the present line's step that replays it
            self.anew: set[int] = set()  # the places of the moves that the GM has made again by hand
            self.next = 0  # the first place after both
            self._follow(connection, read_steps(connection, [Stretch(PRESENT, parting, head)]))
            back = crossing(connection, session.campaign, head, parting)
            self._start = require_sound(session.campaign.after(back))

    def _follow(self, connection: Connection, own: list[StoredStep]) -> None:
        """A move that is only of the same sort may be a further one. It counts once the very same follows."""
        places, ahead = {step.id: place for place, step in enumerate(self.steps)}, 0
        for step in own:
            move = move_of(connection, step)
            if move and move.replays in places:
                self.replayed[places[move.replays]] = step
                self.next = ahead = places[move.replays] + 1
                continue
            self._by_hand.append(step)
            if ahead < len(self.steps) and self.steps[ahead].title.key == step.title.key:
                old, ahead = move_of(connection, self.steps[ahead]), ahead + 1
                if old is None or (move and (old.action, old.fields) == (move.action, move.fields)):
                    self.anew.update(range(self.next, ahead))
                    self.next = ahead

    def _changes(self, step: StoredStep) -> list[Change]:
        with self._session.file.transaction() as connection:
            return changes_of(connection, step)

    def run(
        self, chosen: Collection[int], spare: Source | None = None, overriding: int | None = None
    ) -> Iterator[Replayed]:
        """Each move is stored before it is told. A misfit is the last; to go on, make a new `Replay`.

        What a move that is left out had made is taken to be what the GM's own move of its sort has made.
        `overriding` is the place of a move whose objections the GM sets aside.
        """
        state, ids, by_hand = self._start, Counterparts(self._start), list(self._by_hand)
        stored = None  # the place of the last move that this run has stored
        for place, step in enumerate(self.steps[: max(chosen, default=-1) + 1]):
            with self._session.file.transaction() as connection:
                changes = changes_of(connection, step)
                before, state = state, state.after(net_changes(state, changes))
            if place in chosen:
                outcome = self._redo(step, before, changes, ids, spare, place == overriding)
                if isinstance(outcome, Misfit):
                    yield Replayed(place, outcome)
                    return
                joined = step.joined and stored == place - 1
                self._session.store(outcome.action, outcome.authority, outcome.done, joined, step.id)
                stored = place if outcome.done.changes else None
                ids.pair(changes, outcome.done.changes)
                yield Replayed(place, outcome)
            elif place in self.replayed:
                ids.pair(changes, self._changes(self.replayed[place]))
            elif twin := next((each for each in by_hand if each.title.key == step.title.key), None):
                by_hand.remove(twin)
                ids.pair(changes, self._changes(twin))

    def _redo(
        self,
        step: StoredStep,
        before: Campaign,
        changes: list[Change],
        ids: Counterparts,
        spare: Source | None,
        overriding: bool,
    ) -> Redone | Misfit:
        present = self._session.campaign
        with self._session.file.transaction() as connection:
            move = move_of(connection, step)
            require_sound(before)
        if move is None or not move.action:
            return misfit("replay.unrecorded" if move else "replay.format_1")
        if (action := action_of(move, changes)) is None:
            return misfit("replay.other_release")
        old = OldMove(action, move.authority, move.answers, before, changes)
        try:
            outcome = redo(old, present, ids, spare, overriding)
        except (ArithmeticError, LookupError, ValueError, TypeError):  # fields that no form would have sent
            return misfit("replay.other_release")
        if isinstance(outcome, Redone) and isinstance(refused := if_playable(present, outcome.done), Refused):
            return Misfit(refused.objections)
        return outcome
