"""An open campaign, and the one door through which it changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from app.default_rules import with_later_rules
from app.errors import UserError
from app.storage.abandoned import switch
from app.storage.campaign_file import CampaignFile
from app.storage.forks import Stretch
from app.storage.moves import pack_move
from app.storage.timeline import move_head
from app.storage.writing import storable_after
from rules.campaign.kinds import RULE_KINDS
from rules.campaign.month import AdvanceMonth
from rules.core.actions import Action, Authority, Done, Outcome, Refused, perform
from rules.core.calendar import now
from rules.core.messages import Message
from rules.core.questions import Source
from rules.core.refusals import Objection
from rules.core.state import Campaign, Change
from rules.house.checks import rule_problems


def if_playable(campaign: Campaign, outcome: Outcome) -> Outcome:
    """A refusal in place of a change to the rules with which the campaign would not open again."""
    changes = outcome.changes if isinstance(outcome, Done) else ()
    if any(change.kind in RULE_KINDS for change in changes) and (
        found := rule_problems(campaign.after(changes))
    ):
        return Refused((Objection(found[0].what),))
    return outcome


class Session:
    """The campaign in memory is swapped only after the file has the change."""

    def __init__(self, file: CampaignFile, campaign: Campaign) -> None:
        self.file = file
        self.campaign = campaign
        self.left: Stretch | None = None  # the steps that were last set aside as an abandoned line

    @classmethod
    def open(cls, path: Path, writable: bool = True) -> Self:
        file = CampaignFile(path, writable)
        try:
            return cls(file, file.load())
        except BaseException:
            file.close()
            raise

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> Self:
        campaign = with_later_rules(campaign)
        return cls(CampaignFile.create(path, campaign), campaign)

    def close(self) -> None:
        self.file.close()

    def perform(
        self,
        action: Action,
        source: Source | None = None,
        answers: Sequence[int] = (),
        authority: Authority = Authority.RULES,
        joined: bool = False,
    ) -> Outcome:
        """An action that changes nothing leaves no trace. `joined` adds it to the last undo step."""
        outcome = if_playable(self.campaign, perform(self.campaign, action, source, answers, authority))
        if isinstance(outcome, Done):
            self.store(action, authority, outcome, joined)
        return outcome

    def store(self, action: Action, authority: Authority, done: Done, joined: bool, replays: int = 0) -> None:
        """Write what an action has done to the present campaign, unless the file would not open with it."""
        if done.changes:
            after, written = storable_after(self.campaign, done)
            self.file.require_unchanged(self.campaign)
            move = pack_move(action, authority, done, replays)
            self.left = self.file.append(done, written, now(self.campaign), joined, move) or self.left
            self.campaign = after

    def play(
        self,
        action: Action,
        source: Source | None = None,
        authority: Authority = Authority.RULES,
        joined: bool = False,
    ) -> Done:
        """Perform an action where there is no GM to ask: a refusal is an error."""
        outcome = self.perform(action, source, (), authority, joined)
        if isinstance(outcome, Refused):
            raise UserError("journal.plain", what=outcome.objections[0].reason)
        assert isinstance(outcome, Done), outcome
        return outcome

    def advance(self, months: int, source: Source) -> Iterator[Done]:
        """Play by standing orders. Each month is stored as it ends; together they are one undo step."""
        for month in range(months):
            yield self.play(AdvanceMonth(), source, joined=month > 0)

    def travel(self, back: bool) -> tuple[Message, list[Change]] | None:
        """Undo (`back`) or redo: the step's title and its changes, or None if there is no such step."""
        self.file.require_unchanged(self.campaign)
        crossed = self.file.travel(self.campaign, back)
        if crossed:
            self.campaign = self.campaign.after(crossed[1])
        return crossed

    def travel_to(self, step: int) -> list[Change]:
        """Undo or redo, in one transaction, until this step is the last one done."""
        self.file.require_unchanged(self.campaign)
        with self.file.transaction() as connection:
            net = move_head(connection, self.campaign, step)
        self.campaign = self.campaign.after(net)
        return net

    def switch(self, line: int, step: int | None = None) -> list[Change]:
        """Go to an abandoned line's end, or to a step of it. The present line is kept in its turn."""
        self.file.require_unchanged(self.campaign)
        net, self.left = switch(self.file, self.campaign, line, step)
        self.campaign = self.campaign.after(net)
        return net
