"""The demo's war, its battle and its provinces."""

from collections import Counter

from app.demo.story import Entry, Story
from rules.campaign.dealings import PlaceBanner
from rules.core.people import Person
from rules.core.realms import Realm
from rules.hexmap.records import hexes_of
from rules.morale.board import BlockCell, WriteBattle, WriteUnit
from rules.morale.checks import WriteGeneral
from rules.morale.law import DrawProvince, SetMorals, WriteProvince
from rules.morale.records import CAMPS, Battle, Cell, Command, Province, figures
from rules.war.planning import ChooseGround, OpenClash, PlanSide
from rules.war.records import FLANKS, Clash, Host, Side, War
from rules.war.wars import DeclareWar


class Wars(Story):
    def _state(self, entry: Entry) -> Entry:
        found: Entry = self.plan["states"][entry["state"]]
        return found

    def _host(self, entry: Entry) -> Host:
        realm, general = (
            self.realm_named(self._state(entry)),
            self.person_named(self._state(entry)["people"][entry["commander"]]),
        )
        wins, losses = entry["record"]
        self.do(WriteGeneral(realm, self.state.get(Person, general).name, wins, losses, general))
        self.do(PlaceBanner(realm, "army", self.hex(entry["at"])))
        return Host(realm, general, shunned=entry.get("shunned", False))

    def _battle(self, sides: list[Side]) -> None:
        plan, rows = self.plan["battle"], self.plan["battle"]["board"].split()
        first, second = (
            Command(self.state.get(Realm, side.leader).name, side.leader, side.hosts[0].commander)
            for side in sides
        )
        self.do(WriteBattle(self.words(plan), len(rows[0]), len(rows), (first, second)))
        battle = self.state.all(Battle)[-1].id
        numbers: Counter[str] = Counter()
        for cell, mark in ((Cell(x, y), mark) for y, row in enumerate(rows) for x, mark in enumerate(row)):
            if mark == "#":
                self.do(BlockCell(battle, cell))
            elif mark != ".":
                unit = plan["units"][mark.lower()]
                numbers[mark.lower()] += 1
                self.do(
                    WriteUnit(
                        battle,
                        CAMPS[mark.islower()],
                        cell,
                        f"{self.words(unit)} {numbers[mark.lower()]}",
                        min(unit["readiness"], figures(self.state).readiness),
                        unit["modifier"],
                    )
                )

    def _provinces(self, realm: int) -> None:
        plan = self.plan["morals"]
        self.do(SetMorals(realm, plan["law"], min(plan["ideology"], figures(self.state).highest_ideology)))
        land, count = hexes_of(self.state, realm), len(plan["provinces"])
        for index, entry in enumerate(plan["provinces"]):
            self.do(WriteProvince(realm, self.words(entry), entry["wealth"]))
            share = land[len(land) * index // count : len(land) * (index + 1) // count]
            self.do(DrawProvince(self.state.all(Province)[-1].id, share), needed=False)

    def begin(self) -> None:
        plan = self.plan["war"]
        hosts = [tuple(map(self._host, entries)) for entries in (plan["first"], plan["second"])]
        sides = [Side(each, each[0].realm, stake) for each, stake in zip(hosts, plan["stakes"], strict=True)]
        first, second = (tuple(host.realm for host in side.hosts) for side in sides)
        self.do(DeclareWar(self.words(plan), (first, second)))
        self.do(OpenClash(self.state.all(War)[-1].id))
        clash = self.state.all(Clash)[-1].id
        self.do(*(PlanSide(clash, flank, sides[flank]) for flank in FLANKS), needed=False)
        self.do(ChooseGround(clash, home=0))
        self._battle(sides)
        self._provinces(first[0])
