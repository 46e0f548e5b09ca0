"""Keeping Python's exceptions out of Qt's C++.

When Python has called into Qt, as `show()` does, PySide leaves an exception from an overridden method pending
while Qt goes on, and the next override that Qt calls may crash the process. Neither `sys.excepthook` nor
`QApplication.notify` sees it in time. So each of our overrides reports its own exception, and Qt gets the
answer that its own class would have given.
"""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from inspect import isfunction
from typing import Any

from PySide6.QtCore import QObject

_CALLED_BY_QT = re.compile(
    r"\w*(Event|Hint|ForWidth|Count|Data|Editor|Popup|FetchMore)"
    r"|event|eventFilter|paint|data|flags|fetchMore|focusNextPrevChild|initStyleOption"
)


def _guarded(ours: Callable[..., Any], theirs: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(ours)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return ours(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())
        with suppress(Exception):  # Qt's own may be abstract
            return theirs(*arguments, **named)

    return guarded


@cache
def _guard(kind: type) -> None:
    if kind.__module__.startswith("app."):
        base = next(each for each in kind.__mro__ if each.__module__.startswith("PySide6."))
        for name, method in list(vars(kind).items()):
            if isfunction(method) and _CALLED_BY_QT.fullmatch(name) and hasattr(base, name):
                setattr(kind, name, _guarded(method, getattr(base, name)))


def guard_overrides(kind: type = QObject) -> None:
    """In those of our classes that are loaded. Qt's own are left as they are."""
    heirs: list[type] = type.__subclasses__(kind)
    for each in heirs:
        _guard(each)
        guard_overrides(each)
