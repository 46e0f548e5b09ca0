"""This part's commands."""

from app.ui.menus import Table
from app.ui.workspace import Workspace


def timeline_commands(space: Workspace) -> Table:
    return {}
