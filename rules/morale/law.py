"""M7 to M9: Moral Law, corruption and provinces."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.amounts import Amount, percent_down, percent_up, total
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.joins import Corruption, JoinRules, corruption_of, less_corruption, tax_cut
from rules.core.messages import Listing, listing, msg
from rules.core.questions import Roll
from rules.core.realms import Realm, belongings, realm_or_new
from rules.core.refusals import ImpossibleError, Objection, against, require_between, tidy_name
from rules.core.state import State
from rules.hexmap.grid import require_on_map
from rules.hexmap.records import owner_of
from rules.morale.records import MoraleAction, Morals, Province, figures


def provinces_of(state: State, realm: int) -> list[Province]:
    return belongings(state, realm, Province)


def land_of(state: State, province: Province) -> list[Hex]:
    """Those of its hexes that the realm still owns."""
    drawn = province.hexes if state.get(JoinRules).provinces_on_map else ()
    return [hex for hex in drawn if owner_of(state, hex) == province.realm]


def season_taxes(state: State, realm: int) -> Amount:
    """M8."""
    percent = figures(state).tax_percent
    paying = (province for province in provinces_of(state, realm) if not province.in_revolt)
    lines = (Amount(province.name, percent_down(province.wealth, percent)) for province in paying)
    return less_corruption(state, realm, total(msg("morale.taxes"), lines, "M8"))


def purge_price(state: State, realm: int) -> Amount:
    """M9."""
    percent = figures(state).purge_percent
    lines = (Amount(each.name, percent_up(each.wealth, percent)) for each in provinces_of(state, realm))
    return total(msg("morale.purge_price"), lines, "M9")


def seasons_to_next_level(state: State, realm: int) -> int | None:
    """How many more seasons of negative Moral Law it takes. None at the highest level."""
    rules, corruption = figures(state), corruption_of(state, realm)
    return (
        None
        if corruption.level >= rules.highest_corruption
        else max(rules.seasons_a_level - corruption.seasons, 1)
    )


def revolt_roll(state: State, name: str) -> Roll:
    rules = figures(state)
    rising = tuple(range(max(rules.revolt_face, 1), rules.revolt_die + 1))
    return Roll(msg("morale.revolt_of", name=name), rules.revolt_die, rising)


def level_effects(state: State, level: int) -> Listing:
    rules = figures(state)
    effects = [
        msg("corruption.morale", by=level * rules.morale_a_level),
        msg("corruption.taxes", percent=tax_cut(state, level)),
    ]
    if level >= rules.decay_from:
        effects.append(msg("corruption.decay", percent=rules.decay_percent))
    if level >= rules.revolt_from:
        effects.append(msg("corruption.revolts", sides=rules.revolt_die, face=rules.revolt_face))
    return listing(effects)


def corrupt(draft: Draft, morals: Morals) -> None:
    """M7."""
    rules, old = figures(draft), corruption_of(draft, morals.realm)
    if morals.law >= 0:
        draft.put(replace(old, seasons=0 if rules.consecutive else old.seasons))
    elif (left := seasons_to_next_level(draft, morals.realm)) == 1:
        level = draft.put(Corruption(morals.realm, old.level + 1)).level
        draft.log(
            morals.realm,
            msg("journal.corruption", level=level, effects=level_effects(draft, level)),
            tone="bad",
        )
    elif left:
        draft.put(replace(old, seasons=old.seasons + 1))


def pass_season(draft: Draft, realm: int) -> None:
    """Corruption first, then decay, revolts and taxes."""
    rules = figures(draft)
    corrupt(draft, draft.get(Morals, realm))
    level = corruption_of(draft, realm).level
    for province in provinces_of(draft, realm):
        if level >= rules.decay_from and (loss := percent_down(province.wealth, rules.decay_percent)):
            after = draft.update(Province, province.id, wealth=province.wealth - loss).wealth
            draft.log(
                realm,
                msg("journal.decay", name=province.name, before=province.wealth, after=after),
                tone="bad",
            )
        if level >= rules.revolt_from and not province.in_revolt:
            roll = revolt_roll(draft, province.name)
            face = draft.roll(roll)
            risen = draft.update(Province, province.id, in_revolt=face in (roll.passing or ())).in_revolt
            line = msg(
                "journal.revolt" if risen else "journal.no_revolt",
                name=province.name,
                sides=roll.sides,
                face=face,
            )
            draft.log(realm, line, next(iter(province.hexes), None), tone="bad" if risen else "plain")
    taxes = season_taxes(draft, realm)
    if taxes.parts:
        coffers = draft.update(Morals, realm, coffers=draft.get(Morals, realm).coffers + taxes.value).coffers
        draft.log(
            realm,
            msg(
                "journal.season_taxes", name=draft.get(Realm, realm).name, taxes=taxes.value, coffers=coffers
            ),
            amount=taxes,
        )


class SetMorals(MoraleAction, frozen=True):
    """A realm's Moral Law and the rest. Realm 0 makes a new realm of that name."""

    ruling = True
    realm: int
    law: int = 0
    ideology: int = 0
    corruption: int | None = None
    coffers: int | None = None
    realm_name: str = ""
    colour: str = "#14766e"

    def apply(self, draft: Draft) -> None:
        rules = figures(draft)
        realm = realm_or_new(draft, self.realm, self.realm_name, self.colour, npc=False)
        old = draft.find(Morals, realm.id) or Morals(realm.id)
        ideology = require_between(self.ideology, 0, rules.highest_ideology)
        coffers = old.coffers if self.coffers is None else require_between(self.coffers)
        draft.put(Morals(realm.id, require_between(self.law), ideology, coffers))
        if self.corruption is not None and self.corruption != corruption_of(draft, realm.id).level:
            draft.put(Corruption(realm.id, require_between(self.corruption, 0, rules.highest_corruption)))
        level = corruption_of(draft, realm.id).level
        draft.log(
            realm.id, msg("journal.morals", name=realm.name, law=self.law, ideology=ideology, level=level)
        )


