"""The start screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from app.text.translator import LANGUAGES
from app.text.words import tr, translator
from app.ui.widgets.basics import button, choice_button, elided, label, note, tip
from app.ui.widgets.layouts import STRETCH, Item, caption, card, column, frame, row
from app.ui.widgets.theme import logo


def start_screen(
    commands: Mapping[str, Callable[[], object]],
    recent: Sequence[Path],
    open_file: Callable[[Path], object],
    set_language: Callable[[str], object],
) -> QWidget:
    emblem = QLabel()
    emblem.setPixmap(logo().pixmap(96, 96))
    brand = row(
        emblem,
        caption(STRETCH, label(tr("app.name"), "brand"), label(tr("app.motto"), "muted"), STRETCH),
        spacing=16,
    )
    offers: list[Item] = []
    for name, icon in (
        ("new", "plus"),
        ("open", "folder-open-outline"),
        ("import_map", "import"),
        ("explore_world", "compass-outline"),
        ("demo", "crown-outline"),
    ):
        role = "roomy left primary" if name == "new" else "roomy left"
        offers += [
            button(f" {tr(f'command.{name}')}", commands[name], icon, role, name),
            note(tr(f"start.{name}")),
            6,
        ]
    files: list[Item] = []
    for index, path in enumerate(recent):
        title = path.stem if len(path.stem) < 36 else f"{path.stem[:34]}…"
        opener = button(title, partial(open_file, path), "map-outline", "flat left", f"recent_{index}")
        files.append(
            column(tip(opener, str(path)), row(32, elided(str(path.parent), "muted small")), spacing=0)
        )
    languages = (
        choice_button(
            name, code == translator.language, partial(set_language, code), "flat", f"language_{code}"
        )
        for code, name in LANGUAGES.items()
    )
    listing = card(tr("start.recent"), *files, empty=tr("start.no_recent"))
    body = row((column(*offers, STRETCH, spacing=3), 1), (listing, 1), spacing=32)
    middle = frame(column(brand, body, row(*languages, STRETCH), spacing=26))
    middle.setFixedWidth(760)
    return frame(row(STRETCH, column(STRETCH, middle, STRETCH), STRETCH), name="start")
