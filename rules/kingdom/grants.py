"""What the GM gives outright: hexes, farms, features, special resources and armies."""

from rules.core.actions import Action, RealmAction
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, require_row, tidy_name
from rules.hexmap.edits import log_stroke, set_mark
from rules.hexmap.grid import require_on_map
from rules.hexmap.layers import write
from rules.hexmap.lines import join_road
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.guards import require_own
from rules.kingdom.holdings import building, city_at, feature_kind
from rules.kingdom.records import Army, Asset, FarmLayer, Feature, Kingdom
from rules.kingdom.ruleset import STATS, Stats, figures
from rules.kingdom.territory import marks_needed, set_owner


class AssignHexes(RealmAction, frozen=True):
    """Give hexes to a realm, with all that stands on them. Realm 0 frees them."""

    ruling = True
    hexes: tuple[Hex, ...]

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        hexes = [hex for hex in dict.fromkeys(self.hexes) if owner_of(draft, hex) != self.realm]
        for loser in sorted({owner_of(draft, hex) for hex in hexes} - {0}):
            log_stroke(
                draft, [hex for hex in hexes if owner_of(draft, hex) == loser], "journal.hexes_taken", loser
            )
        if self.realm:
            log_stroke(
                draft, hexes, "journal.hexes_given", self.realm, name=draft.get(Realm, self.realm).name
            )
            for mark in marks_needed(draft, self.realm):
                set_mark(draft, hexes, mark, present=True)
        set_owner(draft, hexes, self.realm)


class PaintFarms(Action, frozen=True):
    """Put farms, with the roads that they need, on owned hexes with no city; or take them away."""

    ruling = True
    hexes: tuple[Hex, ...]
    present: bool = True

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        hexes = [
            hex for hex in self.hexes if owner_of(draft, hex) and not (self.present and city_at(draft, hex))
        ]
        if not hexes:
            raise ImpossibleError("refusal.no_farmland")
        write(draft, FarmLayer, dict.fromkeys(hexes, int(self.present)))
        for hex in hexes:
            if self.present and not has_line(draft, hex, "road"):
                join_road(draft, hex)
        key = "journal.farms_given" if self.present else "journal.farms_taken"
        log_stroke(draft, hexes, key, owner_of(draft, hexes[0]))


class PlaceFeature(Action, frozen=True):
    hex: Hex
    feature: str
    feature_name: str = ""
    building: str = ""

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        kind = require_row(figures(draft).features, self.feature)
        stands = "" if kind.building_percent is None else building(draft, self.building).id
        name = tidy_name(self.feature_name, optional=True)
        draft.put(Feature(draft.new_id(Feature), self.hex, kind.id, name, stands))
        draft.log(
            owner_of(draft, self.hex), msg("journal.feature", hex=self.hex, name=name or kind.name), self.hex
        )


class RemoveFeature(Action, frozen=True):
    feature: int

    def apply(self, draft: Draft) -> None:
        feature = draft.get(Feature, self.feature)
        draft.delete(feature)
        name = feature.name or feature_kind(draft, feature).name
        draft.log(owner_of(draft, feature.hex), msg("journal.removed", name=name), feature.hex)


class WriteArmy(RealmAction, frozen=True):
    """K5. Add an army, or change the one numbered `army`."""

    army_name: str
    upkeep: int
    army: int = 0

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Kingdom, self.realm).realm
        number = require_own(draft, self.realm, Army, self.army).id if self.army else draft.new_id(Army)
        army = draft.put(Army(number, realm, tidy_name(self.army_name), require_between(self.upkeep, 0)))
        draft.log(realm, msg("journal.army", name=army.name, upkeep=army.upkeep))


class WriteAsset(RealmAction, frozen=True):
    """K9. Add a special resource, or change the one numbered `asset`."""

    asset_name: str
    stats: Stats
    asset: int = 0

    def apply(self, draft: Draft) -> None:
        realm = draft.get(Kingdom, self.realm).realm
        number = require_own(draft, self.realm, Asset, self.asset).id if self.asset else draft.new_id(Asset)
        stats = {stat: require_between(value) for stat in STATS if (value := self.stats.get(stat))}
        asset = draft.put(Asset(number, realm, tidy_name(self.asset_name), stats))
        draft.log(realm, msg("journal.asset", name=asset.name))


class DisbandArmy(RealmAction, frozen=True):
    army: int

    def apply(self, draft: Draft) -> None:
        army = require_own(draft, self.realm, Army, self.army)
        draft.delete(army)
        draft.log(army.realm, msg("journal.removed", name=army.name))


class RemoveAsset(RealmAction, frozen=True):
    asset: int

    def apply(self, draft: Draft) -> None:
        asset = require_own(draft, self.realm, Asset, self.asset)
        draft.delete(asset)
        draft.log(asset.realm, msg("journal.removed", name=asset.name))
