"""Light and dark colours, the style sheet and icons."""

from string import Template

from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from app.render import icon_font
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


def icon(name: str, ink: str = "text") -> QIcon:
    return icon_font.icon(name, colour(ink).name())


def pixmap(name: str, ink: str, size: int, ratio: float) -> QPixmap:
    picture = QPixmap(icon_font.drawn(name, colour(ink).name(), round(size * ratio)))
    picture.setDevicePixelRatio(ratio)
    return picture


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


def logo() -> QIcon:
    return QIcon(str(ROOT / "art" / "logo.svg"))
