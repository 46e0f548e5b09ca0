"""What the GM has made of a year's post or of a private message: an edit, and whether it is sent."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.people import Person
from rules.core.records import Count, Numbered, Positive
from rules.core.refusals import require_between, require_short, tidy_note
from rules.core.state import State

LONGEST_POST = 1_000_000  # characters
MOST_PARAGRAPHS = 20_000  # blank lines count
LARGEST_DIGEST = 2**32 - 1


class Posting(Numbered, frozen=True):
    """It is the GM's alone, and reaches its reader only by being copied."""

    kind = "posting"
    year: Positive
    characters: tuple[Positive, ...] = ()  # of the player whom it is for; none for the public post
    lines: Annotated[tuple[str, ...], Meta(max_length=MOST_PARAGRAPHS)] = ()  # none if it is not edited
    # A digest of each paragraph that the app had written, by which later news is merged into the edit.
    origin: Annotated[tuple[Count, ...], Meta(max_length=MOST_PARAGRAPHS)] = ()
    language: Literal["en", "ru"] = "en"
    sent: bool = False


def posting_of(state: State, year: int, characters: frozenset[int]) -> Posting | None:
    """A player who has since taken another character keeps theirs."""
    own = (
        each
        for each in reversed(state.all(Posting))
        if each.year == year and characters.issuperset(each.characters)
    )
    return next((each for each in own if bool(each.characters) == bool(characters)), None)


class PostingAction(Action, frozen=True):
    year: int
    people: tuple[int, ...]  # the characters of the player; none for the public post

    def change(self, draft: Draft, **fields: object) -> None:
        characters = tuple(sorted({draft.get(Person, person).id for person in self.people}))
        old = posting_of(draft, require_between(self.year, 1, this_year(draft)), frozenset(characters))
        new = replace(old or Posting(0, self.year), characters=characters, **fields)
        if old or new.lines or new.sent:
            draft.keep(replace(new, id=new.id or draft.new_id(Posting)), new.lines or new.sent)


class EditPosting(PostingAction, frozen=True):
    """With no text, the app's own stands again."""

    text: str
    origin: tuple[int, ...] = ()
    language: str = "en"

    def apply(self, draft: Draft) -> None:
        lines = require_short(self.text, LONGEST_POST).strip().splitlines()
        require_between(max(len(lines), len(self.origin)), 0, MOST_PARAGRAPHS)
        origin = tuple(require_between(each, 0, LARGEST_DIGEST) for each in self.origin)
        self.change(
            draft,
            lines=tuple(map(tidy_note, lines)),
            origin=origin if lines else (),
            language="ru" if self.language == "ru" else "en",
        )


class MarkSent(PostingAction, frozen=True):
    sent: bool = True

    def apply(self, draft: Draft) -> None:
        self.change(draft, sent=self.sent)
