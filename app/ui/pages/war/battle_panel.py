"""Beside the board: the battle's controls, and the selected unit."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from app.text.words import named_options, say, tr
from app.ui.game import Game
from app.ui.pages.war import battle_forms as forms
from app.ui.pages.war.board_copies import copy_board_picture, copy_board_text
from app.ui.parts.breakdown import tree
from app.ui.parts.live import Live
from app.ui.parts.offers import Offer, offer_row
from app.ui.parts.rolls import roll_prompt
from app.ui.parts.shift_editor import make_changes
from app.ui.widgets.basics import button, label, note
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import STRETCH, Item, card, column, row
from rules.campaign.battle_losses import CarryLosses, losses_offer
from rules.core.messages import listing
from rules.core.systems import plays
from rules.morale.board import EndBattle, RemoveUnit, neighbours, outcome, standing, units_of
from rules.morale.checks import unit_roll
from rules.morale.fighting import CallCheck
from rules.morale.records import CAMPS, Battle, Cell, Unit

SELECT, BLOCK = 0, 3  # what a click does; 1 and 2 deploy for the two sides


def chosen_battle(game: Game) -> Battle | None:
    return game.state.find(Battle, game.place("battle")) or next(reversed(game.state.all(Battle)), None)


class BattlePanel(Live):
    def ready(self) -> bool:
        return chosen_battle(self.game) is not None

    def build(self) -> QLayout:
        game, battle = self.game, chosen_battle(self.game)
        assert battle is not None
        battles = named_options(reversed(game.state.all(Battle)))
        field = picker(
            battles,
            battle.id,
            lambda each: game.go("war_table", tab="battles", battle=each),
            "battle",
            tr("tab.battles"),
        )
        edit = self.edit_button("edit_battle", forms.write_battle, battle)
        new = self.add_button("new_battle", forms.write_battle, "battle.new")
        return column(
            row((field, 1), None if battle.over else edit, new, spacing=0), *self._items(battle), STRETCH
        )

    def _set_mode(self, mode: int) -> None:
        self.game.view.places["click"] = mode

    def _items(self, battle: Battle) -> Iterator[Item]:
        game = self.game
        units = units_of(game.state, battle.id)
        if battle.over:
            yield label(say(outcome(battle)), "strong", wrap=True, name="outcome")
            if plays(game.state, "war") and (losses := losses_offer(game.state, battle)):
                offer = self.opens(make_changes, losses, battle.name, partial(CarryLosses, battle=battle.id))
                icon = "check" if battle.carried else "sword-cross"
                yield self.form_button(CarryLosses, offer, icon, name="carry_losses")
        else:
            deploying = ((1 + camp, tr("battle.deploys", name=battle.sides[camp].name)) for camp in CAMPS)
            yield picker(
                [(SELECT, tr("battle.selects")), *deploying, (BLOCK, tr("battle.blocks"))],
                game.place("click"),
                self._set_mode,
                "click",
                tr("battle.selects"),
            )
            unit = next((unit for unit in units if unit.id == game.place("unit")), None)
            yield self._unit(battle, unit, unit.cell) if unit and unit.cell else note(tr("battle.how"))
        if broken := [unit.name for unit in units if not unit.cell]:
            yield note(tr("battle.broken", n=len(broken), names=listing(broken[:12])))
        if not battle.over:
            yield self.form_button(
                EndBattle, self.opens(forms.end_battle, battle), "flag-checkered", name="end_battle"
            )
        for name, icon, copy in (
            ("copy_text", "content-copy", copy_board_text),
            ("copy_picture", "image-outline", copy_board_picture),
        ):
            yield button(f"{tr(f'battle.{name}')}…", self.opens(copy, battle), icon, "flat left", name)

    def _unit(self, battle: Battle, unit: Unit, cell: Cell) -> Item:
        game, field = self.game, standing(self.game.state, battle.id)
        roll = unit_roll(game.state, unit)
        enemies = [
            field[other]
            for other in neighbours(battle, cell)
            if other in field and field[other].side != unit.side
        ]
        fights = (
            button(
                tr("battle.fight_at", cell=enemy.cell.label),
                self.opens(forms.pick_fight, unit, enemy),
                "sword-cross",
                "left",
                f"fight_{enemy.id}",
            )
            for enemy in enemies
            if enemy.cell
        )
        about = row(
            (note(tr("battle.unit_at", cell=cell.label, readiness=unit.readiness)), 1),
            self.edit_button("edit_unit", forms.edit_unit, unit, cell),
            self.action_icon("close", RemoveUnit(unit.id), "remove_unit"),
            spacing=0,
        )
        check = offer_row(game, Offer.of(CallCheck(unit.id), "call_check", "dice-6", rolls=True))
        return card(
            unit.name,
            about,
            roll_prompt(game, roll, titled=False),
            tree(roll.bonus, 1, self.game) if roll.bonus and roll.bonus.parts else None,
            check,
            *fights,
        )
