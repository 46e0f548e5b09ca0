"""The third-party notices, written from the files that a build really holds."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from project import ROOT, VERSION

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|legal code)(?!.*\.py[ci]?$)", re.IGNORECASE)
_MICROSOFT = re.compile(r"(vcruntime|msvcp|concrt)\d+.*\.dll", re.IGNORECASE)
_QT = """\
Hexcrown uses Qt and Qt for Python, unchanged, under the GNU Lesser General Public License, version 3.
Copyright (C) The Qt Company Ltd. and other contributors. They are separate shared libraries, in the
folders PySide6 and shiboken6. You may replace them with your own builds, and reverse-engineer Hexcrown
to debug those. Their source is at https://download.qt.io/archive/qt/ and
https://download.qt.io/official_releases/QtForPython/.

Qt holds code by others, listed with its terms at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
This software is based in part on the work of the FreeType Team and of the Independent JPEG Group."""


class Part(NamedTuple):
    name: str
    licence: str
    texts: tuple[str, ...]


def _read(paths: Iterable[Path]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(path.read_text("utf-8", "replace").strip() for path in paths))


def _standard(*licences: str) -> tuple[str, ...]:
    spdx = metadata.distribution("spdx")
    return _read(Path(str(spdx.locate_file(f"spdx/data/{name}.txt"))) for name in licences)


def _key(path: object) -> str:
    return os.path.normcase(os.path.normpath(str(path)))


def _wheel(wheel: metadata.Distribution) -> Part:
    about, title = wheel.metadata, f"{wheel.name} {wheel.version}"
    if wheel.name.lower().startswith(("pyside6", "shiboken6")):
        return Part(title, "LGPL-3.0", (_QT, *_standard("LGPL-3.0", "GPL-3.0", "FTL", "IJG")))
    stated = (each for field in ("License-Expression", "License") for each in about.get_all(field, []))
    licence = next((each for each in stated if "\n" not in each), "")
    if wheel.name == "pyinstaller":
        title, licence = f"{title}, its loader", "GPL-2.0 with an exception for any program that it starts"
    files = (Path(str(file.locate())) for file in wheel.files or () if _LICENCE_FILE.search(file.name))
    return Part(title, licence, _read(files))


def _wheels(sources: set[str]) -> Iterator[tuple[Part, set[str]]]:
    for wheel in metadata.distributions():
        if held := sources & {_key(file.locate()) for file in wheel.files or ()}:
            yield _wheel(wheel), held


def _conda_packages(sources: set[str]) -> Iterator[tuple[Part, set[str]]]:
    """A Python from conda-forge has SQLite, zlib and the like as packages of their own."""
    home = Path(sys.base_prefix)
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        held = sources & {_key(home / name) for name in package["files"]}
        if held and package["name"] != "python":
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            files = (f for f in sorted(folder.rglob("*")) if f.is_file())
            texts = _read(file for file in files if file.suffix.lower() not in (".rtf", ".docx"))
            yield Part(f"{package['name']} {package['version']}", package["license"], texts), held


def _microsoft(sources: set[str]) -> Iterator[tuple[Part, set[str]]]:
    if held := {source for source in sources if _MICROSOFT.fullmatch(Path(source).name)}:
        terms = "Copyright (C) Microsoft Corporation. Redistributed under the terms of Visual Studio."
        yield Part("Microsoft Visual C++ runtime", "Microsoft's terms", (terms,)), held


def _python(sources: set[str]) -> Iterator[tuple[Part, set[str]]]:
    home, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    own = library if home == Path("/usr") else home  # the system's Python shares its folder with all else
    places = (library / "LICENSE.txt", home / "LICENSE.txt", home / "LICENSE_PYTHON.txt")
    texts = _read(filter(Path.exists, places)) or _standard("Python-2.0")
    held = {source for source in sources if Path(source).is_relative_to(_key(own))}
    yield Part(f"Python {platform.python_version()}", "PSF-2.0", texts), held


def _debian_packages(sources: set[str]) -> Iterator[tuple[Part, set[str]]]:
    def ask(*question: str) -> str:
        return subprocess.run(["dpkg-query", *question], capture_output=True, text=True).stdout

    for source in sorted(sources) if shutil.which("dpkg-query") else ():
        real = os.path.realpath(source)
        if package := ask("--search", real, real.removeprefix("/usr")).partition(": ")[0]:
            name = package.partition(":")[0]
            texts = _read(Path("/usr/share/doc", name).glob("copyright"))
            yield Part(f"{name} {ask('--show', '--showformat=${Version}', package)}", "", texts), {source}


def _carried(sources: set[str]) -> Iterator[Part]:
    """Works that come inside another's wheel, without their licence."""
    for name in sorted(Path(source).name for source in sources):
        if font := re.fullmatch(r"materialdesignicons6-webfont-(.*)\.ttf", name):
            yield Part(f"Material Design Icons {font[1]}", "Apache-2.0", _standard("Apache-2.0"))
        elif name.endswith((".ttf", ".otf")):
            yield _unknown(name)
        elif name.startswith("libicuuc"):
            yield Part(f"ICU {name.rpartition('.')[2]}", "ICU", _standard("ICU"))


def _unknown(name: str) -> Part:
    print(f"Warning: add the licence of {name} to the notices before handing this out.", file=sys.stderr)
    return Part(name, "not known to the build", ())


def parts_of(files: Iterable[str]) -> list[Part]:
    """Whose work the given files are, apart from Hexcrown's own."""
    own = [Path(_key(ROOT / package)) for package in ("app", "rules", "resources", "packaging")]
    sources = {key for key in map(_key, files) if not any(map(Path(key).is_relative_to, own))}
    parts = list(_carried(sources))
    for finder in (_wheels, _conda_packages, _microsoft, _python, _debian_packages):
        for part, held in list(finder(sources)):
            parts.append(part)
            sources -= held
    parts += [_unknown(Path(source).name) for source in sources]
    return sorted(set(parts), key=lambda part: part.name.lower())


def notices(parts: list[Part]) -> str:
    lines = [f"Hexcrown {VERSION} includes the following works of others.", ""]
    lines += [f"  {part.name}: {part.licence or 'see its terms below'}" for part in parts]
    first_under: dict[tuple[str, ...], str] = {}
    for part in (part for part in parts if part.texts):
        first = first_under.setdefault(part.texts, part.name)
        terms = f"\n\n{'-' * 40}\n\n".join(part.texts) if first == part.name else f"As for {first}."
        lines += ["", "=" * 80, part.name, "=" * 80, "", terms]
    return "\n".join([*lines, ""])
