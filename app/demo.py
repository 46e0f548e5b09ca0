"""The demo campaign, drawn and played with the same actions as any other."""

import tomllib
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from app.dice import AppDice
from app.errors import UserError
from app.formats.rulesets import default_rule_set
from app.session import Session
from resources import ROOT
from rules.campaign.month import AdvanceMonth
from rules.campaign.new import new_campaign
from rules.core.actions import Action
from rules.core.hexes import Hex
from rules.core.people import Person, WritePerson
from rules.core.realms import Realm
from rules.hexmap.edits import DrawLine, MarkHexes, NoteHex, PaintTerrain
from rules.hexmap.grid import Grid
from rules.hexmap.records import MARK_BITS, MapRules
from rules.kingdom.cities import FoundCity
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import Appoint, AssignRoller, FillOffices
from rules.kingdom.grants import PlaceFeature, WriteArmy, WriteAsset
from rules.kingdom.items import AddValuable
from rules.kingdom.territory import ClaimHex


class _Story:
    def __init__(
        self, session: Session, plan: dict[str, Any], language: str, margin: tuple[int, int]
    ) -> None:
        self.session = session
        self.plan = plan
        self.language = language
        self.margin = margin
        self.dice = AppDice(Random(plan["seed"]))

    def do(self, *actions: Action) -> None:
        for action in actions:
            self.session.play(action, self.dice)

    def hex(self, place: list[int]) -> Hex:
        return self.session.campaign.get(Grid).hex_at(place[0] + self.margin[0], place[1] + self.margin[1])

    def path(self, places: list[list[int]]) -> tuple[Hex, ...]:
        stops = [self.hex(place) for place in places]
        return (stops[0], *(hex for here, there in pairwise(stops) for hex in here.line_to(there)[1:]))

    def words(self, entry: dict[str, Any], field: str = "name") -> str:
        return str(entry[field][self.language]) if field in entry else ""

    def draw_map(self) -> None:
        rows = self.plan["terrain"].split()
        for terrain in self.session.campaign.get(MapRules).terrains:
            places = (
                [x, y] for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == terrain.id[0]
            )
            self.do(PaintTerrain(tuple(map(self.hex, places)), terrain.id))
        self.do(*(DrawLine(self.path(places), "river") for places in self.plan["rivers"]))
        self.do(*(DrawLine(self.path(places), "trail") for places in self.plan["trails"]))
        known = self.plan["explored"]
        centre = self.hex(known["centre"])
        self.do(MarkHexes(tuple(centre.within(known["radius"])), "explored"))
        self.do(MarkHexes(tuple(centre.within(known["cleared"])), "cleared"))
        for place in self.plan["places"]:
            self.do(NoteHex(self.hex(place["at"]), self.words(place), self.words(place, "note")))
        for row in self.plan["features"]:
            self.do(
                PlaceFeature(self.hex(row["at"]), row["feature"], self.words(row), row.get("building", ""))
            )
        town = self.plan["town"]
        self.do(FoundCity(0, self.hex(town["at"]), self.words(town), ("north",)))

    def found(self, plan: dict[str, Any], npc: bool) -> int:
        self.do(
            FoundKingdom(self.words(plan), ("economy", "stability"), 70, plan["colour"], npc, staffed=False)
        )
        realm = self.session.campaign.all(Realm)[-1].id
        for hero in plan.get("heroes", ()):
            self.do(WritePerson(realm, self.words(hero), npc=False, abilities=hero["abilities"]))
            self.do(Appoint(realm, hero["office"], self.session.campaign.all(Person)[-1].id))
        seat = self.hex(plan["at"])
        self.do(FillOffices(realm), *(MarkHexes((seat,), mark) for mark in MARK_BITS), ClaimHex(realm, seat))
        self.do(FoundCity(realm, seat, self.words(plan, "capital"), ("south",)))
        return realm

    def tell(self) -> None:
        self.draw_map()
        plan = self.plan["kingdom"]
        realm = self.found(plan, npc=False)
        self.found(self.plan["rival"], npc=True)
        self.do(AssignRoller(realm, "economy", "magister"), AssignRoller(realm, "stability", "ruler"))
        self.do(WriteAsset(realm, self.words(plan, "alliance"), {"economy": 2, "stability": 1}))
        self.do(*[AdvanceMonth()] * self.plan["months"])
        self.do(WriteArmy(realm, self.words(plan, "army"), 2))
        self.do(AddValuable(realm, self.words(plan, "valuable"), "green", 12_000))


def create_demo(path: Path, language: str, size: tuple[int, int] | None = None) -> Session:
    """Its names are in the given language. A larger size puts more sea round the land."""
    plan = tomllib.loads((ROOT / "demo" / "demo.toml").read_text("utf-8"))
    rows = plan["terrain"].split()
    width, height = size or (len(rows[0]), len(rows))
    campaign = new_campaign(default_rule_set(), Grid(width, height, numbered=False), "water")
    if width < len(rows[0]) or height < len(rows):
        raise UserError("error.demo_size", width=len(rows[0]), height=len(rows))
    margin = (
        (width - len(rows[0])) // 4 * 2,
        (height - len(rows)) // 2,
    )  # whole pairs of columns keep the shape
    session = Session.create(path, campaign)
    try:
        _Story(session, plan, language, margin).tell()
    except BaseException:
        session.close()
        path.unlink()
        raise
    return session
