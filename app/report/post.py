"""A year's post for the forum, as one reader may have it."""

from app.formats import forum
from app.formats.forum import Section
from app.report.search import Filter, search
from app.storage.campaign_file import CampaignFile
from rules.campaign.players import Knowledge
from rules.core.calendar import months_of_year, this_year
from rules.core.journal import Entry
from rules.core.messages import msg
from rules.core.state import Campaign
from rules.court.secrets import TABLE, Reader


class YearPosts:
    """`shown` is the campaign at the date of posting, and `before` the first line not yet written."""

    def __init__(
        self, file: CampaignFile, present: Campaign, shown: Campaign | None = None, before: int | None = None
    ) -> None:
        self._file, self._present, self._shown, self._before = file, present, shown or present, before
        self._years: dict[int, list[Entry]] = {}

    def _lines(self, knowledge: Knowledge, year: int) -> list[Entry]:
        if year not in self._years:
            months = months_of_year(self._shown, year)
            wanted = Filter(first=months[0], last=months[-1], secrets=True, before=self._before)
            found = search(self._file, self._shown, wanted, explained=lambda entry: bool(entry.order))
            self._years[year] = [entry for _, entry in found.lines if entry.topic in forum.NEWS_TOPICS][::-1]
        return knowledge.lines(self._years[year])

    def latest_year(self) -> int:
        """The present one, or the one just played while the table has heard nothing since."""
        year = this_year(self._shown)
        return year if self._lines(Knowledge(self._present, TABLE), year) else max(year - 1, 1)

    def post(self, reader: Reader, year: int) -> list[Section]:
        """Today's sheets do not go with an older year's news."""
        knowledge = Knowledge(self._present, reader)
        news = forum.news(msg("calendar.year_only", year=year), self._lines(knowledge, year))
        return news + (
            forum.sheets(knowledge.earlier(self._shown), reader) if year >= self.latest_year() else []
        )
