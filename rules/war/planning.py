"""Laying out a clash before any die is rolled."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.calendar import this_year
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.joins import JoinRules
from rules.core.messages import msg
from rules.core.people import LARGEST_MODIFIER, Person, active_person, require_active
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_name
from rules.core.state import State
from rules.court.planning import time_promised
from rules.court.sheets import sheet_of
from rules.hexmap.grid import require_on_map
from rules.hexmap.records import owner_of
from rules.war.forces import power
from rules.war.reckoning import circumstances, shunned, side_name, with_side
from rules.war.records import (
    FLANKS,
    MOST_AVOIDED,
    MOST_CIRCUMSTANCES,
    Arm,
    Circumstance,
    Clash,
    Flank,
    Host,
    Side,
    War,
    arm_of,
    figures,
    stake_name,
)
from rules.war.wars import WarAction, clashes_of


def stakes_open_to(state: State, war: War) -> list[int]:
    """W1."""
    rules = figures(state)
    return [stake for stake in rules.stakes if not war.theatre or stake <= rules.colonial_stake]


def stake_objections(state: State, war: War, side: Side) -> Iterator[Objection]:
    for stake in sorted({host.proposal for host in side.hosts} if side.drawn else {side.stake}):
        if stake and stake not in figures(state).stakes:
            raise ImpossibleError("refusal.no_such_stake", stake=stake_name(stake))
        if stake and stake not in stakes_open_to(state, war):
            yield against("W1", "refusal.colonial_stake", most=stake_name(figures(state).colonial_stake))


def is_staked(side: Side) -> bool:
    return any(host.proposal for host in side.hosts) if side.drawn else bool(side.stake)


def host_objections(state: State, war: War, host: Host, arm: Arm | None = None) -> Iterator[Objection]:
    if not power(state, host.realm, arm or war.arm):
        yield against("W6", "refusal.no_power", name=state.get(Realm, host.realm).name)
    yield from people_objections(state, host.people)


def people_objections(state: State, people: tuple[int, ...]) -> Iterator[Objection]:
    for person in (require_active(state, person) for person in people):
        left = max(sheet_of(state, person.id).time - time_promised(state, person), 0)
        cost = figures(state).time
        if left < cost:
            yield against("W7", "refusal.no_time", name=person.name, cost=cost, left=left)


def _require_coherent(state: State, clash: Clash) -> None:
    for person in clash.people:
        if clash.people.count(person) > 1:
            raise ImpossibleError("refusal.two_places", name=state.get(Person, person).name)
    if any(all(host.shunned for host in side.hosts) for side in clash.sides):
        raise ImpossibleError("refusal.all_avoided")
    require_between(len(shunned(clash)), 0, MOST_AVOIDED)


def require_plan(state: State, clash_id: int) -> Clash:
    clash = state.get(Clash, clash_id)
    if clash.stage != "plan":
        raise ImpossibleError("refusal.clash_under_way")
    return clash


def _tidy_circumstances(side: Side) -> Side:
    require_between(len(side.labelled), 0, MOST_CIRCUMSTANCES)
    for each in side.all_circumstances:
        require_between(each.modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    tidy = (replace(each, label=tidy_name(each.label, optional=True)) for each in side.labelled)
    return replace(side, labelled=tuple(tidy))


class OpenClash(WarAction, frozen=True):
    """This year's clash in a war: every army that can take the field, under last year's commanders.

    A war by land and sea has one on each, and `arm` says which this is.
    """

    war: int
    arm: Arm | None = None

    def objections(self, state: State) -> Iterator[Objection]:
        war = state.get(War, self.war)
        arm = self.arm or war.arm
        earlier = clashes_of(state, war.id, arm)
        if not war.open:
            raise ImpossibleError("refusal.at_peace")
        if arm not in war.arms:
            raise ImpossibleError(f"refusal.not_by_{arm}")
        if any(clash.stage != "done" for clash in earlier):
            raise ImpossibleError("refusal.clash_under_way")
        if sum(clash.year == this_year(state) for clash in earlier) >= figures(state).clashes_a_year:
            yield against("W1", "refusal.one_clash_a_year")

    def apply(self, draft: Draft) -> None:
        war = draft.get(War, self.war)
        arm = self.arm or war.arm
        last = (host for clash in clashes_of(draft, war.id, arm)[-1:] for host in clash.hosts)
        commanders = {host.realm: host.commander for host in last if active_person(draft, host.commander)}

        def side(realms: tuple[int, ...]) -> Side:
            able = [realm for realm in realms if power(draft, realm, arm)] or list(realms)
            return Side(tuple(Host(realm, commanders.get(realm, 0)) for realm in able), able[0])

        sides = side(war.sides[0]), side(war.sides[1])
        draft.put(Clash(draft.new_id(Clash), war.id, this_year(draft), sides, arm=arm))
        key = f"journal.{arm}_clash_opened" if war.both else "journal.clash_opened"
        draft.log(war.sides[0][0], msg(key, name=war.name))


class PlanSide(WarAction, frozen=True):
    """A side's armies, people, stake and circumstances. The journal keeps its stake to the GM."""

    discreet = True
    clash: int
    flank: Flank
    side: Side

    def objections(self, state: State) -> Iterator[Objection]:
        clash = require_plan(state, self.clash)
        war, old = state.get(War, clash.war), clash.sides[self.flank]
        realms = [host.realm for host in self.side.hosts]
        if not realms:
            raise ImpossibleError("refusal.empty_side")
        for realm in (*realms, self.side.leader):
            if realm not in war.sides[self.flank] or realms.count(realm) > 1:
                raise ImpossibleError("refusal.both_sides", name=state.get(Realm, realm).name)
        _tidy_circumstances(self.side)
        for number in (self.side.stake, *(host.proposal for host in self.side.hosts)):
            require_between(number, 0)
        for host in self.side.hosts:
            for person in host.people:
                state.get(Person, person)
        _require_coherent(state, with_side(clash, self.flank, self.side))
        yield from stake_objections(state, war, self.side)
        # Only what this edit brings in is judged, so that a side gone stale can be mended piece by piece.
        known = {(host.realm, person) for host in old.hosts for person in (0, *host.people)}
        for host in self.side.hosts:
            fresh = tuple(person for person in host.people if (host.realm, person) not in known)
            yield from people_objections(state, fresh)
            if (host.realm, 0) not in known:
                yield from host_objections(state, war, Host(host.realm), arm_of(state, clash))

    def apply(self, draft: Draft) -> None:
        side = replace(self.side, hosts=tuple(replace(host, avoided=False) for host in self.side.hosts))
        draft.put(with_side(draft.get(Clash, self.clash), self.flank, _tidy_circumstances(side)))
        draft.log(side.leader, msg("journal.side_planned", name=side_name(draft, side)))


