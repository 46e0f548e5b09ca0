"""A year's post for the forum and its private messages. Each is made from what its reader knows."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from app.formats import forum
from app.formats.markup import Markup, split
from app.report.edits import digests, merged
from app.report.prose import PostWords, substance
from app.report.search import Filter, months_told, search
from app.report.year_news import YearNews, has_news
from app.storage.campaign_file import CampaignFile
from app.storage.timeline import at_month_end
from app.text.translator import Translator
from app.text.words import translator
from rules.campaign.players import Knowledge
from rules.core import remarks
from rules.core.calendar import months_of_year, this_year, year_and_month
from rules.core.journal import Entry
from rules.core.messages import Argument, listing, msg
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.state import Campaign
from rules.court.posting import EditPosting, posting_of
from rules.court.records import Crown, Movement, YearEnd
from rules.court.secrets import TABLE, Reader, readers

_TOPICS = (*forum.NEWS_TOPICS, remarks.TOPIC)


class PostText(NamedTuple):
    """In the markup of `app.formats.markup`."""

    text: str
    fresh: str  # as the app would write it today
    language: str
    edited: bool = False
    overtaken: bool = False  # the year has changed since the edit

    def parts(self, markup: Markup, limit: int = 0) -> list[str]:
        say = Translator(self.language).say
        return split(self.text, markup, limit, lambda n, of: say(msg("post.part", n=n, of=of)))

    def edit(self, reader: Reader, year: int, text: str) -> EditPosting:
        """The action that keeps `text` in its place."""
        own = "" if text.strip() == self.fresh else text
        return EditPosting(year, tuple(reader.characters), own, digests(self.fresh), self.language)


def _gist(entry: Entry) -> bytes:
    return substance(entry.realm, entry.message, entry.amount)


class YearPosts:
    """`shown` is the campaign at the date of posting, and `before` the first line not yet written."""

    def __init__(
        self, file: CampaignFile, present: Campaign, shown: Campaign | None = None, before: int | None = None
    ) -> None:
        self._file, self._present, self._shown, self._before = file, present, shown or present, before
        self._knowledge = cache(lambda reader: Knowledge(present, reader))
        self._journal, self._at_end = cache(self._read_journal), cache(self._read_end)
        self._lines = cache(lambda reader, year: self._knowledge(reader).lines(self._journal(year)))
        self._known = cache(lambda reader, year: self._knowledge(reader).earlier(self._at_end(year)))
        self._fresh = cache(self._write)

    def _read_journal(self, year: int) -> list[Entry]:
        months = months_of_year(self._shown, year)
        wanted = Filter(first=months[0], last=months[-1], secrets=True, before=self._before)
        found = search(self._file, self._shown, wanted, explained=lambda entry: bool(entry.order))
        return [entry for _, entry in found.lines if entry.topic in _TOPICS][::-1]

    def _read_end(self, year: int) -> Campaign:
        if year >= this_year(self._shown):
            return self._shown
        return at_month_end(self._file, self._present, months_of_year(self._shown, year)[-1]).state

    def years(self) -> list[int]:
        """Those that have been played, and the present one."""
        present = this_year(self._shown)
        told = {year_and_month(self._shown, month)[0] for month in months_told(self._file, self._shown)}
        return [*sorted(year for year in told if year < present), present]

    def latest_year(self) -> int:
        """The present one, or the one just ended while nothing has been played since."""
        year = this_year(self._shown)
        is_over = year > 1 and not has_news(self._journal(year)) and has_news(self._journal(year - 1))
        return year - is_over

    def _public(self, say: Callable[[Argument], str], reader: Reader, year: int) -> Iterator[str]:
        prose, known = PostWords(say), self._known(reader, year)
        if reader.gm:
            yield prose.words(msg("printed.for_gm"))
        yield "# " + prose.line("title", year=year)
        ours = [each for each in known.all(Realm) if not each.npc and known.find(Crown, each.id)]
        movements = (each for each in known.all(Movement) if each.realm in {realm.id for realm in ours})
        yield from YearNews(prose, known, year).paragraphs(self._lines(reader, year), movements)
        for realm in ours:
            before, is_over = known.find(YearEnd, (realm.id, year - 1)), year < this_year(self._shown)
            title = msg("post.sheet_then" if is_over else "post.sheet_now", name=realm.name, year=year)
            figures = forum.state_figures(known, known.get(Crown, realm.id), before.state if before else None)
            yield forum.drafted(forum.Section(title, figures), say, "##")
            if (offices := forum.offices(known, realm.id)).lines:
                yield forum.drafted(offices, say)

    def _secrets(self, reader: Reader, year: int) -> Iterator[Entry]:
        """The lines that the table does not have, or has in other words."""
        public = Counter(map(_gist, self._lines(TABLE, year)))
        for entry in self._lines(reader, year):
            if public[key := _gist(entry)] and not entry.secret:
                public[key] -= 1
            else:
                yield entry

    def _private(self, say: Callable[[Argument], str], reader: Reader, year: int) -> Iterator[str]:
        prose, known, public = PostWords(say), self._known(reader, year), self._known(TABLE, year)
        player = listing(name for name, each in readers(self._shown) if each == reader)
        yield "# " + prose.line("message", year=year, player=player)
        movements = (each for each in known.all(Movement) if not public.find(Movement, each.id))
        news = list(
            YearNews(prose, known, year, True).paragraphs(list(self._secrets(reader, year)), movements)
        )
        yield from news or [prose.line("no_secrets")]
        for crown in known.all(Crown):
            if (seen := public.find(Crown, crown.realm)) and (seen.funds, seen.debt) != (
                crown.funds,
                crown.debt,
            ):
                name = prose.words(known.get(Realm, crown.realm).name)
                yield prose.line("true_books", name=name, funds=crown.funds, debt=crown.debt)
        people = filter(None, (known.find(Person, person) for person in reader.characters))
        people_now = sorted(people, key=lambda each: (each.npc or each.status != "active", each.id))
        sheets = [sheet for each in people_now for sheet in forum.character_sheet(known, reader, each.id)]
        if sheets:
            yield "## " + prose.line("own_sheets" if len(sheets) > 1 else "own_sheet")
            yield from (forum.drafted(sheet, say) for sheet in sheets)

    def _write(self, reader: Reader, year: int, language: str) -> str:
        write = self._private if reader.characters else self._public
        return "\n\n".join(filter(None, write(Translator(language, translator.hex_label).say, reader, year)))

    def post(self, reader: Reader, year: int, edits: Campaign | None = None) -> PostText:
        """The table's post, the GM's with every secret, or one player's private message.

        An edited one stays in the language of its edit. `edits` is a later state that differs only in those.
        """
        posting = None if reader.gm else posting_of(edits or self._shown, year, reader.characters)
        if not (posting and posting.lines):
            fresh = self._fresh(reader, year, translator.language)
            return PostText(fresh, fresh, translator.language)
        fresh = self._fresh(reader, year, posting.language)
        text = merged(posting.origin, "\n".join(posting.lines), fresh)
        return PostText(text, fresh, posting.language, True, posting.origin != digests(fresh))
