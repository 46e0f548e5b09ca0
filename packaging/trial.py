"""Trying a packed build as a GM would get it: away from the checkout, and with no Python."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from project import VERSION, BuildError, announce, run

MOST_SECONDS = 900
Starter = Callable[..., str]  # runs a program with its arguments, and returns what it printed
_KEPT = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "SYSTEMROOT", "TEMP", "TMP")


@contextmanager
def awkward_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="Мои игры ", ignore_cleanup_errors=True) as name:
        yield Path(name)


def unpack(archive: Path, folder: Path) -> None:
    if sys.platform == "darwin":
        run("ditto", "-x", "-k", archive, folder)
    else:
        shutil.unpack_archive(archive, folder)


def output_of(*command: str | Path, env: dict[str, str], cwd: Path) -> str:
    try:
        done = subprocess.run(command, input=b"", capture_output=True, env=env, cwd=cwd, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise BuildError(str(error)) from None
    printed, errors = (each.decode("utf-8", "replace") for each in (done.stdout, done.stderr))
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))} ended with {done.returncode}:\n{printed}{errors}")
    return printed


def bare_starter(folder: Path) -> Starter:
    """`folder` is both the home and the whole of the search path."""
    env = {name: os.environ[name] for name in _KEPT if name in os.environ}
    env |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "HEXCROWN_HOME"), str(folder))
    env["LANG"] = "C.UTF-8"
    return lambda *command: output_of(*command, env=env, cwd=folder)


def try_commands(start: Starter, program: Path, folder: Path) -> None:
    """`start` must run it in `folder`, and name that as `HEXCROWN_HOME`."""
    announce(f"Trying the commands of {program}")
    if (said := start(program, "--version").strip()) != f"Hexcrown {VERSION}":
        raise BuildError(f"--version says {said!r}")
    campaign = "Наша кампания.hexcrown"
    start(program, "new", campaign, "--size", "24x20", "--generate", "1")
    start(program, "backup", campaign)
    start(program, "export", campaign, "Карта.png")
    if campaign not in (said := start(program, "check", campaign)):
        raise BuildError(f"check says {said!r}")
    for made in ("Карта.png", "backups/*/*"):
        if not any(file.stat().st_size for file in folder.glob(made)):
            raise BuildError(f"the commands have not written {made}")


def try_window(start: Starter, program: Path) -> None:
    announce(f"Running the self-test of {program}")
    said = start(program, "--self-test")
    print(said.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), end="", flush=True)
