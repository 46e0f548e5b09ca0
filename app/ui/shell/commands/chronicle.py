"""The commands of the chronicle and of the palette."""

from functools import partial

from app.loading import on_first_use
from app.ui.pages.chronicle.filters import set_filter
from app.ui.pages.chronicle.remark_form import write_remark
from app.ui.shell.menus import MenuCommand, Table
from app.ui.shell.palette.shortcut import KEYS, PastTextFields
from app.ui.shell.workspace import Workspace

_REPORTS = "app.ui.pages.chronicle.report_dialogs"


def journal_commands(space: Workspace) -> Table:
    game = space.game
    PastTextFields(space)

    def find(text: str | None = None) -> None:
        if text is not None:
            set_filter(game, text=text)
        game.go("chronicle")
        game.begun.emit("search")

    def palette() -> None:
        on_first_use("app.ui.shell.palette.dialog:open_palette")(space, find)

    return {
        "file": [
            MenuCommand("report", partial(on_first_use(f"{_REPORTS}:make_report"), game, space)),
            MenuCommand(
                "print_sheets",
                partial(on_first_use(f"{_REPORTS}:print_sheets"), game, space),
                ("Ctrl+Shift+P",),
            ),
            None,
        ],
        "edit": [
            None,
            MenuCommand("palette", palette, (KEYS,)),
            MenuCommand("find_entries", find, ("Ctrl+F",)),
            MenuCommand(
                "write_remark", partial(write_remark, game, space), ("Ctrl+J",), enabled=lambda: not game.past
            ),
        ],
    }
