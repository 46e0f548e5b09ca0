from rules.campaign.month import EndYear
from rules.court.characters import WriteCharacter
from rules.court.secrets import Reader
from rules.court.states import EditState
from tests.example_kinds import play
from tests.support.court import YEARLY, Court, declare
from tests.support.court import traits as as_traits


def _result(court, person):
    result = court.last_order.result
    return {"total": result.total.value, "success": result.passed, "time_left": court.sheet(person).time}


def action(new_table, dice, npc=False, traits=(), difficulty=0, comfortable=2, time=2, time_left=6):
    court = Court(new_table(systems=YEARLY))
    patron = court.add("A player") if npc else 0
    person = court.add(npc=npc, traits=as_traits(*traits), time=time_left)
    play(
        court.table,
        court.now("action", person, time, patron=patron, difficulty=difficulty, comfortable=comfortable),
        dice,
    )
    return _result(court, person)


def loan(
    new_table,
    dice,
    amount,
    borrower="state",
    debt=0,
    funds=0,
    time=2,
    traits=(),
    tried_this_turn=False,
    npc=False,
    time_left=6,
):
    court = Court(new_table(systems=YEARLY))
    table, person = court.table, court.add(npc=npc)
    if tried_this_turn:
        table.do(court.now("loan", person, amount=1), 1)
    money, for_state = {"debt": debt, "funds": funds}, {"state": True, "character": False}[borrower]
    table.do(EditState(court.id, money if for_state else {}))
    values = {"time": time_left} | ({} if for_state else money)
    table.do(WriteCharacter(court.id, "Anna", "", npc, values, as_traits(*traits), person=person))
    play(table, court.now("loan", person, time, amount=amount, for_state=for_state), dice)
    purse = court.crown if for_state else court.sheet(person)
    return {**_result(court, person), "debt": purse.debt, "funds": purse.funds}


def embezzle(
    new_table, dice, amount, major_office=True, state_funds=0, funds=0, traits=(), time=1, time_left=6
):
    court = Court(new_table(systems=YEARLY), funds=state_funds)
    person = court.add(funds=funds, traits=as_traits(*traits), time=time_left)
    court.office(person, major=major_office)
    done = play(court.table, court.now("theft", person, time, amount=amount), dice)
    return {
        **_result(court, person),
        "state_funds": court.crown.funds,
        "funds": court.sheet(person).funds,
        "exposed": any(Reader().reads(court.state, entry) for entry in done.entries),
    }


def year_end(new_table, dice, european_war=False, colonial_theatres=0, enemy_navy=None, **values):
    table = new_table(systems=YEARLY)
    court, enemy = Court(table, **values), Court(table, "An enemy", npc=True, navy=enemy_navy or 0)
    theatres = [None] * european_war + [f"Theatre {number}" for number in range(colonial_theatres)]
    for theatre in theatres:
        declare(table, [court.id], [enemy.id], theatre=theatre)
    if enemy_navy is not None:
        declare(table, [court.id], [enemy.id], "navy")
    play(table, EndYear(), dice)
    return {field: getattr(court.crown, field) for field in court.crown.__struct_fields__}


PLAYERS = {f"court.{player.__name__}": player for player in (action, loan, embezzle, year_end)}
