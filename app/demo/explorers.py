"""The demo's wild country, and the party on its edge."""

from app.demo.story import Story
from app.shipped_tables import shipped_tables
from rules.hexmap.records import marked
from rules.hexmap.regions import Region
from rules.key.records import HexSite
from rules.key.sites import WriteSite
from rules.key.stocking import StockHexes
from rules.travel.parties import FormParty
from rules.travel.records import Member


class Explorers(Story):
    def begin(self) -> None:
        party, rows = self.plan["party"], self.plan["terrain"].split()
        sites = (
            HexSite(
                0,
                self.hex(row["at"]),
                self.words(row),
                self.words(row, "read_aloud"),
                self.words(row, "gm_text"),
                **row["terms"],
            )
            for row in self.plan["sites"]
        )
        self.do(*map(WriteSite, sites), needed=False)
        land = (self.hex([x, y]) for y, row in enumerate(rows) for x in range(len(row)))
        wild = Region.of([hex for hex in land if not marked(self.state, hex, "explored")])
        tables = shipped_tables(self.language)
        self.do(StockHexes(wild, str(self.plan["seed"]), party["density"], tables=tables), needed=False)
        members = tuple(Member(self.words(each), each["speed"]) for each in party["members"])
        self.do(FormParty(self.words(party), self.hex(party["at"]), members, search=party["search"]))
