"""A period's journal, date by date and realm by realm: whole, or with its bookkeeping summed up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from app.formats.report.document import Annal, Deed, Doings
from app.report.kinds import KINDS, keys
from app.report.lettering import GOLD
from app.text.phrases import entry_text
from app.text.words import say, tr
from rules.core.calendar import date, year_and_month
from rules.core.journal import Entry
from rules.core.messages import Argument, Message, listing, msg
from rules.core.realms import Realm
from rules.core.remarks import TOPIC
from rules.core.state import State

_NEWS = keys("deed", "annexed city free_town district") | keys(
    "journal",
    "founded dissolved anarchy_began anarchy_ended abandoned hex_lost lost_with_it hexes_given "
    "hexes_taken feature vacated slain person_removed city_renamed city_removed capital destroyed army "
    "asset tally event trouble trouble_ended event_revealed effect played_out rules_changed state_founded "
    "faction_founded crowned now_active now_retired now_dead replaced order_done made_public exposed "
    "motion movement_founded movement_stage movement_dissolved risen shift war peace clash_opened won "
    "no_winner side_loss fell battle battle_over corruption revolt purged",
)
_COUNTED = ("deed.claimed", "deed.road", "deed.farm")
_SUMMED = (*_COUNTED, "deed.built", "deed.upgraded", "journal.appointed")
_DATES = ("journal.new_month", "journal.new_date")  # which the headings say


def _gist(entry: Entry) -> Message:
    """What was done, without what it cost."""
    message = entry.message
    inner = message.args.get({"journal.treasury": "why", "journal.plain": "what"}.get(message.key, ""))
    return inner if isinstance(inner, Message) and inner.key.startswith("deed.") else message


def _is_news(entry: Entry) -> bool:
    if entry.order and entry.message.key == "journal.check":
        return True
    if entry.ruling and entry.message.key == "journal.shift":  # a value typed in, as when a sheet is set up
        return False
    struck = entry.topic == "event" and ("key", entry.message.key) not in KINDS["dice"]
    return struck or entry.topic == TOPIC or ("key", _gist(entry).key) in _NEWS


def worth_telling(entries: Iterable[Entry], whole: bool) -> Iterator[Entry]:
    for entry in entries:
        if entry.message.key not in _DATES if whole else _is_news(entry) or _gist(entry).key in _SUMMED:
            yield entry if whole else replace(entry, message=_gist(entry))


def _sums(messages: Sequence[Message]) -> Iterator[str]:
    counts = Counter(message.key for message in messages)
    if land := [msg(f"annals.{key.partition('.')[2]}", n=counts[key]) for key in _COUNTED if counts[key]]:
        yield tr("annals.land", what=listing(land))
    built: dict[str, Counter[str]] = {}
    seated: list[Argument] = []
    for message in messages:
        args = message.args
        if message.key in ("deed.built", "deed.upgraded"):
            built.setdefault(say(args.get("name", "")), Counter())[
                say(args.get("building", args.get("new", "")))
            ] += 1
        elif message.key == "journal.appointed":
            seated.append(msg("chronicle.of_realm", name=args.get("name", ""), realm=args.get("office", "")))
    for city, buildings in built.items():
        several = (name if n == 1 else msg("part.several", name=name, n=n) for name, n in buildings.items())
        yield tr("annals.built", city=city, what=listing(several))
    if seated:
        yield tr("annals.seated", who=listing(seated))


def _deeds(entries: Sequence[Entry], whole: bool) -> list[Deed]:
    summed = [not whole and not entry.secret and entry.message.key in _SUMMED for entry in entries]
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
