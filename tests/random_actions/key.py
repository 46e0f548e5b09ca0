from rules.hexmap.grid import Grid
from rules.hexmap.regions import Region
from rules.key import regions, sites, tables
from rules.key.records import HexSite, RollTable, TableEntry
from rules.kingdom.ruleset import figures
from tests.random_actions.picker import makes


def prepare(table):
    grid = table.state.get(Grid)
    table.do(sites.WriteSite(HexSite(0, grid.hex_at(2, 3), "The ford", "See [[The den]].", feature="cave")))
    table.do(sites.WriteSite(HexSite(0, grid.hex_at(7, 7), "The den", danger=True)))
    table.do(tables.WriteTable(RollTable(0, "Beast", (TableEntry("wolves"), TableEntry("boars")))))
    table.do(tables.WriteTable(RollTable(0, "Game", (TableEntry("{2d6} {Beast}"),), "encounter")))
    lair = TableEntry("{Beast}", "", "See {@site}, {+Beast}.", danger=True)
    table.do(tables.WriteTable(RollTable(0, "Grounds", (lair,), "hunting")))
    table.do(regions.NameRegion("The Wolds", Region.rectangle(grid, grid.hex_at(0, 0), grid.hex_at(4, 4))))


def _linked(pick):
    """Words of its own, and perhaps a link to anything that has a name."""
    kinds = (kind for kind in pick.state.tables if kind.kind in ("site", "city", "person"))
    records = [each for kind in sorted(kinds, key=lambda kind: kind.kind) for each in pick.state.all(kind)]
    names = [getattr(each, "title", None) or each.name for each in records]
    links = [f"[[{name}]]" for name in names if isinstance(name, str)]
    return " ".join([pick.text(), *pick.some([*links, "[[02.02]]", "[[site:1|there]]"], 2)])


@makes(HexSite)
def _site(pick):
    feature = pick.text("", "", "town", *(row.id for row in figures(pick.state).features))
    return pick.make(
        HexSite, read_aloud=_linked(pick), gm_text=_linked(pick), feature=feature, building="mill"
    )


@makes(TableEntry)
def _entry(pick):
    calls = ("{2d6}", "{Beast}", "{Game#2}", "{a/b}", "{@danger}", "{@forest}", "{+Beast}", "{Oakmere}")
    return pick.make(TableEntry, gm_text=" ".join([pick.text(), *pick.some(calls, 2)]))


@makes(RollTable)
def _table(pick):
    terrains = (pick.text("plains", "forest"),) * pick.flag(0.3)
    return pick.make(RollTable, entries=(_entry(pick), _entry(pick)), terrains=terrains)