class WriteProvince(MoraleAction, frozen=True):
    """Add a province, or change the one numbered `province`; this is also how order is restored."""

    ruling = True
    realm: int
    province_name: str
    wealth: int
    in_revolt: bool = False
    province: int = 0

    def apply(self, draft: Draft) -> None:
        name, wealth = tidy_name(self.province_name), require_between(self.wealth, 0)
        number = (
            self.province
            or draft.put(Province(draft.new_id(Province), draft.get(Morals, self.realm).realm, name, 0)).id
        )
        province = draft.update(Province, number, name=name, wealth=wealth, in_revolt=self.in_revolt)
        order = msg("morale.in_revolt" if self.in_revolt else "morale.in_order")
        draft.log(province.realm, msg("journal.province", name=name, wealth=wealth, order=order))


class RemoveProvince(MoraleAction, frozen=True):
    ruling = True
    province: int

    def apply(self, draft: Draft) -> None:
        province = draft.get(Province, self.province)
        draft.remove(province, province.realm, province.name)


class DrawProvince(MoraleAction, frozen=True):
    """Add the realm's own hexes among these to a province, out of any other; or take them away."""

    province: int
    hexes: tuple[Hex, ...]
    present: bool = True

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        province = draft.get(Province, self.province)
        hexes = {hex for hex in self.hexes if not self.present or owner_of(draft, hex) == province.realm}
        if not hexes or not draft.get(JoinRules).provinces_on_map:
            raise ImpossibleError("refusal.province_land")
        for other in draft.all(Province) if self.present else [province]:
            draft.put(replace(other, hexes=tuple(hex for hex in other.hexes if hex not in hexes)))
        if self.present:
            draft.put(replace(province, hexes=tuple(sorted({*province.hexes, *hexes}))))
        size = len(draft.get(Province, province.id).hexes)
        draft.log(province.realm, msg("journal.province_drawn", name=province.name, n=size), min(hexes))


class Purge(MoraleAction, frozen=True):
    """M9."""

    topic = "morale"
    realm: int

    def objections(self, state: State) -> Iterator[Objection]:
        least = figures(state).aggressive_from
        if state.get(Morals, self.realm).ideology < least:
            yield against("M9", "refusal.peaceful", least=least)
        if corruption_of(state, self.realm) == Corruption(self.realm):
            yield against("M9", "refusal.nothing_to_purge")

    def apply(self, draft: Draft) -> None:
        price, percent = purge_price(draft, self.realm), figures(draft).purge_percent
        for province in provinces_of(draft, self.realm):
            draft.put(replace(province, wealth=province.wealth - percent_up(province.wealth, percent)))
        draft.put(Corruption(self.realm))
        draft.log(self.realm, msg("journal.purged", price=price.value), amount=price)
