"""The commands for house rules."""

from functools import partial

from app.loading import on_first_use
from app.ui.shell.menus import MenuCommand, Table
from app.ui.shell.workspace import Workspace

_open = on_first_use("app.ui.pages.rules.editor.dialog:open_house_rules")
_export = on_first_use("app.ui.pages.rules.editor.sharing:export_file")


def house_commands(space: Workspace) -> Table:
    game = space.game
    return {
        "tools": [
            MenuCommand("house_rules", partial(_open, game, space), ("Ctrl+Shift+H",)),
            MenuCommand("import_rules", partial(_open, game, space, importing=True)),
            MenuCommand("export_rules", lambda: _export(game, space, game.state)),
            None,
        ]
    }
