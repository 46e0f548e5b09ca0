from math import isqrt

from rules.campaign.month import NextStep
from rules.core.hexes import Hex
from rules.hexmap.edits import DrawLine, MarkHexes, PaintTerrain
from rules.hexmap.grid import Grid
from rules.kingdom.grants import AssignHexes
from rules.kingdom.holdings import farm_count
from rules.kingdom.income import Deposit, SellItem, Withdraw
from rules.kingdom.items import AddValuable
from rules.kingdom.records import PHASE_OF, Omen, Valuable
from rules.kingdom.sheet import rural_population
from rules.kingdom.territory import AbandonHex, ClaimHex
from rules.kingdom.turn import LoseHex, loss_is_due
from rules.kingdom.works import BuildFarm, BuildRoad
from tests.example_kinds import RefusedError, play
from tests.support.kingdom import Crown, middle


def _kingdom(new_table, size=1, *, side=0, assassin=False, districts=0, farms=0, armies=0, **values):
    """The values are set last, so that they are the sheet's totals whatever the kingdom holds."""
    side = max(side, isqrt(size) + 4)
    table = new_table(grid=Grid(side, side))
    crown = Crown(table, max(size, districts > 0), districts=districts, farms=farms, armies=armies)
    if not size:  # a kingdom with no land has lost its city
        table.set_up(AssignHexes(0, crown.land))
    crown.appoint("spouse")
    if assassin:
        crown.appoint("assassin")
    crown.set(**values)
    return crown


def _read(crown):
    return {
        **{what: crown[what] for what in ("treasury", "unrest", "gold_kept", "control_dc", "consumption")},
        "size": crown.size,
        "farms": farm_count(crown.state, crown.id),
        "gold_paid": crown.record.gold_paid,
        "rural_population": rural_population(crown.state, crown.id).value,
    }


def sheet(new_table, dice, **given):
    return _read(_kingdom(new_table, **given))


def upkeep(new_table, dice, first_turn=False, **given):
    """A new kingdom's turn is left where founding put it."""
    crown = _kingdom(new_table, **given)
    if not first_turn:
        crown.stand_at("upkeep")
    while PHASE_OF[crown.step] == "upkeep":
        losing = loss_is_due(crown.state, crown.id)
        play(crown.table, LoseHex(crown.id, crown.land[-1]) if losing else NextStep(crown.id), dice)
    return _read(crown)


def claim(new_table, dice, hex, owned=(), explored=True, cleared=True, **given):
    """The case is moved as a whole, so that the hex to claim is the middle of the map."""
    reach = max((Hex(*hex).distance(Hex(*other)) for other in owned), default=0)
    crown = _kingdom(new_table, 0, side=2 * reach + 5)
    table, target = crown.table, middle(crown.table)
    moved = tuple(Hex(q - hex[0] + target.q, r - hex[1] + target.r) for q, r in owned)
    table.set_up(AssignHexes(crown.id, moved))
    table.set_up(MarkHexes((target,), "explored", explored))
    table.set_up(MarkHexes((target,), "cleared", cleared))
    crown.set(**given)
    play(table, ClaimHex(crown.id, target), dice)
    return _read(crown)


def abandon(new_table, dice, city=False, **given):
    crown = _kingdom(new_table, districts=int(city), **given)
    play(crown.table, AbandonHex(crown.id, middle(crown.table)), dice)
    return _read(crown)


def road(new_table, dice, terrain="plains", river=False, trail=False, owned=True, **given):
    crown = _kingdom(new_table, **given)
    table = crown.table
    hex = middle(table) if owned else min(set(table.state.get(Grid).hexes()) - set(crown.land))
    table.set_up(PaintTerrain((hex,), terrain))
    table.set_up(DrawLine((hex,), "river", river))
    table.set_up(DrawLine((hex,), "trail", trail))
    play(table, BuildRoad(crown.id, hex), dice)
    return _read(crown)


def farm(new_table, dice, terrain="plains", road=True, city=False, **given):
    crown = _kingdom(new_table, districts=int(city), **given)
    table, hex = crown.table, middle(crown.table)
    table.set_up(PaintTerrain((hex,), terrain))
    table.set_up(DrawLine((hex,), "road", road))
    play(table, BuildFarm(crown.id, hex), dice)
    return _read(crown)


def deposit(new_table, dice, gold, **given):
    crown = _kingdom(new_table, **given)
    crown.stand_at("income")
    for amount in gold:
        play(crown.table, Deposit(crown.id, amount), dice)
    return _read(crown)


def withdraw(new_table, dice, amount, **given):
    crown = _kingdom(new_table, **given)
    crown.stand_at("income")
    play(crown.table, Withdraw(crown.id, amount), dice)
    return _read(crown)


def sell(new_table, dice, items, **given):
    crown = _kingdom(new_table, **given)
    crown.stand_at("income")
    outcomes = []
    for tier in items:
        crown.table.set_up(AddValuable(crown.id, "Heirloom", tier, 10_000))
        item = crown.state.all(Valuable)[-1].id
        try:
            play(crown.table, SellItem(crown.id, item, in_slot=False), dice)
        except RefusedError:
            outcomes.append("refused")
        else:
            outcomes.append("unsold" if crown.state.find(Valuable, item) else "sold")
    return {**_read(crown), "outcomes": outcomes}


def taxes(new_table, dice, **given):
    crown = _kingdom(new_table, **given)
    crown.stand_at("income")
    play(crown.table, NextStep(crown.id), dice)
    return _read(crown)


def event_check(new_table, dice, last_check=None, **given):
    crown = _kingdom(new_table, **given)
    crown.stand_at("event", had_event={None: False, "quiet": False, "event": True}[last_check])
    dice.otherwise = lambda roll: 1 if roll.purpose.key == "roll.which_event" else None
    play(crown.table, NextStep(crown.id), dice)
    return {**_read(crown), "event_next_month": crown.state.find(Omen, crown.id) is not None}


PLAYERS = {
    f"kingdom.{player.__name__}": player
    for player in (sheet, upkeep, claim, abandon, road, farm, deposit, withdraw, sell, taxes, event_check)
}
