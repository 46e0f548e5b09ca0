from rules.core.people import Person
from rules.war.planning import ChooseGround, OpenClash, PlanSide
from rules.war.records import Clash, Host, Side
from rules.war.resolving import FightOn
from tests.example_kinds import play
from tests.support.court import YEARLY, Court, declare, newest, traits

SIDES = ("a", "b")


def campaign(new_table, dice, a, b, colonial=False, home=None, avoid=()):
    table, courts, hosts = new_table(systems=YEARLY), {}, {}
    for army in (*a["armies"], *b["armies"]):
        name, kind = army["name"], army["commander"]
        court = courts[name] = Court(table, name, npc=kind == "foreign_npc", army=army["power"])
        commander = court.add(name, npc=kind != "player", traits=traits(army["trait"], tag="command"))
        hosts[name] = Host(court.id, commander, shunned=name in avoid)
    sides = [tuple(hosts[army["name"]] for army in side["armies"]) for side in (a, b)]
    war = declare(
        table, *([host.realm for host in side] for side in sides), theatre="A colony" if colonial else None
    )
    table.do(OpenClash(war))
    clash = newest(table, Clash).id
    table.do(ChooseGround(clash, SIDES.index(home) if home else None))
    for flank, given in enumerate((a, b)):
        side = Side(
            sides[flank],
            sides[flank][0].realm,
            round(given["stake"] * 100),
            circumstances=given["circumstances"],
        )
        play(table, PlanSide(clash, flank, side), dice)
    while (result := table.state.get(Clash, clash)).stage != "done":
        play(table, FightOn(clash), dice)
    return {
        "stake": result.stake / 100,
        "winner": None if result.winner is None else SIDES[result.winner],
        "power": {name: court.crown.army for name, court in courts.items()},
        "dead_commanders": [
            name for name, host in hosts.items() if table.state.get(Person, host.commander).status == "dead"
        ],
    }


PLAYERS = {"war.campaign": campaign}
