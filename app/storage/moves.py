"""What the GM did in a step, kept as data so that it can be done again."""

import pkgutil
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from operator import index
from typing import Any, get_args, get_origin

import msgspec
from msgspec.structs import asdict, fields, replace

import rules
from app.storage.codec import DamageError, inflate
from app.storage.limits import LARGEST_RECORD
from rules.core.actions import Action, Authority, Done
from rules.core.records import Count, Data, Numbered
from rules.core.state import Change

_encoder = msgspec.json.Encoder(enc_hook=index)  # a NumPy integer is a number too


class Move(Data, frozen=True, omit_defaults=True):
    action: str = ""  # its class's name; none for a script's own action, or one too large to keep
    fields: msgspec.Raw = msgspec.Raw(b"{}")
    authority: Authority = Authority.RULES
    answers: tuple[int, ...] = ()
    pictures: Mapping[str, tuple[Count, str]] = {}  # fields that the step's changes hold: which, and where
    replays: Count = 0  # the id of the first change of the step that this one did again


def _is_declared(kind: type[Action]) -> bool:
    return kind.__module__.startswith("rules.") and kind.apply is not Action.apply


@cache
def declared_actions() -> dict[str, type[Action]]:
    """A file can name these and nothing else."""
    modules = (import_module(found.name) for found in pkgutil.walk_packages(rules.__path__, "rules."))
    return {
        value.__name__: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Action) and _is_declared(value)
    }


def _holders(changes: Sequence[Change], picture: bytes) -> Iterator[tuple[int, str]]:
    for place, change in enumerate(changes):
        for name, value in asdict(change.after).items() if change.after else ():
            if isinstance(value, bytes) and value == picture:
                yield place, name


def pack_move(action: Action, authority: Authority, done: Done, replays: int = 0) -> bytes:
    """A field that is a function, such as a report of progress, is no part of the move."""
    given = {name: value for name, value in asdict(action).items() if not callable(value)}
    pictures = {
        name: holder
        for name, value in given.items()
        if isinstance(value, bytes) and (holder := next(_holders(done.changes, value), None))
    }
    text = b""
    with suppress(TypeError, ValueError):  # a script may pass what is no data, and its step is good without
        if _is_declared(type(action)):
            written = msgspec.Raw(_encoder.encode(given | dict.fromkeys(pictures, b"")))
            move = Move(type(action).__name__, written, authority, done.answers, pictures, replays)
            text = _encoder.encode(move)
    return zlib.compress(text if 0 < len(text) < LARGEST_RECORD else b"{}", 1)


def unpack_move(packed: bytes) -> Move:
    try:
        return msgspec.json.decode(inflate("move", packed, LARGEST_RECORD), type=Move)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise DamageError(f"move: {error!s:.200}") from error


def _built(kind: Any, data: Any) -> Any:
    if isinstance(kind, type) and issubclass(kind, Numbered) and data["id"] == 0:  # one that is to get its id
        return replace(msgspec.convert({**data, "id": 1}, kind), id=0)
    if get_origin(kind) is tuple and get_args(kind)[-1] is ...:
        return tuple(_built(get_args(kind)[0], each) for each in data)
    try:
        return msgspec.convert(data, kind, strict=False)
    except TypeError:  # records carry no tag, so where one of several kinds may stand its fields must tell
        if options := get_args(kind):
            (kind,) = (each for each in options if set(each.__struct_fields__) == set(data))
        return _by_fields(kind, data)


def _by_fields(kind: Any, data: Any) -> Any:
    types = {field.name: field.type for field in fields(kind)}
    return kind(**{name: _built(types[name], value) for name, value in data.items()})


def action_of(move: Move, changes: Sequence[Change]) -> Action | None:
    """None if this release has no such action, or not with such fields. The step itself is none the worse."""
    try:
        action: Action = _by_fields(declared_actions()[move.action], msgspec.json.decode(move.fields))
        for name, (place, at) in move.pictures.items():
            picture = getattr(changes[place].after, at)
            if not type(picture) is type(getattr(action, name)) is bytes:
                return None
            action = replace(action, **{name: picture})
    except (LookupError, ValueError, TypeError, AttributeError, msgspec.DecodeError, RecursionError):
        return None
    return action
