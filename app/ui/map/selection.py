"""What can be done with the selected hexes. The menus and the map's own buttons all list these."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Protocol

from PySide6.QtWidgets import QWidget

from app.text.words import tr
from app.ui.game import Game, Notice
from app.ui.map.key.stocking import StockDialog, name_region
from app.ui.map.tools.paint import FOG_ICONS
from app.ui.map.tools.region import RegionTool
from app.ui.map.tools.tool import Spot, Tool
from app.ui.parts.offers import Offer
from rules.campaign.resizing import cropped_to
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.hexmap.clips import ClearRegion, Clip, copy
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid
from rules.hexmap.regions import Region
from rules.hexmap.revealing import FogRegion


class SelectionView(Protocol):
    game: Game
    tool: Tool
    hover: Spot | None

    def keyboard_hex(self) -> Hex: ...
    def setFocus(self) -> None: ...
    def window(self) -> QWidget: ...


class Selection:
    clipboard: ClassVar[Clip | None] = None  # it outlasts the campaign, so a piece can go into another

    def __init__(self, view: SelectionView) -> None:
        self._view, self._game = view, view.game

    @property
    def region(self) -> Region:
        return self._view.tool.region if isinstance(self._view.tool, RegionTool) else Region()

    def _tool(self) -> RegionTool | None:
        if self._game.refuses_past():
            return None
        self._game.go("map", tool=RegionTool.id)
        self._view.setFocus()
        return self._view.tool if isinstance(self._view.tool, RegionTool) else None

    def _tell(self, key: str, **args: int) -> None:
        self._game.tell(Notice(remark=msg(key, **args)))

    def _needed(self) -> Region:
        if not (region := self.region):
            self._tell("map.select_first")
        return region

    def do(self, make: Callable[[Region], Action]) -> None:
        if region := self._needed():
            self._game.do(make(region))

    def select_all(self) -> None:
        if tool := self._tool():
            tool.select(Region.whole(tool.grid))

    def copy(self) -> None:
        if region := self._needed():
            Selection.clipboard = copy(self._game.state, region)
            self._tell("map.copied", n=region.size)

    def cut(self) -> None:
        self.copy()
        self.do(ClearRegion)

    def paste(self) -> None:
        if self.clipboard is None:
            self._tell("map.copy_first")
        elif tool := self._tool():
            tool.carry(
                self.clipboard, self._view.hover.hex if self._view.hover else self._view.keyboard_hex()
            )

    def _crop(self) -> None:
        self.do(partial(cropped_to, self._game.state.get(Grid)))

    def _open(self, form: Callable[[Game, QWidget, Region], object]) -> None:
        if region := self._needed():
            form(self._game, self._view.window(), region)

    def offers(self) -> list[Offer]:
        def fog(grade: Fog) -> Callable[[], None]:
            return partial(self.do, partial(FogRegion, grade=grade))

        table: tuple[tuple[str, str, Callable[[], None]], ...] = (
            ("copy_hexes", "content-copy", self.copy),
            ("cut_hexes", "content-cut", self.cut),
            ("paste_hexes", "content-paste", self.paste),
            ("clear_hexes", "delete-outline", partial(self.do, ClearRegion)),
            ("crop_to_selection", "crop", self._crop),
            ("stock_selection", "dice-multiple-outline", partial(self._open, StockDialog)),
            ("name_region", "map-outline", partial(self._open, name_region)),
            *((f"selection_{grade.name.lower()}", icon, fog(grade)) for grade, icon in FOG_ICONS.items()),
        )
        return [Offer(name, tr(f"command.{name}"), icon, opens=run) for name, icon, run in table]
