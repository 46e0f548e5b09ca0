"""Keeping Python's exceptions out of Qt's C++.

PySide leaves an exception from an overridden method pending while Qt goes on, and the next override that Qt
calls may then crash the process. So each of our overrides reports its own exception, and Qt gets the answer
that its own class would have given.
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


def _guard(kind: type) -> None:
    if kind.__module__.startswith("app."):
        base = next(each for each in kind.__mro__ if each.__module__.startswith("PySide6."))
        for name, method in list(vars(kind).items()):
            if isfunction(method) and _CALLED_BY_QT.fullmatch(name) and hasattr(base, name):
                setattr(kind, name, _guarded(method, getattr(base, name)))


@cache
def guard_overrides() -> None:
    """In our classes that exist, and in those that are imported later."""

    def subclassed(kind: Any, /, **options: Any) -> None:
        super(QObject, kind).__init_subclass__(**options)
        _guard(kind)

    kinds: list[type] = [QObject]
    for kind in kinds:
        kinds += set(type.__subclasses__(kind)).difference(kinds)
        _guard(kind)
    QObject.__init_subclass__ = classmethod(subclassed)  # type: ignore[method-assign, assignment]
