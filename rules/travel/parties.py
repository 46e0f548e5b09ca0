"""Forming a party, and the GM's word on it."""

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, require_between, tidy_name
from rules.core.systems import plays
from rules.hexmap.grid import require_on_map
from rules.travel.records import MOST_MEMBERS, Member, Party
from rules.travel.ruleset import FASTEST
from rules.travel.sight import look_round


def _tidy(members: tuple[Member, ...]) -> tuple[Member, ...]:
    if len(members) > MOST_MEMBERS:
        raise ImpossibleError("refusal.many_members", most=MOST_MEMBERS)
    return tuple(Member(tidy_name(each.name), require_between(each.speed, 1, FASTEST)) for each in members)


class FormParty(Action, frozen=True):
    """T3."""

    topic = "travel"
    party_name: str
    hex: Hex
    members: tuple[Member, ...] = ()

    def apply(self, draft: Draft) -> None:
        if not plays(draft, "travel"):
            raise ImpossibleError("refusal.no_travel")
        require_on_map(draft, self.hex)
        party = draft.put(
            Party(draft.new_id(Party), tidy_name(self.party_name), self.hex, _tidy(self.members))
        )
        look_round(draft, party.hex)
        draft.log(0, msg("journal.party_formed", name=party.name, hex=party.hex), party.hex)
