"""The folder of backups is where the first release put it."""

import os
import sys
from pathlib import Path

import pytest

from app.folders import data_folder


def test_the_usual_folder(monkeypatch):
    monkeypatch.delenv("HEXCROWN_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Application Support"}
    assert data_folder() == Path(usual.get(sys.platform, "~/.local/share"), "Hexcrown").expanduser()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such variable")
def test_a_folder_that_the_desktop_names(monkeypatch, tmp_path):
    monkeypatch.delenv("HEXCROWN_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert data_folder() == tmp_path / "Hexcrown"
