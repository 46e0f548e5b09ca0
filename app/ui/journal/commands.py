"""This part's commands."""

from app.ui.menus import Table
from app.ui.workspace import Workspace


def journal_commands(space: Workspace) -> Table:
    return {}
