"""The record of a site. It lies here so that it moves with the land; `rules.key` has its rules."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from msgspec import Meta

from rules.core.audiences import Concealable, Told
from rules.core.hexes import Hex
from rules.core.journal import Secrecy
from rules.core.records import Count, Numbered

Discovery: TypeAlias = Literal["landmark", "standard", "hidden"]  # T10
DISCOVERIES: tuple[Discovery, ...] = get_args(Discovery)
USUAL_DC, HIGHEST_DC = 15, 99
Difficulty = Annotated[int, Meta(ge=1, le=HIGHEST_DC)]
TOWN = "town"  # T15: in place of a feature's id, a free town


class HexSite(Concealable, Numbered, frozen=True):
    """T10, T15. Its texts are Markdown with links. The players know of it once it is found."""

    kind = "site"
    hex: Hex
    title: str
    read_aloud: str = ""
    gm_text: str = ""
    finding: Discovery = "standard"
    skill: str = ""  # of the check that finds a hidden one
    dc: Difficulty = USUAL_DC
    danger: bool = False
    difficult: bool = False  # T14: its hex is explored a speed column slower
    feature: str = ""  # the kingdom's, which is put on the map when the site is found
    building: str = ""
    found: bool = False
    cleared: bool = False
    told: Told = ()
    placed: Count = 0  # the id of the feature or the town that it has put on the map
    stocked: bool = False  # it is as the tables gave it, so it may be rolled again
    origin: Count = 0  # the site whose entry placed this one

    @property
    def threatens(self) -> bool:
        return self.danger and not self.cleared

    @property
    def audience(self) -> Secrecy:
        return Secrecy(not self.found, self.told)

    def told_to(self, audience: Secrecy) -> Self:
        return self._with(found=not audience.secret, told=audience.people)
