"""The commands for house rules. What they open is loaded when it is first wanted."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.game import Game
from app.ui.menus import Command, Table
from app.ui.workspace import Workspace


def open_house_rules(game: Game, parent: QWidget, query: str = "", importing: bool = False) -> None:
    """`query` is what to search for, such as a rule's id."""
    from app.ui.house_rules.editor import RuleEditor

    if not game.refuses_past():
        editor = RuleEditor(game, parent.window(), query)
        editor.open()
        if importing:
            editor.import_file()


def _export(game: Game, parent: QWidget) -> None:
    from app.ui.house_rules.sharing import export_file

    export_file(game, parent, game.state)


def house_commands(space: Workspace) -> Table:
    game = space.game
    return {
        "tools": [
            Command("house_rules", partial(open_house_rules, game, space), ("Ctrl+Shift+H",)),
            Command("import_rules", partial(open_house_rules, game, space, importing=True)),
            Command("export_rules", partial(_export, game, space)),
            None,
        ]
    }
