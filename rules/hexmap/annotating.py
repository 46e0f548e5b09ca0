"""Placing, changing and removing markers, labels and rumours."""

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Phrase, msg
from rules.core.refusals import require_between, require_short, tidy_colour, tidy_name, tidy_note
from rules.hexmap.annotations import FARTHEST_NUDGE, LABEL_SIZES, Label, Marker, Rumour
from rules.hexmap.grid import require_on_map

LONGEST_RUMOUR = 200


def title_of(thing: Marker | Label) -> Phrase:
    return thing.text if isinstance(thing, Label) else thing.name or msg(f"marker.{thing.icon}")


def _put(draft: Draft, thing: Marker | Label) -> None:
    require_on_map(draft, thing.hex)
    tidy_colour(thing.colour)
    thing = thing.told_to(tidy_audience(not thing.public, thing.told))
    name, old = title_of(thing), draft.get(type(thing), thing.id) if thing.id else None
    if old is None:
        thing = replace(thing, id=draft.new_id(type(thing)))
        line = msg("journal.placed", name=name, hex=thing.hex)
    elif old.public != thing.public:
        line = msg("journal.shown" if thing.public else "journal.hidden", name=name)
    else:
        line = msg("journal.changed_on_map", name=name, hex=thing.hex)
    draft.put(thing)
    draft.log(0, line, thing.hex, secret=not thing.public)


def _remove(draft: Draft, thing: Marker | Label) -> None:
    draft.delete(thing)
    draft.log(0, msg("journal.removed", name=title_of(thing)), thing.hex, secret=not thing.public)


class PutMarker(Action, frozen=True):
    """Place a marker whose id is 0, or else change or move the one with its id."""

    marker: Marker

    def apply(self, draft: Draft) -> None:
        _put(draft, replace(self.marker, name=tidy_name(self.marker.name, optional=True), generated=False))


class PutLabel(Action, frozen=True):
    """Place a label whose id is 0, or else change or move the one with its id."""

    label: Label

    def apply(self, draft: Draft) -> None:
        label = replace(self.label, generated=False)
        for nudge in (label.east, label.south):
            require_between(nudge, -FARTHEST_NUDGE, FARTHEST_NUDGE)
        require_between(label.size, *LABEL_SIZES)
        require_between(label.angle, -180, 180)
        kept = label.id and draft.get(Label, label.id).text == label.text  # an imported one may be longer
        _put(draft, label if kept else replace(label, text=tidy_name(label.text)))


class RemoveMarker(Action, frozen=True):
    marker: int

    def apply(self, draft: Draft) -> None:
        _remove(draft, draft.get(Marker, self.marker))


class RemoveLabel(Action, frozen=True):
    label: int

    def apply(self, draft: Draft) -> None:
        _remove(draft, draft.get(Label, self.label))


def put_action(thing: Marker | Label) -> Action:
    return PutMarker(thing) if isinstance(thing, Marker) else PutLabel(thing)


def remove_action(thing: Marker | Label) -> Action:
    return RemoveMarker(thing.id) if isinstance(thing, Marker) else RemoveLabel(thing.id)


class SpreadRumour(Action, frozen=True):
    """An empty text ends the hex's rumour."""

    hex: Hex
    text: str

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        text = require_short(" ".join(tidy_note(self.text).split()), LONGEST_RUMOUR)
        draft.keep(Rumour(self.hex, text), text)
        line = (
            msg("journal.rumour", hex=self.hex, text=text)
            if text
            else msg("journal.rumour_ended", hex=self.hex)
        )
        draft.log(0, line, self.hex)
