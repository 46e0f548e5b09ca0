"""C13 and C14: the throne, the offices and the council's motions."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from app.text.people import people_options
from app.text.phrases import joined
from app.text.words import say, tr, word_options
from app.ui.game import Game
from app.ui.parts.forms import Form, kept
from app.ui.parts.live import CourtPanel
from app.ui.parts.shift_editor import ShiftEditor, offer_changes
from app.ui.widgets.basics import button, elided, glyph, icon_button, label, narrow, note, titled
from app.ui.widgets.fields import Picker, picker
from app.ui.widgets.layouts import (
    STRETCH,
    Item,
    across,
    card,
    column,
    frame,
    row,
    rule,
    scrolling,
    sentence,
    two_piles,
)
from rules.court.council import WILLS, DecideMotion, Reshuffle, WritePost, council_of, tally
from rules.court.offers import favour_offer, office_offer
from rules.court.planning import LONGEST_ORDER
from rules.court.records import Crown, Motion, Post, Vote
from rules.court.ruleset import figures
from rules.court.sheets import holder_of, king_of, posts_of
from rules.court.shifts import MakeChanges
from rules.court.states import CrownKing

RECENT_MOTIONS = 12
TALLEST_VOTES = 190  # pixels, before they scroll
FEW_VOTES = 4


def write_post(game: Game, parent: QWidget, post: Post | None = None) -> None:
    old = post or Post(0, game.realm, "")
    form = Form(game, parent, WritePost)
    name = form.name(say(old.name))
    council = form.tick(tr("council.has_seat"), "council", old.council)
    major = form.tick(tr("council.is_major"), "major", old.major)
    form.run(
        lambda: WritePost(
            old.realm, kept(old.name, name.text()), major.isChecked(), council.isChecked(), old.id
        )
    )


def put_motion(game: Game, parent: QWidget) -> None:
    state = game.state
    form = Form(game, parent, DecideMotion, tr("council.motion_intro"))
    form.setMinimumWidth(640)
    text = form.text(tr("council.motion"), "text", longest=LONGEST_ORDER)
    weight = form.number(tr("council.weight"), "weight", 1, 1, figures(state).council.heaviest)
    options = word_options("vote.", get_args(Vote))
    votes = {
        member.id: narrow(picker(options, name=f"vote_{member.id}", title=say(member.name)), 130)
        for member in council_of(state, game.realm)
    }
    lines = (row((elided(vote.accessibleName()), 1), vote) for vote in votes.values())
    seats = frame(across(2, lines, (18, 4)) if votes else column(note(tr("council.empty"))))
    area = scrolling(seats)
    area.setFixedHeight(min(seats.sizeHint().height() + 4, TALLEST_VOTES))

    def vote_alike(vote: Vote) -> None:
        for field in votes.values():
            field.setCurrentIndex(field.values.index(vote))

    if len(votes) > FEW_VOTES:
        alike = (
            button(text, partial(vote_alike, vote), role="tight", name=f"all_{vote}")
            for vote, text in options
        )
        form.fields.addRow(label(tr("court_offer.all_vote")), row(*alike, STRETCH))
    form.fields.addRow(area)
    form.watch(*votes.values())
    will = form.pick(tr("court.king"), "will", word_options("will.", WILLS))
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


def reshuffle(game: Game, parent: QWidget, action: Reshuffle, then: Callable[[], object]) -> None:
    """A free one is simply done. One that costs shows its price first. `then` follows, done or cancelled."""
    proposed, dismissed = action.proposed_costs(game.state), action.dismissed(game.state)
    if not proposed or dismissed is None or game.setup:
        game.do(action, then=then)
        return
    intro = tr("council.costly", name=dismissed.name, n=figures(game.state).council.free_dismissals)
    form = Form(game, parent, Reshuffle, intro)
    form.setMinimumWidth(600)
    form.rejected.connect(then)
    costs = ShiftEditor(form, proposed)
    form.run(lambda: replace(action, costs=costs.shifts()), then)


def grant_favour(game: Game, parent: QWidget) -> None:
    state, king = game.state, king_of(game.state, game.realm)
    form = Form(game, parent, tr("court_offer.favour_title"), tr("court_offer.favour_intro"))
    people = sorted(people_options(state, game.realm), key=lambda each: bool(king and each[0] == king.id))
    person = form.pick(tr("court_offer.favoured"), "person", people)
    offer_changes(form, lambda: ("favour", favour_offer(state, person.value())))


class CouncilPage(CourtPanel):
    _handed: tuple[int, int, int] | None = None  # an office, and to whom and from whom it has just passed

    def _hand_over(self, handed: tuple[int, int, int] | None) -> None:
        self._handed = handed
        self.refresh()

    def _influence(self, post: Post) -> QWidget | None:
        """C7. It stands below the offices, so that none moves, for as long as the change does."""
        game, (office, appointed, dismissed) = self.game, self._handed or (0, 0, 0)
        if (office, appointed) != (post.id, post.holder) or appointed == dismissed or game.setup:
            return None

        def award() -> None:
            form = Form(game, self, MakeChanges, tr("court_offer.office", office=post.name))
            shifts = office_offer(game.state, post, appointed, dismissed)
            offer_changes(form, lambda: ("office", shifts), partial(self._hand_over, None))

        take = button(tr("court_offer.influence"), award, role="tight", name="office_influence")
        leave = icon_button(
            "close", tr("court_offer.decline"), partial(self._hand_over, None), "no_influence"
        )
        return frame(
            sentence(tr("court_offer.office", office=post.name), take, leave, role="small", margins=5),
            "notice",
        )

    def build(self) -> QLayout:
        return two_piles([self._offices()], [self._motions()])

    def _seat(self, title: QLayout, field: Picker[int], name: str, *controls: Item) -> QLayout:
        return column(
            rule(), row((title, 1), narrow(titled(field, name), 200), *controls, spacing=2), spacing=3
        )

    def _post(self, post: Post) -> QLayout:
        game, holder = self.game, holder_of(self.game.state, post)

        def give(person: int) -> None:
            reshuffle(
                game,
                self,
                Reshuffle(post.id, person),
                partial(self._hand_over, (post.id, person, holder.id if holder else 0)),
            )

        options = people_options(game.state, game.realm, tr("government.vacant"))
        kind = joined(
            [
                tr("council.seat") if post.council else "",
                tr("council.major" if post.major else "council.minor"),
            ]
        )
        title = column(label(say(post.name), "strong", wrap=True), elided(kind, "muted small"), spacing=0)
        abolish = self.opens(reshuffle, Reshuffle(post.id, 0, abolish=True), self.refresh)
        return self._seat(
            row(glyph("seat" if post.council else "briefcase-outline"), (title, 1)),
            picker(options, holder.id if holder else 0, give, f"post_{post.id}"),
            say(post.name),
            self.edit_button(f"edit_post_{post.id}", write_post, post),
            icon_button("close", tr("council.abolish"), abolish, f"abolish_{post.id}"),
        )

    def _offices(self) -> QFrame:
        game, state = self.game, self.game.state
        king = king_of(state, game.realm)
        options = people_options(state, game.realm, tr("government.vacant"))
        throne = picker(
            options, king.id if king else 0, lambda person: game.do(CrownKing(game.realm, person)), "king"
        )
        free, posts = figures(state).council.free_dismissals, posts_of(state, game.realm)
        favour = button(tr("court_offer.favour"), self.opens(grant_favour), "star-outline", "flat", "favour")
        return card(
            tr("character.offices"),
            self._seat(
                row(glyph("crown", "warn"), (label(tr("court.king"), "strong"), 1)),
                throne,
                tr("court.king"),
                58,
            ),
            *map(self._post, posts),
            note(tr("council.dismissals", n=state.get(Crown, game.realm).dismissals, free=free)),
            *map(self._influence, posts),
            corner=frame(row(favour if options[1:] else None, self.add_button("add_post", write_post))),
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
        put = button(tr("council.put"), self.opens(put_motion), "vote-outline", "primary", "put_motion")
        return card(tr("council.motions"), *lines, empty=tr("council.motion_intro"), corner=put, spacing=2)
