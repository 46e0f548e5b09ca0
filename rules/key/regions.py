"""Named regions, which have tables of their own."""

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.draft import Draft
from rules.core.messages import msg
from rules.core.refusals import ImpossibleError, tidy_name
from rules.hexmap.regions import Region, require_some
from rules.key.records import MOST_REGIONS, NamedRegion, RollTable
from rules.key.sites import TOPIC


class NameRegion(Action, frozen=True):
    """Add a region, or change the one numbered `named_region`. With no area, that one keeps its own."""

    topic = TOPIC
    region_name: str
    area: Region | None = None
    named_region: int = 0

    def apply(self, draft: Draft) -> None:
        name = tidy_name(self.region_name)
        if self.named_region:
            old = draft.get(NamedRegion, self.named_region)
            draft.put(replace(old, name=name, area=require_some(draft, self.area) if self.area else old.area))
        elif len(draft.all(NamedRegion)) >= MOST_REGIONS:
            raise ImpossibleError("refusal.many_regions", most=MOST_REGIONS)
        else:
            draft.put(
                NamedRegion(draft.new_id(NamedRegion), name, require_some(draft, self.area or Region()))
            )
        draft.log(0, msg("journal.region_named", name=name))


class RemoveRegion(Action, frozen=True):
    topic = TOPIC
    named_region: int

    def apply(self, draft: Draft) -> None:
        region = draft.get(NamedRegion, self.named_region)
        for table in draft.all(RollTable):
            if table.region == region.id:
                raise ImpossibleError("refusal.region_has_table", name=region.name, table=table.name)
        draft.delete(region)
        draft.log(0, msg("journal.region_removed", name=region.name))
