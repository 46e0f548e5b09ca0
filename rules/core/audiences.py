"""What can be kept secret, and from whom."""

from collections.abc import Iterable
from typing import Annotated, Any, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from rules.core.journal import Secrecy
from rules.core.messages import Phrase
from rules.core.realms import Belonging
from rules.core.records import Count, Numbered, Positive
from rules.core.refusals import require_between

MOST_TOLD = 5000
EVERYONE = Secrecy()
GM_ALONE = Secrecy(secret=True)
# The characters whose players know of it while it is secret.
Told: TypeAlias = Annotated[tuple[Positive, ...], Meta(max_length=MOST_TOLD)]


def tidy_audience(secret: bool, told: Iterable[int]) -> Secrecy:
    people = sorted({require_between(person, 1) for person in told}) if secret else []
    require_between(len(people), 0, MOST_TOLD)
    return Secrecy(secret, tuple(people))


class Concealable:
    """A value with an audience of its own. By default that is in its fields `secret` and `told`."""

    __slots__ = ()

    @property
    def audience(self: Any) -> Secrecy:
        return Secrecy(self.secret, self.told)

    @property
    def insiders(self) -> tuple[int, ...] | None:
        """Those who know of it whatever the GM says, if it is of a kind that has such."""
        return None

    def told_to(self, audience: Secrecy) -> Self:
        return self._with(secret=audience.secret, told=audience.people)

    def _with(self, **fields: object) -> Self:
        struct: Any = self
        changed: Self = replace(struct, **fields)
        return changed


class Showable(Concealable):
    """The same for one whose fields are `public` and `told`."""

    __slots__ = ()

    @property
    def audience(self: Any) -> Secrecy:
        return Secrecy(not self.public, self.told)

    def told_to(self, audience: Secrecy) -> Self:
        return self._with(public=not audience.secret, told=audience.people)


class Occurrence(Concealable, Belonging, frozen=True):
    """A consequence of a deed, or a secret payment or change. Its lines have its audience, as that is now."""

    kind = "occurrence"
    title: Phrase
    secret: bool = False
    told: Told = ()
    order: Count = 0  # the deed
    words: str = ""  # among the deed's `words`


class Alias(Numbered, frozen=True):
    """A name that a character gave up while secret. Old lines still have it."""

    kind = "alias"
    name: Phrase
    of_person: int
