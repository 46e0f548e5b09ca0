"""M7 to M9: a realm's Moral Law, its corruption and its provinces."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.phrases import joined
from app.text.words import say, signed, tr
from app.ui.game import Game
from app.ui.parts.breakdown import amount_button
from app.ui.parts.forms import Form
from app.ui.parts.live import Live
from app.ui.parts.offers import Offer, editable, offer_button
from app.ui.parts.realm_forms import spare_colour
from app.ui.parts.rolls import roll_prompt
from app.ui.widgets.basics import button, elided, glyph, icon_button, label, note
from app.ui.widgets.layouts import STRETCH, Item, caption, card, column, fact, invitation, pile, row, rule
from app.ui.widgets.meters import ThresholdMeter
from app.ui.widgets.reuse import reused
from rules.core.joins import corruption_of
from rules.core.realms import Realm
from rules.core.systems import plays
from rules.morale import law
from rules.morale.records import Morals, Province, figures


def set_morals(game: Game, parent: QWidget, realm: int) -> None:
    """Realm 0 is a new one."""
    state, rules = game.state, figures(game.state)
    old = state.find(Morals, realm) or Morals(realm)
    form = Form(
        game, parent, law.SetMorals, tr("law.intro", n=rules.seasons_a_level, least=rules.aggressive_from)
    )
    name = form.name()
    form.fields.setRowVisible(name, not realm)
    moral_law = form.number(tr("tab.law"), "law", old.law)
    ideology = form.number(tr("law.ideology"), "ideology", old.ideology, 0, rules.highest_ideology)
    level = form.number(
        tr("law.corruption"), "corruption", corruption_of(state, realm).level, 0, rules.highest_corruption
    )
    coffers = form.number(tr("law.coffers"), "coffers", old.coffers)
    form.run(
        lambda: law.SetMorals(
            realm,
            moral_law.value(),
            ideology.value(),
            level.value(),
            coffers.value(),
            name.text(),
            spare_colour(state),
        ),
        lambda: game.show_realm(realm or game.state.all(Realm)[-1].id),
    )


def write_province(game: Game, parent: QWidget, province: Province | None = None) -> None:
    old = province or Province(0, game.realm, "", 100)
    form = Form(game, parent, law.WriteProvince)
    name = form.name(old.name)
    wealth = form.number(tr("law.wealth"), "wealth", old.wealth, 0)
    revolt = form.tick(tr("morale.in_revolt"), "revolt", old.in_revolt)
    form.run(lambda: law.WriteProvince(old.realm, name.text(), wealth.value(), revolt.isChecked(), old.id))


class LawPage(Live):
    def build(self) -> QLayout:
        game, morals = self.game, self.game.state.find(Morals, self.game.realm)
        if morals is None:
            begin = button(
                tr("law.begin"), self.opens(set_morals, game.realm), "scale-balance", "primary", "begin_law"
            )
            return column(invitation("scale-balance", tr("tab.law"), tr("law.none"), begin))
        realm = game.state.get(Realm, game.realm)
        heading = row(
            glyph("shield-crown", realm.colour, 30),
            (elided(realm.name, "title"), 1),
            button(tr("law.new_realm"), self.opens(set_morals, 0), "plus", name="new_realm"),
            button(tr("command.set_values"), self.opens(set_morals, realm.id), "gavel", name="set_morals"),
        )
        cards = row(
            (pile(card(tr("tab.law"), *self._law(morals), spacing=7)), 1),
            (pile(self._provinces(morals)), 1),
            spacing=10,
        )
        return column(heading, cards, spacing=10, margins=12)

    def _law(self, morals: Morals) -> Iterator[Item]:
        game, state, rules = self.game, self.game.state, figures(self.game.state)
        level, left = corruption_of(state, morals.realm).level, law.seasons_to_next_level(state, morals.realm)
        for key, text in (
            ("tab.law", signed(morals.law)),
            ("law.ideology", say(morals.ideology)),
            ("law.corruption", say(level)),
        ):
            yield fact(tr(key), label(text, "heading", name=key.rpartition(".")[2]))
        yield reused(
            ThresholdMeter,
            level,
            [(each, say(each)) for each in range(1, max(rules.highest_corruption, 1) + 1)],
            "bad",
        )
        if level:
            yield label(tr("law.now", effects=law.level_effects(state, level)), wrap=True)
        if left is not None:
            key = "law.next" if morals.law < 0 else "law.next_if"
            text = tr(key, n=left, level=level + 1, effects=law.level_effects(state, level + 1))
            yield label(text, "warn" if morals.law < 0 else "muted", wrap=True, name="next_level")
        if level >= rules.revolt_from:
            yield roll_prompt(game, law.revolt_roll(state, tr("law.each_province")))
        price = law.purge_price(state, morals.realm)
        purge = offer_button(game, Offer.of(law.Purge(morals.realm), "purge", "broom"))
        yield rule()
        yield row(
            purge, STRETCH, label(say(price.label), "muted"), amount_button(game, price, name="purge_price")
        )

    def _province(self, province: Province) -> QLayout:
        game, land = self.game, law.land_of(self.game.state, province)
        about = joined(
            [
                tr("morale.in_revolt") if province.in_revolt else "",
                tr("part.hexes", n=len(land)) if land else "",
            ]
        )
        draw = partial(game.go, "map", tool="province", province=province.id)
        restore = partial(
            game.do, law.WriteProvince(province.realm, province.name, province.wealth, False, province.id)
        )
        line = row(
            glyph("fire", "bad") if province.in_revolt else glyph("home-group"),
            caption(elided(province.name, "strong"), elided(about, "muted small") if about else None),
            button(tr("law.restore"), restore, role="tight", name=f"restore_{province.id}")
            if province.in_revolt
            else None,
            label(say(province.wealth), "heading", name=f"wealth_{province.id}"),
            icon_button("brush", tr("law.draw"), draw, f"draw_{province.id}")
            if plays(game.state, "map")
            else None,
        )
        return editable(
            game,
            line,
            self.opens(write_province, province),
            law.RemoveProvince(province.id),
            f"province_{province.id}",
        )

    def _provinces(self, morals: Morals) -> QFrame:
        game, taxes = self.game, law.season_taxes(self.game.state, morals.realm)
        lines: list[Item] = [self._province(each) for each in law.provinces_of(game.state, morals.realm)]
        return card(
            tr("law.provinces"),
            *lines or [note(tr("law.no_provinces"))],
            rule(),
            fact(say(taxes.label), amount_button(game, taxes, name="season_taxes")),
            fact(tr("law.coffers"), label(say(morals.coffers), "strong", name="coffers"), 4),
            corner=self.add_button("add_province", write_province),
        )
