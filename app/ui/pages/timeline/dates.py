"""The names of the timeline's stops."""

from collections import Counter
from collections.abc import Sequence

from app.storage.timeline import Moment
from app.text.words import say, tr
from rules.core.calendar import date
from rules.core.state import State


def stop_names(state: State, line: Sequence[Moment], abandoned: bool = False) -> list[str]:
    """A date that comes again, after the calendar was set back, is numbered. The last is the line's end."""
    names, seen = [], Counter[str]()
    for moment in line[:-1]:
        text = say(date(state, moment.month))
        seen[text] += 1
        names.append(text if seen[text] == 1 else tr("timeline.again", date=text, n=seen[text]))
    return [*names, tr("lines.end" if abandoned else "timeline.now", date=date(state, line[-1].month))]
