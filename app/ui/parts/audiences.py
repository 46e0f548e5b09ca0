"""Choosing who may know a thing, and for whom a copy is made. Every page does both in the same way."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon, QStandardItemModel
from PySide6.QtWidgets import QWidget

from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form
from app.ui.parts.offers import Offer
from app.ui.widgets import theme
from app.ui.widgets.basics import icon_button, name_checkbox, note
from app.ui.widgets.fields import Dialog, Picker
from app.ui.widgets.layouts import tick_box
from rules.campaign.players import secret_title
from rules.campaign.telling import Tell, TellTrait, trait_title
from rules.core.actions import Action
from rules.core.audiences import EVERYONE, Concealable, Occurrence
from rules.core.hexes import Hex
from rules.core.journal import Secrecy
from rules.core.messages import Phrase, listing
from rules.core.records import Record
from rules.core.state import Campaign, State
from rules.court.records import Order, Trait
from rules.court.secrets import GM, TABLE, Reader, audience_now, players_among, readers

CHOSEN = "chosen"
HINTS = dict.fromkeys(("hex_note", "marker", "label", "banner"), "map") | {
    each: each for each in ("feature", "person")
}
ACROSS = 2
LONGEST_TITLE = 400  # characters


def pick_reader(dialog: Dialog, state: State) -> Picker[Reader]:
    """It opens on the players' copy, so that a slip of the hand gives nothing away."""
    players = ((reader, tr("audience.one_player", name=name)) for name, reader in readers(state))
    options = [(TABLE, tr("audience.table_copy")), *players, (GM, tr("audience.gm_copy"))]
    return dialog.pick(tr("audience.copy_for"), "reader", options)


def shown_to(game: Game, reader: Reader) -> Campaign:
    """The state to make a copy from. An abandoned line is the GM's alone: the rest get the present."""
    return game.session.campaign if game.aside and not reader.gm else game.actual


class AudienceField:
    """Everyone, chosen players or the GM alone. `insiders` are characters who know of it in any case."""

    def __init__(
        self,
        form: Form,
        audience: Secrecy = EVERYONE,
        insiders: tuple[int, ...] | None = None,
        title: str = "",
    ) -> None:
        self._form, self._players = form, readers(form.game.state)
        self._told = [each for each in audience.people if each not in (insiders or ())]
        options: list[tuple[bool | str, str]] = [
            (False, tr("audience.everyone")),
            *([(CHOSEN, tr("audience.chosen"))] if self._players else []),
            (True, tr("audience.gm" if insiders is None else "audience.insiders")),
        ]
        self._ticks = [
            name_checkbox(say(name), not reader.characters.isdisjoint(self._told), name=f"told_{index}")
            for index, (name, reader) in enumerate(self._players)
        ]
        is_chosen = audience.secret and any(tick.isChecked() for tick in self._ticks)
        self.picker = form.pick(
            title or tr("audience.title"), "secret", options, CHOSEN if is_chosen else audience.secret
        )
        self._box = tick_box(ACROSS, self._ticks)
        form.fields.addRow("", self._box)
        form.watch(*self._ticks)
        self.picker.currentIndexChanged.connect(self._show_players)
        self.show(True)

    def _show_players(self) -> None:
        self._form.fields.setRowVisible(self._box, self._shown and self.picker.value() == CHOSEN)
        self._form.fit()

    def show(self, shown: bool) -> None:
        self._shown = shown
        self._form.fields.setRowVisible(self.picker, shown)
        self._show_players()

    def require_secret(self, required: bool) -> None:
        """While it is required, "Everyone" cannot be picked."""
        model = self.picker.model()
        assert isinstance(model, QStandardItemModel)
        model.item(0).setEnabled(not required)
        if required and not self.secret:
            self.picker.setCurrentIndex(len(self.picker.values) - 1)

    @property
    def secret(self) -> bool:
        return self._shown and bool(self.picker.value())

    @property
    def told(self) -> tuple[int, ...]:
        """All the characters of each player who is ticked, so that they know it whichever they play."""
        if not self._shown or self.picker.value() != CHOSEN:
            return ()
        ticked = (
            reader for (_, reader), tick in zip(self._players, self._ticks, strict=True) if tick.isChecked()
        )
        return tuple(sorted(person for reader in ticked for person in reader.characters))

    def value(self) -> Secrecy:
        return Secrecy(self.secret, self.told)


def audience_text(state: State, audience: Secrecy) -> str:
    if not audience.secret:
        return tr("audience.known_to_all")
    names = players_among(state, audience.people)
    return tr("audience.known_to", names=listing(names)) if names else tr("audience.known_to_gm")


def _eye(state: State, audience: Secrecy) -> str | QIcon:
    if not audience.secret:
        return "eye-outline"
    return theme.icon("account-eye" if players_among(state, audience.people) else "eye-off", "warn")


def _tell(
    game: Game,
    parent: QWidget,
    title: Phrase,
    audience: Secrecy,
    action: Callable[[bool, tuple[int, ...]], Action],
    insiders: tuple[int, ...] | None = None,
    hint: str = "",
) -> None:
    text = say(title)
    form = Form(
        game, parent, say(Tell.name()), text if len(text) <= LONGEST_TITLE else f"{text[:LONGEST_TITLE]}…"
    )
    form.setMinimumWidth(520)
    field = AudienceField(form, audience, insiders)
    form.extra.addWidget(note(f"{tr('audience.told_note')} {hint}".strip()))
    form.run(lambda: action(field.secret, field.told))


def _button(state: State, audience: Secrecy, ask: Callable[[], object], name: str) -> QWidget:
    hint = tr("audience.change", known=audience_text(state, audience))
    return icon_button(_eye(state, audience), hint, ask, f"tell_{name}")


def tell(game: Game, parent: QWidget, thing: Record) -> None:
    assert isinstance(thing, Concealable)
    state, key = game.state, thing.key
    assert isinstance(key, int | Hex)
    hint = tr(f"audience.hint.{HINTS[thing.kind]}") if thing.kind in HINTS else ""
    audience, action = audience_now(state, thing.audience), partial(Tell, thing.kind, key)
    _tell(game, parent, secret_title(state, thing), audience, action, thing.insiders, hint)


def tell_button(game: Game, parent: QWidget, thing: Record, name: str = "") -> QWidget:
    """An eye that shows who knows of the thing, and changes that."""
    assert isinstance(thing, Concealable)
    name = name or f"{thing.kind}_{thing.key}"
    return _button(
        game.state, audience_now(game.state, thing.audience), partial(tell, game, parent, thing), name
    )


def tell_offer(game: Game, parent: QWidget, thing: Record, name: str) -> Offer:
    """The same, beside an eye that shows the thing to all at one click."""
    assert isinstance(thing, Concealable)
    hint = tr("audience.change", known=audience_text(game.state, thing.audience))
    return Offer(f"tell_{name}", hint, "account-eye-outline", opens=partial(tell, game, parent, thing))


def cause_of(state: State, secrecy: Secrecy) -> Record | None:
    """That whose audience a line has."""
    return state.find(Occurrence, secrecy.occurrence) or state.find(Order, secrecy.order)


def trait_button(game: Game, parent: QWidget, person: int, trait: Trait, index: int) -> QWidget:
    title, action = trait_title(game.state, person, trait), partial(TellTrait, person, trait.name)
    ask = partial(_tell, game, parent, title, trait.audience, action, None, tr("audience.hint.trait"))
    return _button(game.state, trait.audience, ask, f"trait_{index}")
