"""Beside the board: the city's numbers, its districts, and what can be done with what is selected."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from app.text.phrases import building_effects, building_terms
from app.text.words import say, tr
from app.ui.pages.kingdom.city_editor import CityEditor
from app.ui.parts.breakdown import amount_button, price_button
from app.ui.parts.chosen import chosen_city, cities_at_hand
from app.ui.parts.forms import Form, kept
from app.ui.parts.live import KingdomPanel
from app.ui.parts.offers import Offer, offer_row
from app.ui.widgets.basics import button, choice_button, elided, icon_button, label, note, tip
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import STRETCH, Item, card, column, fact, grid, plate, row
from rules.hexmap.records import owner_of
from rules.kingdom import sheet
from rules.kingdom.cities import AddDistrict, FinishSite, MoveCapital, RemoveCity, RenameCity, SetWater
from rules.kingdom.construction import Demolish, Upgrade
from rules.kingdom.districts import beyond, border_kind
from rules.kingdom.holdings import building, capital_of
from rules.kingdom.prices import building_price
from rules.kingdom.records import Border, City, Lot
from rules.kingdom.ruleset import Building


class CityPanel(KingdomPanel):
    moved = Signal()  # the desk has changed
    put_down = Signal()
    turned = Signal()

    def __init__(self, desk: CityEditor) -> None:
        super().__init__(desk.game)
        self.desk = desk

    def build(self) -> QLayout:
        city = chosen_city(self.game)
        if city is None:
            return column()
        facts = plate(*self._facts(city), spacing=2, margins=10)
        return column(facts, self._districts(city), self._in_hand(city), STRETCH, spacing=8)

    def _show_city(self, city: int) -> None:
        self.desk.index, self.desk.selected = 0, None
        self.game.go("kingdom", city=city)

    def _rename(self, city: City) -> None:
        form = Form(self.game, self, RenameCity)
        name = form.name(say(city.name))
        form.run(
            lambda: RenameCity(owner_of(self.game.state, city.hex), city.id, kept(city.name, name.text()))
        )

    def _facts(self, city: City) -> Iterator[Item]:
        game, state = self.game, self.game.state
        realm = owner_of(state, city.hex)
        names = [
            (each.id, say(each.name) if owner_of(state, each.hex) else tr("city.free", name=each.name))
            for each in cities_at_hand(game)
        ]
        yield picker(names, city.id, self._show_city, "city", tr("tab.cities"))
        is_capital = bool(realm) and capital_of(state, realm) == city
        crown = self.action_icon("crown-outline", MoveCapital(realm, city.id), "capital")
        yield row(
            (
                elided(
                    tr("city.capital" if is_capital else "city.plain" if realm else "hex.free_town"),
                    "muted small",
                ),
                1,
            ),
            crown if realm and not is_capital else None,
            self.seek_button("map-marker-outline", city.hex, "show_city"),
            icon_button("pencil-outline", say(RenameCity.name()), partial(self._rename, city), "rename"),
            self.action_icon("delete-outline", RemoveCity(realm, city.id), "remove_city"),
            spacing=0,
        )
        for number in (sheet.city_population, sheet.base_value, sheet.defence):
            amount = number(state, city)
            yield row((elided(say(amount.label)), 1), amount_button(game, amount))

    def _show_district(self, index: int) -> None:
        self.desk.index, self.desk.selected = index, None
        self.moved.emit()

    def _districts(self, city: City) -> QWidget:
        address = self.desk.address(city)
        squares = {}
        for index, each in enumerate(city.districts):
            show, title = partial(self._show_district, index), tr("city.district", n=index + 1)
            square = choice_button(
                str(index + 1), index == address[2], show, "tight", f"district_{index}", title
            )
            square.setFixedSize(28, 26)
            squares[each.x, each.y] = square
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
        plan = grid(([squares.get((x, y)) for x in xs] for y in ys), spacing=(2, 2))
        items: list[Item] = [row(plan, STRETCH)]
        if months := self.desk.district(city).months_left:
            finish = self.action_button(tr("city.finish"), FinishSite(*address), "gavel", name="finish")
            items += [label(tr("city.preparing", n=months), "warn small", wrap=True), finish]
        return card(tr("city.districts"), *items)

    def _in_hand(self, city: City) -> QWidget:
        desk = self.desk
        selected = desk.selection(city)
        if desk.building:
            drop = icon_button("close", tr("city.put_down"), self.put_down.emit, "put_down")
            return card(say(desk.building.name), *self._offer(city, desk.building), corner=drop)
        if isinstance(selected, Lot):
            return card(
                say(building(self.game.state, selected.building).name), *self._standing(city, selected)
            )
        if selected:
            kind = tr(f"side.{border_kind(city, desk.district(city), selected)}")
            offers = (offer_row(self.game, offer) for offer in self._side(city, selected))
            return card(f"{tr(f'border.{selected}')} · {kind}", *offers)
        return note(tr("city.how"))

    def _about(self, shown: Building) -> Iterator[Item]:
        yield label(building_effects(self.game.state, shown), wrap=True)
        if terms := building_terms(self.game.state, shown):
            yield note(terms)

    def _offer(self, city: City, offered: Building) -> Iterator[Item]:
        price = building_price(self.game.state, city, offered)
        yield fact(say(price.label), price_button(self.game, price))
        yield from self._about(offered)
        if offered.shape[0] != offered.shape[1]:
            yield tip(
                button(tr("city.turn"), self.turned.emit, "rotate-right", name="rotate"), tr("city.turn_hint")
            )

    def _standing(self, city: City, lot: Lot) -> Iterator[Item]:
        address, standing = self.desk.address(city), building(self.game.state, lot.building)
        yield from self._about(standing)
        if standing.upgrade:
            yield offer_row(self.game, Offer.of(Upgrade(*address, lot), "upgrade", "arrow-up-bold"))
        yield offer_row(self.game, Offer.of(Demolish(*address, lot), "demolish", "hammer"))

    def _side(self, city: City, border: Border) -> Iterator[Offer]:
        address, district = self.desk.address(city), self.desk.district(city)
        water = border in district.water
        text = tr("city.make_land" if water else "city.make_water")
        yield Offer("water", text, "waves", SetWater(*address, border, not water))
        if border in district.walls:
            yield Offer.of(Demolish(*address, border), "demolish", "hammer")
        if not beyond(city, district, border):
            yield Offer.of(AddDistrict(*address, border), "add_district", "plus")
