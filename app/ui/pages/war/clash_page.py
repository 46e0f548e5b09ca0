"""The table on which a year of one war is laid out and resolved."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from app.text.words import named_options, reason, say, tr
from app.ui.pages.war.odds_card import chance, odds_card
from app.ui.pages.war.side_card import SideCard
from app.ui.pages.war.wars_page import war_terms
from app.ui.parts.entries import entry_line
from app.ui.parts.forum import copy_lines
from app.ui.parts.live import Live
from app.ui.parts.offers import Offer, offer_button, other_dice
from app.ui.parts.rolls import roll_prompt
from app.ui.parts.shift_editor import make_changes
from app.ui.widgets.basics import button, choice_button, elided, label, narrow
from app.ui.widgets.fields import picker
from app.ui.widgets.layouts import STRETCH, Item, card, column, invitation, row, sentence, whole_page
from rules.core.calendar import this_year
from rules.core.hexes import Hex
from rules.core.refusals import LONGEST_NAME
from rules.core.systems import plays
from rules.war.aftermath import AwardRenown, renown_offer
from rules.war.marching import banner_name
from rules.war.odds import step_odds
from rules.war.planning import ChooseGround, OpenClash
from rules.war.reckoning import clash_date, side_name
from rules.war.records import ARMS, FLANKS, STAGES, Arm, Banner, Clash, Flank, War, arm_of
from rules.war.resolving import AwardPrestige, FightOn, prestige_offer
from rules.war.wars import clash_name, clashes_of

Ground = tuple[Flank | None, Hex | None]


class ClashPage(Live):
    def build(self) -> QLayout:
        game = self.game
        wars = sorted(game.state.all(War), key=lambda war: not war.open)
        if not wars:
            go = button(tr("tab.wars"), partial(game.go, "war_table", tab="wars"), "sword-cross", "primary")
            return column(invitation("sword-cross", tr("war.no_war"), tr("war.none"), go))
        field = picker(
            named_options(wars),
            game.place("war"),
            lambda war: game.go("war_table", tab="campaign", war=war),
            "war",
            tr("tab.wars"),
        )

        war = game.state.get(War, field.value())
        arm = ARMS[game.place("at_sea")] if war.both else war.arm
        clash = next(reversed(clashes_of(game.state, war.id, arm)), None)
        arms = [
            choice_button(
                tr(f"war.by_{each}"), each == arm, partial(self.remember, "at_sea", at), "chip", f"by_{each}"
            )
            for at, each in enumerate(ARMS if war.both else ())
        ]
        about = elided(war.theatre if war.both else war_terms(war), "muted")
        head = row(narrow(field, 250), *arms, (about, 1), *self._controls(war, arm, clash))
        if clash is None:
            return whole_page(
                head, label(tr("war.open_hint" if war.open else "war.never_fought"), "muted", wrap=True)
            )
        first, second = (column(SideCard(game, self, clash, flank).widget(), STRETCH) for flank in FLANKS)
        measure = partial(self.remember, "measure")
        middle = odds_card(game, clash, measure) if clash.stage == "plan" else self._course(clash)
        lacking = game.why_not(FightOn(clash.id)) if clash.stage == "plan" and not game.past else None
        return column(
            head,
            label(reason(lacking), "muted", wrap=True, name="lacking") if lacking else None,
            row((first, 10), (column(middle, STRETCH), 11), (second, 10), spacing=8),
            spacing=8,
            margins=(12, 8, 12, 8),
        )

    def _grounds(self, war: War, clash: Clash) -> QWidget:
        game, state = self.game, self.game.state
        options: list[tuple[Ground, str]] = [((None, None), tr("war.neutral"))]
        options += [
            ((flank, None), tr("war.land_of", name=side_name(state, clash.sides[flank]))) for flank in FLANKS
        ]
        if plays(state, "map"):
            banners = [
                each
                for each in state.all(Banner)
                if each.arm == arm_of(state, clash) and any(each.realm in side for side in war.sides)
            ]
            options += [
                ((None, each.hex), tr("war.at_banner", hex=each.hex, name=banner_name(state, each)))
                for each in banners
            ]
            options += [((None, game.hex), tr("war.at_selected", hex=game.hex))] if game.hex else []
        if clash.hex:
            whose = options[0 if clash.home is None else 1 + clash.home][1]
            options.insert(0, ((clash.home, clash.hex), f"{say(clash.hex)} · {whose}"))
        field = picker(
            options,
            (clash.home, clash.hex),
            lambda ground: game.do(ChooseGround(clash.id, *ground)),
            "ground",
            tr("war.where"),
        )
        return narrow(field, 250)

    def _controls(self, war: War, arm: Arm, clash: Clash | None) -> Iterator[Item]:
        game = self.game
        if clash is None or clash.stage == "done":
            if war.open:
                text = tr("war.open", year=this_year(game.state))
                yield offer_button(
                    game, Offer("open_clash", text, "flag-variant", OpenClash(war.id, arm)), "primary"
                )
            return
        if clash.stage == "plan":
            yield self._grounds(war, clash)
        step = FightOn(clash.id)
        yield offer_button(game, Offer("fight_on", tr(f"stage_go.{clash.stage}"), "play", step), "primary")
        if game.first_roll(step):
            yield other_dice(game, step, "fight_on")

    def _hand_over(self, clash: Clash, winner: Flank) -> None:
        self.game.show_realm(clash.sides[winner].leader)
        self.game.go("map", tool="ownership")
        if clash.hex:
            self.game.seek(clash.hex)

    def _offers(self, clash: Clash, winner: Flank) -> Iterator[Item]:
        state = self.game.state
        why = say(clash_name(state, clash))[:LONGEST_NAME]
        offers = (
            ("prestige", prestige_offer(state, clash), AwardPrestige, clash.honoured, "crown-outline"),
            ("renown", renown_offer(state, clash), AwardRenown, clash.renowned, "medal-outline"),
        )
        for name, shifts, action, taken, icon in offers:
            if shifts:
                offer = self.opens(make_changes, shifts, why, partial(action, clash=clash.id))
                yield button(tr(f"war.{name}"), offer, "check" if taken else icon, "left", name)
        if plays(state, "map"):
            hand = partial(self._hand_over, clash, winner)
            yield button(tr("war.hand_over"), hand, "flag-outline", "left", "hand_over")

    def _course(self, clash: Clash) -> QWidget:
        game = self.game
        reached = STAGES.index(clash.stage)
        stages = (
            label(
                ("✓ " if index < reached else "") + tr(f"stage.{stage}"),
                "small strong accent" if index == reached else "small muted",
            )
            for index, stage in enumerate(STAGES)
            if stage not in ("plan", "done")
        )
        items: list[Item] = [row(*stages, STRETCH, spacing=7)]
        for what, odds in step_odds(game.state, clash):
            items.append(sentence(say(what), label(chance(odds), "strong", name="step_odds")))
        if clash.stage == "deaths" and (roll := game.first_roll(FightOn(clash.id))):
            items.append(roll_prompt(game, roll))
        if clash.stage == "done" and (winner := clash.winner) is not None:
            items.append(column(*self._offers(clash, winner), spacing=3, margins=(0, 4, 0, 4)))
        items += [entry_line(game, entry) for entry in clash.story]
        title = clash_name(game.state, clash)
        return card(
            say(clash_date(game.state, clash)),
            *items,
            corner=self.copy_button("copy_clash", copy_lines, title, clash.story),
            spacing=3,
        )
