"""A generated world together with its key: the regions, and the sites in its hexes."""

from rules.core.draft import Draft
from rules.core.refusals import tidy_name
from rules.core.state import Campaign
from rules.hexmap.annotations import Label
from rules.hexmap.generation.action import GenerateWorld
from rules.hexmap.grid import Grid
from rules.hexmap.regions import Region
from rules.key.records import HexSite, NamedRegion, RollTable
from rules.key.sites import settle_marks
from rules.key.stocking import StockHexes, may_roll_again, take_away


def _forget_last_world(draft: Draft) -> None:
    """Its regions and its rolled sites, but none that the GM or the players have made anything of."""
    names = {label.text for label in draft.all(Label) if label.generated}
    with_tables = {table.region for table in draft.all(RollTable)}
    for region in draft.all(NamedRegion):
        if isinstance(region.name, str) and region.name in names and region.id not in with_tables:
            draft.delete(region)
    settle_marks(
        draft, take_away(draft, [site for site in draft.all(HexSite) if may_roll_again(draft, site)])
    )


class MakeWorld(GenerateWorld, frozen=True):
    """With `stock`, the land is stocked from the same seed. `tables` are added for that first."""

    stock: bool = False
    tables: tuple[RollTable, ...] = ()

    def apply(self, draft: Draft) -> None:
        _forget_last_world(draft)
        for tract in self.lay(draft).tracts:
            draft.put(NamedRegion(draft.new_id(NamedRegion), self.recipe.said(tract.name), tract.area))
        if self.stock:
            seed = tidy_name(self.recipe.seed, optional=True).casefold() or "0"
            StockHexes(Region.whole(draft.get(Grid)), seed, tables=self.tables, progress=self.progress).apply(
                draft
            )


def starting_world(campaign: Campaign, making: MakeWorld) -> Campaign:
    """For a campaign that has no history yet."""
    draft = Draft(campaign)
    making.apply(draft)
    return campaign.after(draft.changes())
