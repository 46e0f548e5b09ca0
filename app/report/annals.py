"""A period's journal, date by date and realm by realm: whole, or with its bookkeeping summed up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from app.formats.report.document import Annal, Deed, Doings
from app.report.lettering import GOLD
from app.text.phrases import entry_text
from app.text.words import say, tr
from rules.core.calendar import date, year_and_month
from rules.core.journal import Entry
from rules.core.lines import LINES, line_kind
from rules.core.messages import Argument, Message, listing, msg
from rules.core.realms import Realm
from rules.core.remarks import TOPIC
from rules.core.state import State

_BUILT, _SEATED = "annals.built", "annals.seated"  # the sums that give names; the others count


def _sums(messages: Sequence[Message]) -> Iterator[str]:
    counts = Counter(line_kind(message).summed for message in messages)
    counted = dict.fromkeys(kind.summed for kind in LINES.values() if kind.summed in counts)
    if land := [msg(key, n=counts[key]) for key in counted if key not in (_BUILT, _SEATED)]:
        yield tr("annals.land", what=listing(land))
    built: dict[str, Counter[str]] = {}
    seated: list[Argument] = []
    for message in messages:
        args, summed = message.args, line_kind(message).summed
        if summed == _BUILT:
            built.setdefault(say(args.get("name", "")), Counter())[
                say(args.get("building", args.get("new", "")))
            ] += 1
        elif summed == _SEATED:
            seated.append(msg("chronicle.of_realm", name=args.get("name", ""), realm=args.get("office", "")))
    for city, buildings in built.items():
        several = (name if n == 1 else msg("part.several", name=name, n=n) for name, n in buildings.items())
        yield tr(_BUILT, city=city, what=listing(several))
    if seated:
        yield tr(_SEATED, who=listing(seated))


def _deeds(entries: Sequence[Entry], whole: bool) -> list[Deed]:
    summed = [not whole and not entry.secret and line_kind(entry.message).summed for entry in entries]
    told = [
        Deed(
            entry_text(entry if whole else replace(entry, ruling=False)),
            entry.tone,
            entry.topic == TOPIC,
            entry.secret,
        )
        for entry, is_summed in zip(entries, summed, strict=True)
        if not is_summed
    ]
    sums = _sums([entry.message for entry, is_summed in zip(entries, summed, strict=True) if is_summed])
    return sorted([*told, *map(Deed, sums)], key=lambda deed: deed.own)


def annals(state: State, entries: Iterable[Entry], whole: bool) -> Iterator[Annal]:
    """The oldest first. At each date the players' realms come first, and the world at large last."""

    def rank(entry: Entry) -> tuple[bool, bool, int]:
        realm = state.find(Realm, entry.realm)
        return not entry.realm, not realm or realm.npc, entry.realm

    for name, group in groupby(
        sorted(entries, key=lambda each: each.month), lambda each: date(state, each.month)
    ):
        doings, of_date = [], sorted(group, key=rank)
        for number, own in groupby(of_date, lambda each: each.realm):
            realm = state.find(Realm, number)
            doings.append(
                Doings(realm.name if realm else "", realm.colour if realm else GOLD, _deeds(list(own), whole))
            )
        year = tr("calendar.year_only", year=year_and_month(state, of_date[0].month)[0])
        yield Annal(year, say(name), doings)
