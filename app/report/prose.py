"""Journal lines' parts as the sentences of a post. All that it returns is in the post's own markup."""

import re
from collections.abc import Callable, Iterable

import msgspec

from app.formats.markup import inert
from rules.core.amounts import Amount
from rules.core.messages import Argument, Message, exactly, msg

_TIME = msg("post.time")


def substance(*parts: object) -> bytes:
    """The same for equal lines, whether they come from the journal or from a record."""
    return msgspec.json.encode(parts, order="sorted")


def sentence(text: str) -> str:
    return text if not text or re.search(r"[.!?…][»\"”)]?$", text) else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class PostWords:
    def __init__(self, say: Callable[[Argument], str]) -> None:
        self._say = say

    def words(self, what: Argument) -> str:
        return inert(self._say(what))

    def line(self, key: str, /, **args: Argument) -> str:
        """A line of the post's catalogue. A string among its arguments is taken to be in markup already."""
        marked = {
            name: each if isinstance(each, int | str) else self.words(each) for name, each in args.items()
        }
        return self._say(msg(f"post.{key}", **marked))

    def within(self, what: Argument) -> str:
        """For the middle of a sentence: the catalogue's words lose their capital, and a name keeps it."""
        text = self.words(what)
        if not isinstance(what, Message) or text[1:2].isupper():
            return text
        is_name = any(text.startswith(self.words(each) or "\n") for each in what.args.values())
        return text if is_name else text[:1].lower() + text[1:]

    def signed(self, what: Argument, by: int) -> str:
        return self.line("signed", what=self.within(what), by=by)

    def terms(self, roll: Amount) -> str:
        """The die and each modifier that adds to it."""
        die, *parts = roll.parts
        labels = (_TIME if getattr(each.label, "key", "") == "part.time" else each.label for each in parts)
        terms = (
            self.line("term", what=self.within(label), by=exactly(part.exact, signed=True))
            for label, part in zip(labels, parts, strict=True)
            if part.exact
        )
        return ", ".join((self.line("die", face=die.value), *terms))

    def listed(self, key: str, items: Iterable[str], joint: str = ", ") -> list[str]:
        """One sentence, or none if there is nothing to list."""
        text = joint.join(dict.fromkeys(items))
        return [sentence(self.line(key, items=text))] if text else []
