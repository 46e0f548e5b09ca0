# A one-folder build. From the project's root: pyinstaller --noconfirm packaging/hexcrown.spec
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "QuickWidgets", "Sql", "DBus", "UiTools")),
    *("tkinter", "pytest", "mypy", "setuptools", "IPython", "matplotlib", "scipy", "pandas"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
]
KEPT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland.*|offscreen|windows|cocoa)\."
    r"|imageformats/(lib)?q(svg|jpeg|gif|webp|ico)\.|iconengines/"
    r"|styles/|wayland-(shell|decoration)|platformthemes/(lib)?qxdg"
    r"|platforminputcontexts/(lib)?(compose|ibus)"
)
UNUSED_QT = re.compile(r"Qt6(Qml|Quick|Network|Pdf|VirtualKeyboard|EglFS|EglFs|WlShell)")


def wanted(name):
    name = Path(name).as_posix()
    if "PySide6/" in name and "/plugins/" in name:
        return bool(KEPT_PLUGINS.search(name))
    if "PySide6/" in name and "/translations/" in name:
        return name.endswith("/qtbase_ru.qm")
    return not UNUSED_QT.search(name)


resources = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in sorted((ROOT / "resources").rglob("*"))
    if path.is_file() and path.suffix not in (".py", ".pyc")
]
analysis = Analysis(
    [str(ROOT / "packaging" / "start.py")],
    pathex=[str(ROOT)],
    datas=resources,
    hiddenimports=[*collect_submodules("app"), *collect_submodules("rules")],
    excludes=UNUSED_MODULES,
)
# Each entry is (name, source, type). A link to a library is dropped with the library.
binaries = [entry for entry in analysis.binaries if wanted(entry[0])]
datas = [entry for entry in analysis.datas if wanted(entry[0])]


def without_orphans(binaries):
    """Drop the system libraries that only a dropped plugin needed, such as GTK."""
    from PyInstaller.depend.bindepend import get_imports

    loose = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and re.fullmatch(r"lib[^/]*", name)
    }
    waiting = [source for name, source, _ in binaries if name not in loose or name.startswith("libpython")]
    needed = {name for name in loose if name.startswith("libpython")}
    while waiting:
        for library, _ in get_imports(waiting.pop()):
            if library in loose and library not in needed:
                needed.add(library)
                waiting.append(loose[library])
    return [entry for entry in binaries if entry[0] not in loose or entry[0] in needed]


if sys.platform == "linux":
    binaries = without_orphans(binaries)

program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="hexcrown", upx=False)
COLLECT(program, binaries, datas, name="hexcrown", upx=False)
