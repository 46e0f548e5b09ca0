"""Reading a period out of the file, as one reader knows it. A report is made from that alone."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from app.render.job import PeriodRead, Progress
from app.report.search import Filter, search
from app.storage.campaign_file import CampaignFile
from app.storage.timeline import at_month_end
from app.text.words import say, tr
from rules.campaign.players import Knowledge
from rules.core.calendar import date, now
from rules.core.journal import Entry
from rules.core.lines import line_kind, tells
from rules.core.messages import Message
from rules.core.remarks import TOPIC
from rules.core.state import Campaign
from rules.court.secrets import Reader

PARTS = ("map", "sheets", "charts", "cities", "characters", "hexes", "events", "every_line")
USUAL_PARTS = frozenset({"map", "sheets", "charts", "cities", "hexes", "events"})
CHUNK = 2000  # journal lines


class Period(NamedTuple):
    name: str
    months: range


class Scope(NamedTuple):
    period: Period | None = None  # the whole campaign
    parts: frozenset[str] = USUAL_PARTS


EVERYTHING = Scope()


def _gist(entry: Entry) -> Message:
    """What was done, without what it cost."""
    inner = entry.message.args.get(line_kind(entry.message).deed)
    return inner if isinstance(inner, Message) and tells(inner, "deed") else entry.message


def _is_news(entry: Entry) -> bool:
    if entry.order and tells(entry.message, "die"):
        return True
    if tells(entry.message, "news_in_play"):
        return not entry.ruling
    struck = entry.topic == "event" and not tells(entry.message, "dice")
    return struck or entry.topic == TOPIC or tells(_gist(entry), "news")


def _worth_telling(entries: Iterable[Entry], whole: bool) -> Iterator[Entry]:
    """The headings say the dates."""
    for entry in entries:
        if not tells(entry.message, "date") if whole else _is_news(entry) or line_kind(_gist(entry)).summed:
            yield entry if whole else replace(entry, message=_gist(entry))


def _known_lines(
    file: CampaignFile, present: Campaign, knowledge: Knowledge, months: range | None, progress: Progress
) -> Iterator[list[Entry]]:
    """The newest first, and without their breakdowns, which are not printed."""
    wanted = Filter(first=months[0], last=months[-1], secrets=True) if months else Filter(secrets=True)
    total, lines = search(file, present, wanted, explained=lambda _: False)
    for done in range(0, total, CHUNK):
        progress(done, total)
        yield knowledge.lines(entry for _, entry in islice(lines, CHUNK))


def read_period(
    file: CampaignFile, present: Campaign, reader: Reader, scope: Scope, progress: Progress
) -> tuple[Campaign, PeriodRead]:
    """The campaign at the period's end, and the rest. Even the dates of the whole are the reader's own."""
    knowledge, (period, parts) = Knowledge(present, reader), scope

    def after(month: int) -> Campaign:
        progress(0, 0)
        return knowledge.earlier(
            present if month >= now(present) else at_month_end(file, present, month).state
        )

    is_told, dated = not parts.isdisjoint(("events", "every_line")), {now(present)}
    told: list[Entry] = []
    if is_told or not period:
        for lines in _known_lines(file, present, knowledge, period and period.months, progress):
            dated.update(entry.month for entry in lines)
            told += _worth_telling(lines, "every_line" in parts) if is_told else ()
    first, last = (say(date(present, month)) for month in (min(dated), now(present)))
    whole = first if first == last else tr("printed.period", first=first, last=last)
    name, months = period or Period(whole, range(min(dated), max(dated) + 1))
    return after(months[-1]), PeriodRead(
        name, months, parts, after(months[0] - 1) if period else None, told[::-1]
    )
