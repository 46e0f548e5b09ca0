"""What the app remembers between runs. None of it is part of a campaign."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QSettings, QStandardPaths

from app.formats.markup import MARKUPS, MOST_LIMIT
from app.text.translator import LANGUAGES

THEMES = ("system", "light", "dark")
MOST_RECENT = 6


class Preferences:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def _choice(self, name: str, allowed: tuple[str, ...], default: str) -> str:
        value = self._settings.value(name)
        return str(value) if value in allowed else default

    def set(self, name: str, value: str | QByteArray | list[str]) -> None:
        self._settings.setValue(name, value)
        self._settings.sync()

    @property
    def language(self) -> str:
        wanted = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
        return self._choice("language", tuple(LANGUAGES), next((n for n in wanted if n in LANGUAGES), "en"))

    @property
    def theme(self) -> str:
        return self._choice("theme", THEMES, "system")

    @property
    def typed_dice(self) -> bool:
        return self._choice("dice", ("app", "table"), "app") == "table"

    @property
    def markup(self) -> str:
        return self._choice("markup", MARKUPS, "plain")

    @property
    def post_limit(self) -> int:
        """The most characters that the GM's forum takes in a message; 0 is no limit."""
        value = str(self._settings.value("post_limit"))
        return min(int(value), MOST_LIMIT) if value.isdecimal() else 0

    def layout(self, name: str) -> QByteArray:
        value = self._settings.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    def place(self, path: Path) -> list[str]:
        """Where the GM last looked in a campaign, if it is the one that was closed last."""
        value = self._settings.value("place")
        known = isinstance(value, list) and value[:1] == [str(path.resolve())]
        return [str(each) for each in value[1:]] if known else []

    def remember_place(self, path: Path, place: list[str]) -> None:
        self.set("place", [str(path.resolve()), *place])

    @property
    def recent(self) -> list[Path]:
        value = self._settings.value("recent")
        names = [value] if isinstance(value, str) else value if isinstance(value, list) else []
        return [Path(name) for name in names if isinstance(name, str) and Path(name).is_file()]

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self.set("recent", [str(path) for path in paths][:MOST_RECENT])

    @property
    def folder(self) -> Path:
        """Where a new campaign goes unless the GM says otherwise."""
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = [*(path.parent for path in self.recent), Path(documents)]
        return next((folder for folder in folders if folder.is_dir()), Path.home())
