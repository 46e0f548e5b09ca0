"""The GM's own counters, such as a realm's fame."""

from collections.abc import Iterator

from rules.core.actions import Action, RealmAction
from rules.core.audiences import GM_ALONE, Concealable, Told, tidy_audience
from rules.core.draft import Draft
from rules.core.messages import Message, Phrase, msg
from rules.core.people import Person
from rules.core.realms import Belonging, Realm
from rules.core.records import Count
from rules.core.refusals import LARGEST_NUMBER, LONGEST_NAME, ImpossibleError, require_between, tidy_name
from rules.core.state import State


class Tally(Concealable, Belonging, frozen=True):
    kind = "tally"
    name: str
    value: int = 0
    person: Count = 0  # a character of the realm; 0 is the realm itself
    secret: bool = False
    told: Told = ()


def tallies_of(state: State, realm: int, person: int = 0) -> list[Tally]:
    return [tally for tally in state.all(Tally) if (tally.realm, tally.person) == (realm, person)]


def tally_faults(state: State) -> Iterator[str]:
    for tally in state.all(Tally):
        stranger = tally.person and state.get(Person, tally.person).realm != tally.realm
        if stranger or abs(tally.value) > LARGEST_NUMBER or not 0 < len(tally.name) <= LONGEST_NAME:
            yield f"tally {tally.id}"


def owner_name(state: State, tally: Tally) -> Phrase:
    return state.get(Person, tally.person).name if tally.person else state.get(Realm, tally.realm).name


def tally_title(state: State, tally: Tally) -> Phrase:
    return msg("secret.tally", owner=owner_name(state, tally), name=tally.name, value=tally.value)


def _log(draft: Draft, tally: Tally, message: Message) -> None:
    line = msg("journal.tally", owner=owner_name(draft, tally), what=message)
    with draft.known_to(tally.audience):
        draft.log(tally.realm, line)


def _log_value(draft: Draft, tally: Tally, before: int) -> None:
    _log(draft, tally, msg("counter.changed", name=tally.name, before=before, after=tally.value))


class WriteTally(RealmAction, frozen=True):
    """Add a counter to a realm or to one of its characters, or change the one numbered `tally`."""

    tally_name: str
    value: int = 0
    secret: bool = False
    person: int = 0
    tally: int = 0
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Realm, self.realm).id
        if self.person and (person := draft.get(Person, self.person)).realm != realm:
            raise ImpossibleError("refusal.foreigner", name=person.name)
        name, siblings = tidy_name(self.tally_name), tallies_of(draft, realm, self.person)
        if any(each.id != self.tally and each.name.casefold() == name.casefold() for each in siblings):
            raise ImpossibleError("refusal.same_tally", name=name)
        old = next((each for each in siblings if each.id == self.tally), None)
        if self.tally and old is None:
            raise ImpossibleError("refusal.missing", kind=Tally.kind)
        number, value = self.tally or draft.new_id(Tally), require_between(self.value)
        audience = tidy_audience(self.secret, self.told)
        new = draft.put(Tally(number, realm, name, value, self.person).told_to(audience))
        if old is None or (old.secret and not new.secret):
            _log(draft, new, msg("counter.added", name=name, value=value))
        # A line that gives the earlier name or value is as secret as they were.
        hidden = new.told_to(GM_ALONE) if old and old.secret and old.audience != audience else new
        if old and old.name != name:
            _log(draft, hidden, msg("counter.renamed", before=old.name, after=name))
        if old and old.value != value:
            _log_value(draft, hidden, old.value)
        if old and new.secret and not old.secret:
            _log(draft, new, msg("counter.hidden", name=name))


class StepTally(Action, frozen=True):
    tally: int
    by: int

    def apply(self, draft: Draft) -> None:
        before = draft.get(Tally, self.tally).value
        _log_value(draft, draft.update(Tally, self.tally, value=require_between(before + self.by)), before)


class RemoveTally(Action, frozen=True):
    tally: int

    def apply(self, draft: Draft) -> None:
        tally = draft.get(Tally, self.tally)
        draft.delete(tally)
        _log(draft, tally, msg("counter.removed", name=tally.name))
