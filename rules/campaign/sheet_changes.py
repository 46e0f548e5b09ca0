"""What every sheet shows, compared between two versions of a campaign."""

from typing import NamedTuple

from rules.campaign.systems import GAME_SYSTEMS
from rules.core.declaration import Sheet
from rules.core.messages import Argument, Phrase
from rules.core.state import State
from rules.core.systems import SYSTEMS


class Shifted(NamedTuple):
    label: Argument
    before: Argument
    after: Argument


class SheetChange(NamedTuple):
    system: str
    name: Phrase
    lines: list[Shifted]


def _sheets(state: State) -> list[Sheet]:
    sheets = (sheet for system in GAME_SYSTEMS if system.is_on(state) for sheet in system.sheets(state))
    return sorted(sheets, key=lambda sheet: SYSTEMS.index(sheet[0]))


def sheet_changes(before: State, after: State) -> list[SheetChange]:
    """For two campaigns that differ by one change of rules. Sheets that read the same are left out."""
    found = []
    for (system, name, old), (_, _, new) in zip(_sheets(before), _sheets(after), strict=True):
        pairs = zip(old, new, strict=True)
        if lines := [Shifted(label, was, now) for (_, was), (label, now) in pairs if was != now]:
            found.append(SheetChange(system, name, lines))
    return found
