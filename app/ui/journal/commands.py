"""The commands of the chronicle and of the palette."""

from functools import partial

from app.ui.journal.filters import set_filter
from app.ui.journal.page import ChroniclePage, ask_for_report
from app.ui.journal.remark_form import write_remark
from app.ui.menus import Command, Table, menus_of
from app.ui.palette.shortcut import KEYS, PastTextFields
from app.ui.workspace import Workspace


def journal_commands(space: Workspace) -> Table:
    game = space.game
    PastTextFields(space)

    def find(text: str | None = None) -> None:
        if text is not None:
            set_filter(game, text=text)
        game.go("chronicle")
        for page in space.findChildren(ChroniclePage):
            page.begin_search()

    def palette() -> None:
        from app.ui.palette.choices import Finder
        from app.ui.palette.dialog import Palette

        Palette(space.window(), Finder(space, menus_of(space), find)).show()

    def sheets() -> None:
        from app.ui.report.dialogs import print_sheets

        print_sheets(game, space)

    return {
        "file": [
            Command("report", partial(ask_for_report, game, space)),
            Command("print_sheets", sheets, ("Ctrl+Shift+P",)),
            None,
        ],
        "edit": [
            None,
            Command("palette", palette, (KEYS,)),
            Command("find_entries", find, ("Ctrl+F",)),
            Command(
                "write_remark", partial(write_remark, game, space), ("Ctrl+J",), enabled=lambda: not game.past
            ),
        ],
    }
