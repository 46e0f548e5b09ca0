"""A battle's board as text to post."""

from app.formats.forum import Section
from rules.core.messages import Phrase, listing, msg
from rules.core.people import STRANGER, Person
from rules.core.state import State
from rules.morale.board import outcome, units_of
from rules.morale.records import CAMPS, Battle, Camp, figures


def _side(state: State, battle: Battle, camp: Camp) -> Section:
    side, full = battle.sides[camp], figures(state).readiness
    units = [unit for unit in units_of(state, battle.id) if unit.side == camp]
    general, lines = state.find(Person, side.general), list[Phrase]()
    if general and general.name != STRANGER:
        lines.append(msg("battle.led_by", name=general.name))
    lines += [
        msg("battle.unit_line", cell=unit.cell.label, name=unit.name, readiness=unit.readiness, full=full)
        for unit in units
        if unit.cell
    ]
    if broken := [unit.name for unit in units if not unit.cell]:
        lines.append(msg("battle.broken", n=len(broken), names=listing(broken)))
    return Section(side.name, lines)


def board_text(state: State, battle_id: int) -> list[Section]:
    """`state` is what the reader knows, so a battle between other realms gives nothing."""
    if not (battle := state.find(Battle, battle_id)):
        return []
    shape = "battle.of_hexes" if battle.hexes else "battle.of_squares"
    lines: list[Phrase] = [msg(shape, width=battle.width, height=battle.height)]
    if battle.blocked:
        lines.append(msg("battle.impassable", cells=listing(cell.label for cell in battle.blocked)))
    if battle.over:
        lines.append(outcome(battle))
    sides = (_side(state, battle, camp) for camp in CAMPS)
    return [Section(battle.name, lines), *(side for side in sides if side.lines)]
