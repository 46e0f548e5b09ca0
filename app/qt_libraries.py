"""What must be seen to before Qt starts. Left alone it would abort, and blame the wrong library."""

import ctypes
import os
import sys
from collections.abc import Mapping

from app.errors import UserError

# Library to its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def require_libraries(packages: Mapping[str, str]) -> None:
    missing = {}
    for library, package in packages.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    if missing:
        raise UserError(
            "error.qt_libraries", libraries=", ".join(missing), packages=" ".join(missing.values())
        )


def _mend_wine() -> None:
    """Qt aborts when it asks wine 8 for the desktop's colours."""
    if sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version"):
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)


def require_qt() -> None:
    _mend_wine()
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    on_x11 = platform.startswith("xcb")
    require_libraries(ALWAYS | FOR_X11 if on_x11 else ALWAYS)
    if on_x11 and not os.environ.get("DISPLAY"):
        raise UserError("error.no_display")


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def require_qt_unseen() -> None:
    """For drawing that needs no display. Windows and macOS keep their own platform, which has the fonts."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt()
