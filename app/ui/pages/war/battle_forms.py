"""The forms of a battle."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import named_options, tr
from app.ui.game import Game
from app.ui.pages.war.odds_card import chance
from app.ui.parts.forms import Form, modifier_spin
from app.ui.parts.rolls import roll_prompt
from app.ui.widgets.basics import label, note
from app.ui.widgets.fields import Picker, picker, spin
from app.ui.widgets.layouts import column, row
from rules.core.actions import Outcome
from rules.core.people import LARGEST_MODIFIER, Person
from rules.core.realms import Realm
from rules.core.state import State
from rules.morale.board import EndBattle, WriteBattle, WriteUnit
from rules.morale.checks import unit_roll
from rules.morale.fighting import Fight, fight_odds
from rules.morale.records import CAMPS, LARGEST_BOARD, Battle, Camp, Cell, Command, Unit, figures
from rules.war.forces import wars_of

USUAL_BOARD = (10, 7)


def general_options(state: State, kept: int = 0) -> list[tuple[int, str]]:
    people = (person for person in state.all(Person) if person.status == "active" or person.id == kept)
    return [(0, tr("battle.no_general")), *named_options(people)]


def _usual_name(state: State, camp: Camp, realms: Sequence[int]) -> str:
    """Its realm's, unless that would not tell it from the other side."""
    realm = state.find(Realm, realms[camp]) if not camp or realms[0] != realms[1] else None
    return realm.name if realm else tr("battle.blue" if camp else "battle.red")


def _command_fields(
    form: Form, camp: Camp, battle: Battle, realms: list[Picker[int]]
) -> Callable[[], Command]:
    """It adds the side's picker to `realms`."""
    state, old = form.game.state, battle.sides[camp]
    usual = _usual_name(state, camp, [side.realm for side in battle.sides])
    options = [(0, tr("battle.no_realm")), *named_options(state.all(Realm))]
    realms.append(realm := picker(options, old.realm, name=f"realm_{camp}", title=tr("realm.in_view")))
    general = picker(
        general_options(state, old.general), old.general, name=f"general_{camp}", title=tr("battle.general")
    )
    modifier = modifier_spin(old.modifier, f"modifier_{camp}", tr("morale.modifier"))
    title = tr("war.second_side" if camp else "war.first_side")
    form.add(title, row((realm, 1), (general, 1), label(tr("morale.modifier"), "muted"), modifier))
    name = form.text("", f"side_{camp}", "" if old.name == usual else old.name)
    name.setAccessibleName(title)
    form.watch(realm, general, modifier)

    def command() -> Command:
        usual = _usual_name(state, camp, [each.value() for each in realms])
        name.setPlaceholderText(tr("battle.called", name=usual))
        return Command(name.text().strip() or usual, realm.value(), general.value(), modifier.value())

    return command


def _new_battle(game: Game) -> Battle:
    """Against the enemy of the realm in view, if it is at war."""
    enemies = (
        side[0] for war in wars_of(game.state, game.realm) for side in war.sides if game.realm not in side
    )
    return Battle(0, "", *USUAL_BOARD, (Command("", game.realm), Command("", next(enemies, 0))))


def write_battle(game: Game, parent: QWidget, battle: Battle | None = None) -> None:
    old = battle or _new_battle(game)
    form = Form(game, parent, WriteBattle, tr("battle.intro"))
    form.setMinimumWidth(680)
    name = form.name(old.name)
    width, height = spin(old.width, 1, LARGEST_BOARD, "width"), spin(old.height, 1, LARGEST_BOARD, "height")
    hexes = picker([(False, tr("battle.squares")), (True, tr("new.hexes"))], old.hexes, name="hexes")
    form.add(tr("battle.board"), row(width, label("×"), height, (hexes, 1)))
    form.watch(width, height, hexes)
    realms: list[Picker[int]] = []
    first, second = (_command_fields(form, camp, old, realms) for camp in CAMPS)
    form.run(
        lambda: WriteBattle(
            name.text(), width.value(), height.value(), (first(), second()), hexes.value(), old.id
        ),
        lambda: game.go("war_table", tab="battles", battle=old.id or game.state.all(Battle)[-1].id),
    )


def edit_unit(game: Game, parent: QWidget, unit: Unit, cell: Cell) -> None:
    form = Form(game, parent, WriteUnit, about=unit.id or (unit.battle, cell))
    name = form.name(unit.name)
    readiness = form.number(
        tr("morale.readiness"), "readiness", unit.readiness, 1, figures(game.state).readiness
    )
    modifier = form.number(
        tr("morale.modifier"), "modifier", unit.modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER
    )
    form.run(
        lambda: WriteUnit(
            unit.battle, unit.side, cell, name.text(), readiness.value(), modifier.value(), unit.id
        )
    )


def pick_fight(game: Game, parent: QWidget, one: Unit, other: Unit) -> None:
    form = Form(game, parent, tr("war.against", first=one.name, second=other.name), ok=tr("battle.fight"))
    losers = [(0, tr("battle.roll_for_it")), *((unit.id, unit.name) for unit in (one, other))]
    loser = form.pick(tr("battle.loser"), "loser", losers)
    typed = form.tick(tr("roll.type_once"), "typed", game.preferences.typed_dice)

    def action() -> Fight:
        form.typed = typed.isChecked()
        return Fight(one.id, other.id, loser.value())

    def odds(_: Outcome) -> QLayout:
        first, second = map(chance, fight_odds(game.state, one, other))
        rolled = note(tr("battle.fight_odds", one=one.name, first=first, other=other.name, second=second))
        checks = (
            roll_prompt(game, unit_roll(game.state, unit))
            for unit in (one, other)
            if loser.value() in (0, unit.id)
        )
        return column(None if loser.value() else rolled, note(tr("battle.loser_checks")), *checks)

    form.run(action, preview=odds)


def end_battle(game: Game, parent: QWidget, battle: Battle) -> None:
    form = Form(game, parent, EndBattle, tr("battle.end_intro"))
    options: list[tuple[Camp | None, str]] = [(camp, battle.sides[camp].name) for camp in CAMPS]
    winner = form.pick(tr("war.winner"), "winner", [*options, (None, tr("battle.nobody_won"))], 0)
    form.run(lambda: EndBattle(battle.id, winner.value()))
