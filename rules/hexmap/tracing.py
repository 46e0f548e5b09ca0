"""A picture laid over the map for the GM to trace. It is large, so its alignment is a record of its own."""

from typing import Annotated

from msgspec import Meta

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.records import Data, Record
from rules.core.refusals import LARGEST_NUMBER, ImpossibleError, require_between

LONGEST_SIDE = 4096  # pixels
LARGEST_TRACING = 8 << 20  # bytes
OPACITIES = (5, 100)  # percent
Pixel = Annotated[int, Meta(ge=0, le=LONGEST_SIDE)]


class TracingPicture(Record, frozen=True):
    kind = "tracing_picture"
    image: Annotated[bytes, Meta(max_length=LARGEST_TRACING)]


class Pin(Data, frozen=True):
    """A point of the picture that lies at the centre of a hex."""

    x: Pixel
    y: Pixel
    hex: Hex


class Tracing(Record, frozen=True):
    kind = "tracing"
    pins: tuple[Pin, Pin]
    turned: bool = False  # the picture is turned to meet its pins, and not stretched
    opacity: Annotated[int, Meta(ge=OPACITIES[0], le=OPACITIES[1])] = 50

    @property
    def is_fixed(self) -> bool:
        """Whether the pins settle where the picture lies."""
        one, other = self.pins
        in_reach = all(abs(number) <= LARGEST_NUMBER for number in (*one.hex, *other.hex))
        return in_reach and one.hex != other.hex and (one.x, one.y) != (other.x, other.y)


class TracePicture(Action, frozen=True):
    """Align the picture. With an image, that takes the place of the one in the campaign."""

    tracing: Tracing
    image: bytes = b""

    def apply(self, draft: Draft) -> None:
        require_between(self.tracing.opacity, *OPACITIES)
        for pin in self.tracing.pins:
            require_between(pin.x, 0, LONGEST_SIDE)
            require_between(pin.y, 0, LONGEST_SIDE)
        if not self.tracing.is_fixed:
            raise ImpossibleError("refusal.same_pins")
        if len(self.image) > LARGEST_TRACING:
            raise ImpossibleError("refusal.bad_picture")
        draft.put(TracingPicture(self.image) if self.image else draft.get(TracingPicture))
        draft.put(self.tracing)


class RemoveTracing(Action, frozen=True):
    def apply(self, draft: Draft) -> None:
        for kind in (Tracing, TracingPicture):
            if record := draft.find(kind):
                draft.delete(record)
        draft.log(0, msg("journal.tracing_removed"))
