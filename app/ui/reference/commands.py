"""This part's commands."""

from app.ui.menus import Table
from app.ui.workspace import Workspace


def reference_commands(space: Workspace) -> Table:
    return {}
