"""The commands that need an open campaign."""

from functools import partial

from app.ui.court.forum import copy_year
from app.ui.court.order_form import give_order
from app.ui.court.pieces import has_state
from app.ui.court.state_forms import found_state
from app.ui.export.saving import save_as, save_export
from app.ui.export.writers import job_for
from app.ui.files import unused_path
from app.ui.header import PAGES, pages_of, set_date, undo_text
from app.ui.house_rules.commands import house_commands
from app.ui.journal.commands import journal_commands
from app.ui.kingdom.advance import advance_months
from app.ui.kingdom.realm_forms import found_kingdom, set_phase
from app.ui.kingdom.sheet_page import type_totals
from app.ui.map.commands import map_commands
from app.ui.menus import Command, Table
from app.ui.players.commands import players_commands
from app.ui.reference.commands import reference_commands
from app.ui.systems_form import choose_systems
from app.ui.timeline.commands import timeline_commands
from app.ui.widgets.ruling_forms import add_modifier
from app.ui.words import tr
from app.ui.workspace import Workspace
from app.ui.years import end_year
from rules.core.systems import keeps_years


def campaign_commands(space: Workspace) -> list[Table]:
    parts = (_own, map_commands, timeline_commands, journal_commands, house_commands, reference_commands)
    return [*(part(space) for part in parts), players_commands(space.game, space)]


def _own(space: Workspace) -> Table:
    game, file = space.game, space.game.session.file

    def has_realm() -> bool:
        return bool(game.kingdom)

    def has_page(page: str) -> bool:
        return page in pages_of(game.state)

    def has_years() -> bool:
        return keeps_years(game.state)

    def save_copy() -> None:
        start = unused_path(file.path.parent, file.path.stem)
        save_as(game, space, tr("command.save_copy"), start, lambda path, _: file.copy_to(path))

    def export() -> None:
        save_export(game, space, tr("command.export"), job_for(game.session, file.path.with_suffix(".json")))

    def export_map() -> None:
        from app.ui.export.dialog import ExportDialog

        ExportDialog(game, space, space.map_page.map.camera.area()).open()

    def travel(name: str, back: bool, *keys: str) -> Command:
        return Command(
            name,
            partial(game.travel, back),
            keys,
            lambda: undo_text(game, back)[0],
            lambda: undo_text(game, back)[1],
        )

    return {
        "file": [
            Command("save_copy", save_copy, ("Ctrl+Shift+S",)),
            Command("export_map", export_map, ("Ctrl+P",), enabled=partial(has_page, "map")),
            Command("export", export),
            None,
        ],
        "edit": [travel("undo", True, "Ctrl+Z"), travel("redo", False, "Ctrl+Y", "Ctrl+Shift+Z")],
        "view": [
            *(
                Command(
                    f"page_{page}",
                    partial(game.go, page),
                    (f"Ctrl+{number}",),
                    partial(tr, f"page.{page}"),
                    partial(has_page, page),
                )
                for number, page in enumerate(PAGES, 1)
            ),
            None,
        ],
        "kingdom": [
            Command("next", space.go_on, ("Ctrl+Return",), enabled=partial(has_page, "kingdom")),
            Command("advance", partial(advance_months, game, space), ("Ctrl+M",), enabled=has_realm),
            Command(
                "give_order",
                partial(give_order, game, space),
                ("Ctrl+R",),
                enabled=lambda: has_page("court") and has_state(game),
            ),
            Command("end_year", partial(end_year, game, space), ("Ctrl+E",), enabled=has_years),
            Command("copy_year", partial(copy_year, game, space), enabled=has_years),
            None,
            Command("found", partial(found_kingdom, game, space), enabled=partial(has_page, "kingdom")),
            Command("found_state", partial(found_state, game, space), enabled=has_years),
            Command("calendar", partial(set_date, game, space)),
            Command("systems", partial(choose_systems, game, space)),
            None,
            Command("set_values", partial(type_totals, game, space), enabled=has_realm),
            Command("add_modifier", partial(add_modifier, game, space), enabled=has_realm),
            Command("set_phase", partial(set_phase, game, space), enabled=has_realm),
            Command("setup", lambda: game.set_setup(not game.setup), checked=lambda: game.setup),
        ],
        "settings": [
            Command(
                "typed_dice",
                lambda: game.set_typed_dice(not game.preferences.typed_dice),
                ("Ctrl+D",),
                checked=lambda: game.preferences.typed_dice,
            ),
            None,
        ],
    }
