"""Light and dark colours, the style sheet and icons."""

from functools import cache, lru_cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from resources import ROOT

_LIGHT = {
    "window": "#f1ede3",
    "card": "#fdfbf6",
    "sunken": "#e7e1d3",
    "border": "#d8d0bf",
    "text": "#2a2621",
    "muted": "#6d6558",
    "accent": "#2a6660",
    "on_accent": "#ffffff",
    "tint": "#dbe9e4",
    "good": "#2b7541",
    "bad": "#b0362c",
    "warn": "#8f5c00",
    "warn_tint": "#f8e9c6",
    "bad_tint": "#f6dcd6",
    "bar": "#26302f",
    "on_bar": "#e9e4d6",
    "gold": "#e0bb62",
    "desk": "#d9d3c4",
}
_DARK = _LIGHT | {
    "window": "#1f2426",
    "card": "#2a3033",
    "sunken": "#191d1f",
    "border": "#3f474b",
    "text": "#e9e5da",
    "muted": "#a3a9a8",
    "accent": "#6cbfb2",
    "on_accent": "#10201e",
    "tint": "#2c4542",
    "good": "#79cc90",
    "bad": "#f28d82",
    "warn": "#e6b557",
    "warn_tint": "#453a20",
    "bad_tint": "#4b2c2a",
    "bar": "#14191a",
    "desk": "#171b1c",
}
_current = dict(_LIGHT)


def colour(name: str) -> QColor:
    """A colour of the theme by its name, or any `#rrggbb`."""
    return QColor(_current.get(name, name))


def faded(name: str, alpha: int) -> QColor:
    result = colour(name)
    result.setAlpha(alpha)
    return result


@cache
def _icon_font() -> qtawesome.IconicFont:
    """One font alone: the library's own set-up loads twelve, and on Windows installs them for the user."""
    folder = Path(qtawesome.get_fonts_info()[0])
    font, names = (next(folder.glob(f"materialdesignicons6-*.{kind}")).name for kind in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names, str(folder)))


def _known(name: str) -> str:
    """A campaign's rule set may name any icon."""
    return name if name in _icon_font().charmap["mdi6"] else "help-circle-outline"


@cache
def _icon(name: str, ink: str) -> QIcon:
    found: QIcon = _icon_font().icon(f"mdi6.{_known(name)}", color=ink)
    return found


def icon(name: str, ink: str = "text") -> QIcon:
    return _icon(name, colour(ink).name())


def icon_letter(name: str, size: int) -> tuple[QFont, str]:
    """An icon as a letter of its font, for drawing as an outline."""
    return _icon_font().font("mdi6", size), _icon_font().charmap["mdi6"][_known(name)]


@lru_cache(maxsize=500)
def _pixmap(name: str, ink: str, size: int, ratio: float) -> QPixmap:
    return _icon(name, ink).pixmap(QSize(size, size), ratio)


def pixmap(name: str, ink: str, size: int, ratio: float) -> QPixmap:
    """An icon drawn once: the library would set its letter again for every use."""
    return _pixmap(name, colour(ink).name(), size, ratio)


def apply_theme(application: QApplication, dark: bool) -> None:
    _current.update(_DARK if dark else _LIGHT)
    sheet = Template((ROOT / "style.qss").read_text("utf-8")).substitute(
        _current, art=(ROOT / "art").as_posix()
    )
    if sheet == application.styleSheet():
        return
    role = QPalette.ColorRole
    palette = QPalette(colour("card"), colour("window"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "card": (role.Base, role.Button, role.ToolTipBase),
        "window": (role.Window, role.AlternateBase),
        "accent": (role.Highlight, role.Link, role.Accent),
        "on_accent": (role.HighlightedText,),
        "muted": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded("muted", 150))
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(sheet)
