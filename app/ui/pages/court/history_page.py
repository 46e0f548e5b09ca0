"""The state and one character, year by year."""

from collections.abc import Mapping, Sequence

from app.text.words import named_options, tr
from app.ui.game import Game
from app.ui.parts.chosen import chosen_person, roster_of
from app.ui.parts.line_charts import LineCharts
from app.ui.parts.live import has_state
from app.ui.widgets.basics import label, narrow, note
from app.ui.widgets.fields import Picker, picker
from app.ui.widgets.layouts import Item, row
from rules.campaign.year import yearly_history
from rules.core.messages import Phrase, msg
from rules.court.ruleset import STANDINGS


class HistoryPage(LineCharts):
    charts = (("contentment", "change", "living"), ("funds", "debt"), ("prestige", "army", "navy"), STANDINGS)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._person: Picker[int] = picker([], None, self._choose, "charted", tr("history.person"))
        narrow(self._person, 260).setParent(self)

    def _choose(self, person: int) -> None:
        self.game.view.places["person"] = person
        self.draw()

    def line_name(self, line: str) -> str:
        return tr(f"brief.{line}")

    def footer(self) -> Item:
        return row((note(tr("history.hint")), 1), label(tr("history.person")), self._person)

    def moment_name(self, moment: int) -> Phrase:
        return msg("calendar.year_only", year=moment)

    def points(self) -> Sequence[tuple[int, Mapping[str, int]]]:
        if not has_state(self.game):
            return ()
        person = chosen_person(self.game)
        chosen = person.id if person else 0
        self._person.offer(named_options(roster_of(self.game)), chosen)
        points = []
        for end in yearly_history(self.game.state, self.game.realm):
            values = {
                str(field): value
                for field, value in (*dict(end.people).get(chosen, {}).items(), *end.state.items())
            }
            points.append((end.year, values))
        return points
