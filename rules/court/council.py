"""C13 and C14: the council and the offices."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias, get_args

from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.messages import Phrase, listing, msg
from rules.core.people import Person, require_subject, tidy_phrase
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_note
from rules.core.state import State
from rules.court.records import Crown, Motion, Post, Shift, Verdict, Vote
from rules.court.ruleset import figures
from rules.court.sheets import CourtAction, StateAction, holder_of, king_of, posts_of
from rules.court.shifts import apply_shifts

Will: TypeAlias = Literal["assent", "overrule", "veto"]
WILLS: tuple[Will, ...] = get_args(Will)


def council_of(state: State, realm: int) -> list[Person]:
    """One vote a member, however many seats they hold. The king does not vote."""
    holders = (holder_of(state, post) for post in posts_of(state, realm) if post.council)
    return list(
        {person.id: person for person in holders if person and person != king_of(state, realm)}.values()
    )


def _costs(state: State, realm: int, prestige: int, contentment: int, aristocracy: int) -> tuple[Shift, ...]:
    king = king_of(state, realm)
    shifts = [Shift("state", realm, "prestige", prestige), Shift("state", realm, "contentment", contentment)]
    shifts += [Shift("person", king.id, "aristocracy", aristocracy)] if king else []
    return tuple(shift for shift in shifts if shift.by)


class DecideMotion(StateAction, frozen=True):
    """C13. `costs` are the proposed ones as the GM has edited them; None takes them as they are."""

    text: str
    weight: int
    votes: Mapping[int, Vote]  # by person; a member left out abstains
    will: Will = "assent"
    costs: tuple[Shift, ...] | None = None

    def verdict(self, state: State) -> Verdict:
        members = council_of(state, self.realm)
        majority = 2 * sum(self.votes.get(member.id) == "aye" for member in members) > len(members)
        if self.will == "veto":
            return "vetoed" if majority else "lost"
        return "carried" if majority else "overruled" if self.will == "overrule" else "lost"

    def proposed_costs(self, state: State) -> tuple[Shift, ...]:
        rules, weight = figures(state).council, self.weight if self.verdict(state) == "overruled" else 0
        return _costs(
            state, self.realm, 0, weight * rules.overrule_contentment, weight * rules.overrule_aristocracy
        )

    def objections(self, state: State) -> Iterator[Objection]:
        if king_of(state, self.realm) is None:
            yield against("C13", "refusal.no_king")

    def apply(self, draft: Draft) -> None:
        text, verdict = tidy_note(self.text), self.verdict(draft)
        if not text:
            raise ImpossibleError("refusal.no_deed")
        require_between(self.weight, 1, figures(draft).council.heaviest)
        votes = tuple(
            (member.name, self.votes.get(member.id, "abstain")) for member in council_of(draft, self.realm)
        )
        motion = draft.put(
            Motion(draft.new_id(Motion), self.realm, this_year(draft), text, self.weight, votes, verdict)
        )
        draft.log(
            self.realm,
            msg("journal.motion", text=text, tally=tally(motion), verdict=msg(f"motion.{verdict}")),
        )
        costs = self.proposed_costs(draft) if self.costs is None else self.costs
        apply_shifts(draft, costs, msg("court.overruling" if verdict == "overruled" else "court.consequence"))


def tally(motion: Motion) -> Phrase:
    sides = ((vote, [name for name, cast in motion.votes if cast == vote]) for vote in get_args(Vote))
    return listing(msg(f"tally.{vote}", n=len(names), names=listing(names)) for vote, names in sides if names)


class WritePost(StateAction, frozen=True):
    """Add an office, or change the one numbered `post`."""

    post_name: Phrase
    major: bool = True
    council: bool = False
    post: int = 0

    def apply(self, draft: Draft) -> None:
        name = tidy_phrase(self.post_name)
        if self.post:
            post = draft.update(Post, self.post, name=name, major=self.major, council=self.council)
        else:
            post = draft.put(
                Post(draft.new_id(Post), draft.get(Crown, self.realm).realm, name, self.major, self.council)
            )
        draft.log(post.realm, msg("journal.post", name=name))


class Reshuffle(CourtAction, frozen=True):
    """C14: give an office to someone, or with person 0 just take it away; `abolish` ends the office too."""

    post: int
    person: int
    costs: tuple[Shift, ...] | None = None
    abolish: bool = False

    def dismissed(self, state: State) -> Person | None:
        holder = holder_of(state, state.get(Post, self.post))
        return holder if holder and (holder.id != self.person or self.abolish) else None

    def proposed_costs(self, state: State) -> tuple[Shift, ...]:
        rules, realm = figures(state).council, state.get(Post, self.post).realm
        if not self.dismissed(state) or state.get(Crown, realm).dismissals < rules.free_dismissals:
            return ()
        return _costs(
            state, realm, rules.dismissal_prestige, rules.dismissal_contentment, rules.dismissal_aristocracy
        )

    def apply(self, draft: Draft) -> None:
        post, dismissed = draft.get(Post, self.post), self.dismissed(draft)
        costs = self.proposed_costs(draft) if self.costs is None else self.costs
        if dismissed:
            draft.log(post.realm, msg("journal.vacated", office=post.name, name=dismissed.name))
            if not draft.setup:
                draft.update(Crown, post.realm, dismissals=draft.get(Crown, post.realm).dismissals + 1)
                apply_shifts(draft, costs, msg("court.reshuffles"))
        if self.abolish:
            draft.remove(post, post.realm, post.name)
        elif self.person and self.person != post.holder:
            name = require_subject(draft, post.realm, self.person).name
            draft.update(Post, post.id, holder=self.person)
            draft.log(post.realm, msg("journal.appointed", office=post.name, name=name))
        elif dismissed:
            draft.update(Post, post.id, holder=0)
