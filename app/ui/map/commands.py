"""The map's commands."""

from collections.abc import Iterator
from functools import partial

from app.ui.map.tools import GROUPS
from app.ui.map.view import WHEEL_STEP
from app.ui.menus import Command, Table
from app.ui.words import tr
from app.ui.workspace import Workspace
from rules.hexmap.edits import ShowNumbers
from rules.hexmap.grid import Grid


def map_commands(space: Workspace) -> Table:
    game, camera = space.game, space.map_page.map.camera

    def numbered() -> bool:
        return game.state.get(Grid).numbered

    def tools() -> Iterator[Command | None]:
        for group in GROUPS.values():
            for tool in group:
                choose, text = partial(game.go, "map", tool=tool.id), partial(tr, f"tool.{tool.id}")
                yield Command(f"tool_{tool.id}", choose, (tool.key,), text, partial(tool.usable, game))
            yield None

    return {
        "view": [
            Command("zoom_in", partial(camera.zoom, WHEEL_STEP), ("+", "=")),
            Command("zoom_out", partial(camera.zoom, 1 / WHEEL_STEP), ("-",)),
            Command("fit", camera.fit, ("Ctrl+0",)),
            Command("fit_realm", camera.fit_realm, ("Home",), enabled=lambda: bool(game.kingdom)),
            Command("numbers", lambda: game.do(ShowNumbers(not numbered())), checked=numbered),
        ],
        "tools": tools(),
    }
