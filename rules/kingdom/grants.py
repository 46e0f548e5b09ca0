"""What the GM gives outright: hexes, improvements, features, special resources and armies."""

from rules.core.actions import Action, RealmAction
from rules.core.audiences import tidy_audience
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.realms import Realm
from rules.core.refusals import ImpossibleError, require_between, require_row, tidy_name
from rules.hexmap.edits import log_stroke, set_mark
from rules.hexmap.grid import require_on_map
from rules.hexmap.lines import join_road
from rules.hexmap.records import has_line, owner_of
from rules.kingdom.guards import require_own
from rules.kingdom.holdings import building, city_at, feature_kind
from rules.kingdom.improvements import FARM, improvement, line_about, place
from rules.kingdom.records import Army, Asset, Feature, Kingdom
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


class PaintImprovement(Action, frozen=True):
    """Put it on owned hexes where no city bars it, or take it away."""

    ruling = True
    hexes: tuple[Hex, ...]
    present: bool = True
    improvement: str = ""
    with_roads: bool = True  # it brings the roads that it needs

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, *self.hexes)
        row = improvement(draft, self.improvement)
        barred = self.present and not row.in_city
        hexes = [hex for hex in self.hexes if owner_of(draft, hex) and not (barred and city_at(draft, hex))]
        if not hexes:
            refusal = line_about(row, "refusal.no_place_for")
            raise ImpossibleError(refusal.key, **refusal.args, rule="K20")
        place(draft, row, hexes, self.present)
        for hex in hexes:
            if self.present and self.with_roads and row.needs_road and not has_line(draft, hex, "road"):
                join_road(draft, hex)
        line = line_about(row, "journal.improvements_given" if self.present else "journal.improvements_taken")
        log_stroke(draft, hexes, line.key, owner_of(draft, hexes[0]), **line.args)


class PaintFarms(PaintImprovement, frozen=True):
    improvement: str = FARM


class PlaceFeature(Action, frozen=True):
    hex: Hex
    feature: str
    feature_name: str = ""
    building: str = ""
    secret: bool = False
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        require_on_map(draft, self.hex)
        kind = require_row(figures(draft).features, self.feature)
        stands = "" if kind.building_percent is None else building(draft, self.building).id
        name = tidy_name(self.feature_name, optional=True)
        audience = tidy_audience(self.secret, self.told)
        number = draft.new_id(Feature)
        draft.put(Feature(number, self.hex, kind.id, name, stands).told_to(audience))
        line = msg("journal.feature", hex=self.hex, name=name or kind.name, feature=number)
        with draft.known_to(audience):
            draft.log(owner_of(draft, self.hex), line, self.hex)


class RemoveFeature(Action, frozen=True):
    feature: int

    def apply(self, draft: Draft) -> None:
        feature = draft.get(Feature, self.feature)
        name = feature.name or feature_kind(draft, feature).name
        with draft.known_to(feature.audience):
            draft.remove(feature, owner_of(draft, feature.hex), name, feature.hex)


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
        draft.remove(army, army.realm, army.name)


class RemoveAsset(RealmAction, frozen=True):
    asset: int

    def apply(self, draft: Draft) -> None:
        asset = require_own(draft, self.realm, Asset, self.asset)
        draft.remove(asset, asset.realm, asset.name)
