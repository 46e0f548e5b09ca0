"""C13 and C14: the throne, the offices and the council's motions."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from app.text.people import people_options
from app.text.phrases import joined
from app.text.words import say, tr
from app.ui.game import Game
from app.ui.parts.forms import Form, kept
from app.ui.parts.shift_editor import ShiftEditor
from app.ui.parts.states import CourtPanel
from app.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    card,
    column,
    elided,
    glyph,
    icon_button,
    label,
    note,
    row,
    rule,
)
from app.ui.widgets.fields import Picker, picker
from rules.court.council import WILLS, DecideMotion, Reshuffle, WritePost, council_of, tally
from rules.court.planning import LONGEST_ORDER
from rules.court.records import Crown, Motion, Post, Vote
from rules.court.ruleset import figures
from rules.court.sheets import holder_of, king_of, posts_of
from rules.court.states import CrownKing

RECENT_MOTIONS = 12


def write_post(game: Game, parent: QWidget, post: Post | None = None) -> None:
    old = post or Post(0, game.realm, "")
    form = Form(game, parent, say(WritePost.name()))
    name = form.text(tr("dialog.title"), "name", say(old.name))
    council = form.tick(tr("council.has_seat"), "council", old.council)
    major = form.tick(tr("council.is_major"), "major", old.major)
    form.run(
        lambda: WritePost(
            old.realm, kept(old.name, name.text()), major.isChecked(), council.isChecked(), old.id
        )
    )


def put_motion(game: Game, parent: QWidget) -> None:
    state = game.state
    form = Form(game, parent, say(DecideMotion.name()), tr("council.motion_intro"))
    form.setMinimumWidth(640)
    text = form.text(tr("council.motion"), "text", longest=LONGEST_ORDER)
    weight = form.number(tr("council.weight"), "weight", 1, 1, figures(state).council.heaviest)
    grid, votes = QGridLayout(), {}
    for index, member in enumerate(council_of(state, game.realm)):
        votes[member.id] = picker(
            [(each, tr(f"vote.{each}")) for each in get_args(Vote)],
            name=f"vote_{member.id}",
            title=say(member.name),
        )
        votes[member.id].setFixedWidth(130)
        grid.addLayout(row((elided(say(member.name)), 1), votes[member.id]), *divmod(index, 2))
        grid.setColumnStretch(index % 2, 1)
    grid.setHorizontalSpacing(18)
    form.fields.addRow(grid if votes else column(note(tr("council.empty"))))
    form.watch(*votes.values())
    will = form.pick(tr("court.king"), "will", [(each, tr(f"will.{each}")) for each in WILLS])
    verdict = label("", "strong accent", wrap=True, name="verdict")
    form.extra.addWidget(verdict)
    costs = ShiftEditor(form)

    def action() -> DecideMotion:
        motion = DecideMotion(
            game.realm,
            text.text(),
            weight.value(),
            {who: vote.value() for who, vote in votes.items()},
            will.value(),
        )
        verdict.setText(tr(f"motion.{motion.verdict(state)}"))
        costs.propose(motion.proposed_costs(state))
        return replace(motion, costs=costs.shifts())

    form.run(action)


def reshuffle(game: Game, parent: QWidget, action: Reshuffle, cancelled: Callable[[], object]) -> None:
    """A free one is simply done. One that costs shows its price first."""
    proposed, dismissed = action.proposed_costs(game.state), action.dismissed(game.state)
    if not proposed or dismissed is None or game.setup:
        game.do(action)
        return
    intro = tr("council.costly", name=dismissed.name, n=figures(game.state).council.free_dismissals)
    form = Form(game, parent, say(Reshuffle.name()), intro)
    form.setMinimumWidth(600)
    form.rejected.connect(cancelled)
    costs = ShiftEditor(form, proposed)
    form.run(lambda: replace(action, costs=costs.shifts()))


class CouncilPage(CourtPanel):
    def build(self) -> QLayout:
        return row(
            (column(self._offices(), STRETCH), 1),
            (column(self._motions(), STRETCH), 1),
            spacing=10,
            margins=12,
        )

    def _seat(self, title: QLayout, field: Picker[int], name: str, *controls: Item) -> QLayout:
        field.setFixedWidth(200)
        field.setAccessibleName(name)
        return column(rule(), row((title, 1), field, *controls, spacing=2), spacing=3)

    def _post(self, post: Post) -> QLayout:
        game, holder = self.game, holder_of(self.game.state, post)

        def give(person: int) -> None:
            reshuffle(game, self, Reshuffle(post.id, person), self.refresh)

        options = people_options(game.state, game.realm, tr("government.vacant"))
        kind = joined(
            [
                tr("council.seat") if post.council else "",
                tr("council.major" if post.major else "council.minor"),
            ]
        )
        title = column(label(say(post.name), "strong", wrap=True), elided(kind, "muted small"), spacing=0)
        abolish = partial(reshuffle, game, self, Reshuffle(post.id, 0, abolish=True), self.refresh)
        return self._seat(
            row(glyph("seat" if post.council else "briefcase-outline"), (title, 1)),
            picker(options, holder.id if holder else 0, give, f"post_{post.id}"),
            say(post.name),
            icon_button(
                "pencil-outline",
                tr("dialog.edit"),
                partial(write_post, game, self, post),
                f"edit_post_{post.id}",
            ),
            icon_button("close", tr("council.abolish"), abolish, f"abolish_{post.id}"),
        )

    def _offices(self) -> QFrame:
        game, state = self.game, self.game.state
        king = king_of(state, game.realm)
        options = people_options(state, game.realm, tr("government.vacant"))
        throne = picker(
            options, king.id if king else 0, lambda person: game.do(CrownKing(game.realm, person)), "king"
        )
        free = figures(state).council.free_dismissals
        return card(
            tr("character.offices"),
            self._seat(
                row(glyph("crown", "warn"), (label(tr("court.king"), "strong"), 1)),
                throne,
                tr("court.king"),
                58,
            ),
            *map(self._post, posts_of(state, game.realm)),
            note(tr("council.dismissals", n=state.get(Crown, game.realm).dismissals, free=free)),
            corner=icon_button("plus", tr("dialog.add"), partial(write_post, game, self), "add_post"),
        )

    def _motions(self) -> QFrame:
        game = self.game
        lines: list[Item] = []
        for motion in [each for each in reversed(game.state.all(Motion)) if each.realm == game.realm][
            :RECENT_MOTIONS
        ]:
            tone = {"carried": "good", "overruled": "warn"}.get(motion.verdict, "bad")
            about = joined([tr("calendar.year_only", year=motion.year), say(tally(motion))])
            lines += [
                rule(),
                label(motion.text, "strong", wrap=True),
                label(tr(f"motion.{motion.verdict}"), tone, wrap=True),
                note(about),
            ]
        put = button(
            tr("council.put"), partial(put_motion, game, self), "vote-outline", "primary", "put_motion"
        )
        return card(
            tr("council.motions"), *lines or [note(tr("council.motion_intro"))], corner=put, spacing=2
        )
