"""What is wrong with a rule set, where, and what would mend it."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from rules.core.messages import Message, listing, msg
from rules.house.rule_set import Place

MOST_PROBLEMS = 200  # past these, a check gives up
_MOST_LISTED = 12
_MOST_COMPARED = 6
_LONGEST_WORD = 40


class Problem(NamedTuple):
    place: Place
    what: Message
    mend: Message
    grave: bool = True  # otherwise it is only a caution: play goes on, though perhaps not as was meant


def grave(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.grave]


def excerpt(value: object) -> str:
    """As much of a stranger's text as a message should hold."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return text if len(text) <= 60 else f"{text[:60]}…"


@lru_cache(maxsize=2000)
def _pairs(word: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(f" {word} "))


def likeliest(word: str, meanings: Mapping[str, str]) -> Message:
    """A guess at a mistyped word. `meanings` leads from each way of writing a word to the word itself."""
    spellings = {spelling[:_LONGEST_WORD].casefold(): meant for spelling, meant in meanings.items()}
    typed = word[:_LONGEST_WORD].casefold()
    # The close comparison is slow, so only the spellings that share most pairs of letters get it.
    nearest = nsmallest(_MOST_COMPARED, spellings, lambda each: len(_pairs(each) ^ _pairs(typed)))
    if close := get_close_matches(typed, nearest, 1):
        return msg("mend.did_you_mean", word=spellings[close[0]])
    words = list(dict.fromkeys(meanings.values()))
    if 0 < len(words) <= _MOST_LISTED:
        return msg("mend.one_of", words=listing(words))
    return msg("mend.remove")
