"""A year's fighting in a post."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from app.report.prose import PostWords, sentence
from rules.core.journal import Entry
from rules.core.messages import Argument, Message, exactly, listing
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.state import State
from rules.war.records import Clash, Side, War

# The losses are told by side, and a general's record is on their sheet.
_UNTOLD = ("journal.shift", "journal.laurels")
_ALIKE = {"journal.stake_drawn": "journal.stake_named", "journal.fell": "journal.survived"}


def _side(prose: PostWords, known: State, side: Side) -> str:
    hosts = []
    for host in side.hosts:
        realm, commander = known.find(Realm, host.realm), known.find(Person, host.commander)
        name = prose.words(realm.name) if realm else ""
        hosts.append(prose.line("led", name=name, commander=listing([commander.name])) if commander else name)
    return ", ".join(hosts)


def _purpose(entry: Entry) -> tuple[Argument, Argument]:
    """What an opposed roll is for, and whose it is."""
    what = entry.message.args["what"]
    args = what.args if isinstance(what, Message) else {}
    return args.get("what", what), args.get("name", "")


def _rolls(prose: PostWords, entries: Sequence[Entry]) -> Iterator[str]:
    for first in range(0, len(entries), 2):
        pair = [(each, each.amount) for each in entries[first : first + 2] if each.amount]
        sums = (
            prose.line(
                "side_roll",
                name=prose.words(_purpose(entry)[1]),
                total=exactly(roll.exact),
                terms=prose.terms(roll),
            )
            for entry, roll in pair
        )
        yield prose.line("opposed", what=prose.words(_purpose(entries[first])[0]), sums=", ".join(sums))


def _steps(prose: PostWords, story: Sequence[Entry]) -> Iterator[str]:
    """A line for each step. What a roll decides follows it in the same line."""
    told = (each for each in story if each.message.key not in _UNTOLD)
    for key, group in groupby(told, key=lambda each: _ALIKE.get(each.message.key, each.message.key)):
        entries = list(group)
        said = [{name: prose.words(value) for name, value in each.message.args.items()} for each in entries]
        keys = [each.message.key.removeprefix("journal.") for each in entries]
        items = (prose.line(key, **args) for key, args in zip(keys, said, strict=True))
        match key:
            case "journal.opposed":
                yield from (f"\n{line}" for line in _rolls(prose, entries))
            case "journal.stake_named":
                yield "\n" + prose.listed("stakes", items)[0]
            case "journal.side_loss":
                yield "\n" + prose.listed("losses", items)[0]
            case "journal.survived":
                yield "\n" + " ".join(map(sentence, items))
            case "journal.stake_applies" | "journal.won":
                yield from (f" {item}" for item in items)
            case _:
                yield from (f" {sentence(prose.words(each.message))}" for each in entries)


def clash_report(prose: PostWords, known: State, clash: Clash) -> str:
    first, second = (_side(prose, known, side) for side in clash.sides)
    war = known.get(War, clash.war)
    steps = prose.line("sides", first=first, second=second) + "".join(_steps(prose, clash.story))
    return "\n".join((f"### {prose.words(war.name)}", *(f"• {step}" for step in steps.splitlines())))
