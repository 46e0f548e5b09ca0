#!/usr/bin/env python3
"""Start Hexcrown from a checkout, setting up `.venv` beside this file when it is missing or stale.

python3 run.py [arguments of hexcrown]
python3 run.py test [arguments of pytest]
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ON_EVERY_CORE = ("-n", "auto", "--maxprocesses", "8", "--dist", "worksteal")  # a later `-n 0` wins


def requirements(testing: bool) -> "list[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"]["dev"] if testing else [])]


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def prepare(testing: bool) -> None:
    """Install what `pyproject.toml` asks for, unless exactly that has been installed already."""
    record = HOME / "installed.txt"
    wanted = requirements(testing)
    installed = record.read_text("utf-8").splitlines() if record.exists() and works("-c", "") else []
    if set(wanted) <= set(installed):
        return
    print("Setting up Hexcrown. The first start takes a minute or two.", file=sys.stderr, flush=True)
    if not works("-m", "pip", "--version"):
        installed = []
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(HOME)], stdout=sys.stderr):
            sys.exit(f"Could not create {HOME}. On Debian or Ubuntu, install the package python3-venv.")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted]
    if subprocess.call(install, stdout=sys.stderr):
        sys.exit("Could not install Hexcrown's libraries. The first start needs access to PyPI.")
    record.write_text("\n".join(sorted({*installed, *wanted})), "utf-8")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must start on any Python to say so)
        sys.exit("Hexcrown needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    prepare(testing)
    if testing:
        return subprocess.call([str(PYTHON), "-m", "pytest", *ON_EVERY_CORE, *arguments[1:]], cwd=ROOT)
    # The checkout goes first on the path, and the working folder, with its own `app`, not at all.
    start = f"import sys; sys.path[0] = {str(ROOT)!r}; from app.cli import main; sys.exit(main())"
    command = [str(PYTHON), "-c", start, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
