"""What the GM has in hand in the city editor, and the action that each place on the board would mean."""

from dataclasses import dataclass

from app.ui.game import Game
from rules.core.actions import Action
from rules.core.refusals import ImpossibleError
from rules.hexmap.records import owner_of
from rules.kingdom.construction import Build, BuildWall
from rules.kingdom.districts import Block, blocks, occupied, placing, possible_lots
from rules.kingdom.records import BORDERS, Border, City, District, Lot
from rules.kingdom.ruleset import Building


@dataclass
class CityEditor:
    game: Game
    index: int = 0
    building: Building | None = None
    turned: bool = False
    selected: Lot | Border | None = None

    def address(self, city: City) -> tuple[int, int, int]:
        """The realm, the city and the district, as a district's actions take them."""
        return owner_of(self.game.state, city.hex), city.id, min(self.index, len(city.districts) - 1)

    def district(self, city: City) -> District:
        return city.districts[self.address(city)[2]]

    def selection(self, city: City) -> Lot | Border | None:
        gone = isinstance(self.selected, Lot) and self.selected not in self.district(city).lots
        return None if gone else self.selected

    def actions(self, city: City) -> dict[Block | Border, Action]:
        """For each place, the way of building there that is legal, or else the nearest to it."""
        if (row := self.building) is None:
            return {}
        if row.is_wall:
            return {border: BuildWall(*self.address(city), row.id, border) for border in BORDERS}
        state, district = self.game.state, self.district(city)
        taken = occupied(state, district)
        ranked: dict[Block | Border, tuple[tuple[bool, ...], Action]] = {}
        for lot in possible_lots(state, row.id):
            try:
                faults = (False, any(placing(state, district, lot, taken)) and not self.game.setup)
            except ImpossibleError:
                faults = (True, True)
            for block in blocks(state, lot):
                rank = (
                    *faults,
                    lot.turned != self.turned,
                    lot not in district.rubble,
                    block != (lot.x, lot.y),
                )
                if block not in ranked or rank < ranked[block][0]:
                    ranked[block] = rank, Build(*self.address(city), lot)
        return {place: action for place, (_, action) in ranked.items()}