class SetCircumstances(WarAction, frozen=True):
    """W5: all of a side's circumstances, at any time before the battle is rolled."""

    discreet = True
    clash: int
    flank: Flank
    circumstances: tuple[Circumstance, ...]

    def apply(self, draft: Draft) -> None:
        clash = draft.get(Clash, self.clash)
        if not clash.before_battle:
            raise ImpossibleError("refusal.battle_rolled")
        side = _tidy_circumstances(
            replace(clash.sides[self.flank], circumstances=0, labelled=self.circumstances)
        )
        draft.put(with_side(clash, self.flank, side))
        amount = circumstances(side)
        line = msg("journal.circumstances", name=side_name(draft, side), by=amount.value)
        draft.log(side.leader, line, amount=amount)


class ChooseGround(WarAction, frozen=True):
    """W4: whose land it is. With a hex and no side named, the hex's owner is proposed."""

    clash: int
    home: Flank | None = None
    hex: Hex | None = None

    def apply(self, draft: Draft) -> None:
        clash, home = require_plan(draft, self.clash), self.home
        if self.hex:
            require_on_map(draft, self.hex)
            if home is None and draft.get(JoinRules).home_by_hex:
                sides = draft.get(War, clash.war).sides
                home = next((flank for flank in FLANKS if owner_of(draft, self.hex) in sides[flank]), None)
        draft.put(replace(clash, home=home, hex=self.hex))
        whose = msg("war.neutral") if home is None else side_name(draft, clash.sides[home])
        draft.log(clash.sides[0].leader, msg("journal.ground", name=whose), self.hex)
