"""`run.py` must work before anything is installed."""

import ast
import shutil
import subprocess
import sys

import pytest

from app import __version__
from tests.support.processes import PROJECT, environment

pytestmark = pytest.mark.skipif(not (PROJECT / "run.py").exists(), reason="needs a checkout")


def test_it_imports_the_standard_library_alone_and_parses_on_an_old_python():
    tree = ast.parse((PROJECT / "run.py").read_text("utf-8"), feature_version=(3, 7))
    names = {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert "subprocess" in names and names <= sys.stdlib_module_names


def test_a_failed_set_up_says_so_and_is_not_remembered_as_done(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(PROJECT / name, tmp_path)
    result = subprocess.run(
        [sys.executable, tmp_path / "run.py", "--version"],
        env=environment(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr and __version__ not in result.stdout
    assert result.stderr.splitlines()[-1].startswith("Could not")
    assert not (tmp_path / ".venv" / "installed.txt").exists()
