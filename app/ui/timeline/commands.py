"""The commands of the timeline and of the forecast."""

from functools import partial

from app.ui.forecast.page import ForecastPage
from app.ui.header import undo_text
from app.ui.menus import Command, Table
from app.ui.timeline.past_panel import branch_off, go_back
from app.ui.workspace import Workspace


def timeline_commands(space: Workspace) -> Table:
    game, bar = space.game, space.timeline

    def in_past() -> bool:
        return game.past is not None

    def forecast() -> None:
        game.go("kingdom", tab="forecast")
        for page in space.findChildren(ForecastPage):
            page.start()

    return {
        "edit": [Command("redo_all", bar.redo_all, enabled=lambda: undo_text(game, back=False)[1])],
        "tools": [
            Command("timeline", space.toggle_timeline, ("Ctrl+T",), checked=lambda: game.view.timeline),
            Command("earlier", partial(bar.step, -1), ("Alt+Left",)),
            Command("later", partial(bar.step, 1), ("Alt+Right",), enabled=in_past),
            Command("time_lapse", bar.play),
            Command("present", partial(game.look_back, None), ("Alt+End",), enabled=in_past),
            Command("go_back", partial(go_back, game), enabled=in_past),
            Command("branch", partial(branch_off, game, space), enabled=in_past),
            Command("compare", bar.compare),
            None,
            Command("forecast", forecast, ("Ctrl+Shift+F",), enabled=lambda: bool(game.kingdom)),
            None,
        ],
    }
