from msgspec.structs import replace

from rules.campaign.dealings import PlaceBanner
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.court.records import Crown
from rules.morale import board, checks, fighting, law
from rules.morale.records import Battle, Cell, Command, Unit
from rules.war import forces, planning, wars
from rules.war.records import ARMS, FLANKS, Clash, Host, Side, War
from rules.war.resolving import FightOn
from tests.random_actions.picker import makes
from tests.random_actions.yearly_court import maybe, person, state_id
from tests.support.court import Court, Field, declare, lay_out, traits


def prepare(table):
    first, second = (Court(table, name, npc=True, army=40, navy=20) for name in ("Norr", "Sud"))
    hosts = [
        Host(court.id, court.add("A general", npc=True, traits=traits(court.id, tag="command")))
        for court in (first, second)
    ]
    lay_out(table, [Host(1)], [hosts[0], replace(hosts[1], shunned=True)], (200, 300))
    declare(table, [1], [first.id], "navy", "The isles")
    table.do(PlaceBanner(1, "army", Hex(3, 3)))
    table.do(law.SetMorals(1, -1, 3, 2))
    table.do(law.WriteProvince(1, "Upland", 100))
    sides = Command("Red", 1), Command("Blue", first.id, hosts[0].commander)
    Field(table, 2, 2, sides=sides)
    table.do(board.EndBattle(table.state.all(Battle)[-1].id, None))
    field = Field(table, 3, 3, sides=sides)
    for number in range(7):
        field.deploy(f"Unit {number}", number % 2, divmod(number, 3), 1 + number % 3)


def breakdowns(state):
    yield from (forces.upkeep(state, crown.realm, arm) for crown in state.all(Crown) for arm in ARMS)
    yield from (checks.general_modifier(state, each) for each in state.all(Person))


def any_id(kind):
    return lambda pick: pick.id(pick.state.all(kind)[-3:] if kind is not Unit else pick.state.all(kind))


clash, unit = any_id(Clash), any_id(Unit)


def stake(pick):
    return pick.number(0, 500) if pick.odd() else pick.one((0, 50, 50, 100, 200, 300, 500))


def plan_side(pick):
    number, flank = clash(pick), pick.one(FLANKS)
    old = pick.state.find(Clash, number)
    realms = (
        [host.realm for host in old.sides[flank].hosts]
        if old and not pick.odd()
        else [pick.realm() for _ in range(pick.one((0, 1, 2)))]
    )
    hosts = tuple(
        Host(
            realm,
            maybe(pick, Person),
            (person(pick),) if pick.flag(0.3) else (),
            pick.flag(0.2),
            pick.odd(),
            stake(pick),
        )
        for realm in realms
    )
    return planning.PlanSide(
        number,
        flank,
        Side(hosts, realms[0] if realms else 0, stake(pick), pick.flag(0.2), pick.number(-3, 3)),
    )


@makes(Cell)
def cell(pick):
    return Cell(pick.number(0, 2), pick.number(0, 2))


def command(pick):
    return Command(pick.text(), pick.realm() if pick.flag() else 0, maybe(pick, Person), pick.number(-2, 2))


def fight(pick):
    first, second = unit(pick), unit(pick)
    return fighting.Fight(first, second, pick.one((0, first, second)), cell(pick) if pick.flag(0.1) else None)


def allies(pick):
    return tuple(state_id(pick) for _ in range(pick.one((0, 1, 1, 1, 2))))


GENERATORS = {
    wars.DeclareWar: lambda pick: wars.DeclareWar(
        pick.text(),
        (allies(pick), allies(pick)),
        pick.one(ARMS),
        pick.one((None, pick.text())),
        maybe(pick, War),
        pick.flag(),
    ),
    planning.PlanSide: plan_side,
    board.WriteBattle: lambda pick: board.WriteBattle(
        pick.text(),
        pick.number(2, 4),
        pick.number(2, 4),
        (command(pick), command(pick)),
        pick.flag(),
        maybe(pick, Battle),
    ),
    fighting.Fight: fight,
}
WEIGHTS = {FightOn: 6, fighting.Fight: 4, planning.PlanSide: 2, board.EndBattle: 0.3, wars.MakePeace: 0.3}
