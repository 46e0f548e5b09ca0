"""Long work that shows how far it is, and can be cancelled."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from app.ui.widgets.basics import styled
from app.ui.widgets.fields import Dialog

T = TypeVar("T")
QUIET_SECONDS = 0.25  # work that ends sooner shows nothing


class _CancelledError(Exception):
    pass


def lasting_dialog() -> QWidget | None:
    """The dialog on top, for a message or a question to stand on. One that shows progress would vanish."""
    top = QApplication.activeModalWidget()
    return top.parentWidget() if top and top.objectName() == "working" else top


def with_progress(
    parent: QWidget, title: str, work: Callable[[Callable[[int, int], None]], T], quiet: float = QUIET_SECONDS
) -> T | None:
    """The work's result, or None if the GM cancelled it.

    The work is given a function to call often with how much is done and of how much (0 if unknown).
    Cancelling raises from that call, so the work must clean up as it does for any failure.
    """
    dialog, bar = Dialog(parent.window(), title.rstrip("…")), styled(QProgressBar(), name="progress")
    styled(dialog, name="working").ok.hide()
    dialog.extra.addWidget(bar)
    cancelled: list[bool] = []
    dialog.rejected.connect(lambda: cancelled.append(True))
    shown_at = perf_counter() + quiet

    def progress(done: int, total: int) -> None:
        if perf_counter() >= shown_at:
            bar.setRange(0, total)
            bar.setValue(done)
            if not dialog.isVisible():
                dialog.open()
            QApplication.processEvents()
        if cancelled:
            raise _CancelledError

    try:
        return work(progress)
    except _CancelledError:
        return None
    finally:
        if not cancelled:
            dialog.accept()
