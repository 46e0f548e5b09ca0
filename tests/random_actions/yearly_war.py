from msgspec.structs import replace

from rules.campaign.dealings import PlaceBanner
from rules.core.hexes import Hex
from rules.core.people import Person
from rules.court.records import Crown
from rules.morale import board, checks, fighting, law
from rules.morale.records import CAMPS, Battle, Cell, Command, Province, Unit
from rules.war import forces, marching, planning, wars
from rules.war.records import ARMS, FLANKS, Banner, Clash, Host, Side, War
from rules.war.resolving import AwardPrestige, FightOn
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
    field = Field(table, 3, 3, sides=(Command("Red", 1), Command("Blue", first.id, hosts[0].commander)))
    for number in range(7):
        field.deploy(f"Unit {number}", number % 2, divmod(number, 3), 1 + number % 3)


def breakdowns(state):
    yield from (forces.upkeep(state, crown.realm, arm) for crown in state.all(Crown) for arm in ARMS)
    yield from (checks.general_modifier(state, each) for each in state.all(Person))


def any_id(kind):
    return lambda pick: pick.id(pick.state.all(kind)[-3:] if kind is not Unit else pick.state.all(kind))


war, clash, battle, unit, banner, province = map(any_id, (War, Clash, Battle, Unit, Banner, Province))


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
    forces.Reinforce: lambda pick: forces.Reinforce(
        state_id(pick), pick.one(ARMS), pick.number(1, 9), pick.one(forces.MEANS)
    ),
    wars.DeclareWar: lambda pick: wars.DeclareWar(
        pick.text(),
        (allies(pick), allies(pick)),
        pick.one(ARMS),
        pick.one((None, pick.text())),
        maybe(pick, War),
    ),
    wars.MakePeace: lambda pick: wars.MakePeace(war(pick)),
    planning.OpenClash: lambda pick: planning.OpenClash(war(pick)),
    planning.PlanSide: plan_side,
    planning.ChooseGround: lambda pick: planning.ChooseGround(
        clash(pick), pick.one((None, *FLANKS)), pick.one((None, pick.hex()))
    ),
    AwardPrestige: lambda pick: AwardPrestige((), clash=clash(pick)),
    FightOn: lambda pick: FightOn(clash(pick)),
    PlaceBanner: lambda pick: PlaceBanner(state_id(pick), pick.one(ARMS), pick.hex()),
    marching.MoveBanner: lambda pick: marching.MoveBanner(banner(pick), pick.hex()),
    marching.LiftBanner: lambda pick: marching.LiftBanner(banner(pick)),
    checks.QuickCheck: lambda pick: checks.QuickCheck(command(pick)),
    checks.WriteGeneral: lambda pick: checks.WriteGeneral(
        pick.realm(), pick.text(), pick.number(0, 4), pick.number(0, 4), maybe(pick, Person)
    ),
    board.WriteBattle: lambda pick: board.WriteBattle(
        pick.text(),
        pick.number(2, 4),
        pick.number(2, 4),
        (command(pick), command(pick)),
        pick.flag(),
        maybe(pick, Battle),
    ),
    board.BlockCell: lambda pick: board.BlockCell(battle(pick), cell(pick), pick.flag()),
    board.WriteUnit: lambda pick: board.WriteUnit(
        battle(pick),
        pick.one(CAMPS),
        cell(pick),
        pick.text("", "Pikes"),
        pick.one((None, pick.number(1, 3))),
        pick.number(-2, 2),
        maybe(pick, Unit),
    ),
    board.MoveUnit: lambda pick: board.MoveUnit(unit(pick), cell(pick)),
    board.RemoveUnit: lambda pick: board.RemoveUnit(unit(pick)),
    board.EndBattle: lambda pick: board.EndBattle(battle(pick), pick.one((None, *CAMPS))),
    fighting.Fight: fight,
    fighting.CallCheck: lambda pick: fighting.CallCheck(unit(pick)),
    law.SetMorals: lambda pick: law.SetMorals(
        pick.realm() if pick.flag(0.8) else 0,
        pick.number(-2, 1),
        pick.number(0, 4),
        pick.one((None, pick.number(0, 3))),
        pick.one((None, pick.number(0, 9))),
        pick.text(),
    ),
    law.WriteProvince: lambda pick: law.WriteProvince(
        pick.realm(), pick.text(), pick.number(0, 200), pick.flag(0.2), maybe(pick, Province)
    ),
    law.RemoveProvince: lambda pick: law.RemoveProvince(province(pick)),
    law.DrawProvince: lambda pick: law.DrawProvince(province(pick), pick.stroke(), pick.flag(0.7)),
    law.Purge: lambda pick: law.Purge(pick.realm()),
}
WEIGHTS = {FightOn: 6, fighting.Fight: 4, planning.PlanSide: 2, board.EndBattle: 0.3, wars.MakePeace: 0.3}
