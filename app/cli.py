"""The `hexcrown` command. Each command imports what it needs, so that the others start quickly."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NoReturn

from app import __version__
from app.errors import UserError
from app.i18n import Translator, system_language
from rules.core.messages import Argument, msg
from rules.core.refusals import ImpossibleError, require_between


def _say(key: str, **args: Argument) -> str:
    return Translator(system_language()).say(msg(key, **args))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("error.usage", detail=message)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xх×*]\s*([0-9]{1,9})\s*", text.lower())
    if not match:
        raise UserError("error.size", text=text[:40])
    return int(match[1]), int(match[2])


def _new(options: argparse.Namespace) -> None:
    from app.demo import create_court, create_demo
    from app.formats.rulesets import default_rule_set
    from app.session import Session
    from rules.campaign.new import new_campaign
    from rules.hexmap.grid import USUAL_SIZE, Grid

    if options.demo:
        session = create_demo(options.file, system_language(), options.size)
    elif options.court:
        grid = Grid(*(options.size or USUAL_SIZE))
        campaign = new_campaign(default_rule_set(), grid, systems=("court", "war"))
        session = create_court(options.file, campaign, system_language())
    else:
        grid = Grid(*(options.size or USUAL_SIZE))
        session = Session.create(options.file, new_campaign(default_rule_set(), grid))
    session.close()
    print(_say("cli.created", file=str(options.file)))


def _check(options: argparse.Namespace) -> None:
    from app.storage.check import check

    print(_say("cli.sound", file=str(options.file), **check(options.file)._asdict()))


def _export(options: argparse.Namespace) -> None:
    from app.session import Session

    with closing(Session.open(options.file, writable=False)) as session:
        session.export(options.out)
    print(_say("cli.created", file=str(options.out)))


def _advance(options: argparse.Namespace) -> None:
    from app.dice import AppDice
    from app.session import Session
    from rules.campaign.month import MOST_MONTHS, figures_now
    from rules.core.calendar import date, now
    from rules.core.realms import Realm
    from rules.kingdom.records import Kingdom

    months = require_between(options.months, 1, MOST_MONTHS)
    with closing(Session.open(options.file)) as session:
        played = sum(1 for _ in session.advance(months, AppDice(Random(options.seed))))
        state = session.campaign
    print(_say("advance.done", n=played, date=date(state, now(state))))
    for kingdom in state.all(Kingdom):
        realm = state.get(Realm, kingdom.realm)
        end = figures_now(state, realm.id)
        print(_say("cli.realm", name=realm.name, size=end.size, treasury=end.treasury, unrest=end.unrest))


def _window(options: argparse.Namespace) -> None:
    from app.qt_libraries import require_qt

    require_qt()
    from app.ui.application import run

    run(options.file)


_COMMANDS: dict[str, Callable[[argparse.Namespace], None]] = {
    "new": _new,
    "check": _check,
    "export": _export,
    "advance": _advance,
}


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="hexcrown", description=_say("cli.about"))
    parser.add_argument("--version", action="version", version=f"Hexcrown {__version__}")
    if not arguments or not (arguments[0] in _COMMANDS or arguments[0] in ("-h", "--help")):
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
        parser.set_defaults(run=_window)
        return parser.parse_args(arguments)
    parser.usage = "hexcrown [FILE]\n       hexcrown COMMAND FILE ..."
    commands = parser.add_subparsers(metavar="COMMAND", prog="hexcrown")
    sub = {}
    for name, run in _COMMANDS.items():
        sub[name] = commands.add_parser(
            name, help=_say(f"cli.help.{name}"), description=_say(f"cli.help.{name}")
        )
        sub[name].add_argument("file", type=Path, metavar="FILE")
        sub[name].set_defaults(run=run)
    sub["new"].add_argument("--size", type=_size, metavar="WxH", help=_say("cli.help.size"))
    starts = sub["new"].add_mutually_exclusive_group()
    for start in ("demo", "court"):
        starts.add_argument(f"--{start}", action="store_true", help=_say(f"cli.help.{start}"))
    sub["export"].add_argument("out", type=Path, metavar="OUT.json")
    sub["advance"].add_argument(
        "--months", type=int, required=True, metavar="N", help=_say("cli.help.months")
    )
    sub["advance"].add_argument("--seed", type=int, metavar="S", help=_say("cli.help.seed"))
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = 1
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        options.run(options)
    except UserError as error:
        reason = error.message
        status = 2 if reason.key == "error.usage" else 1
    except ImpossibleError as error:
        reason = error.objection.reason
    except KeyboardInterrupt:
        reason, status = msg("error.interrupted"), 130
    except Exception as error:
        reason = msg("error.unexpected", detail=repr(error)[:300])
    else:
        return 0
    print("hexcrown:", *_say("journal.plain", what=reason).splitlines(), file=sys.stderr)
    return status
