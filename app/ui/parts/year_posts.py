"""The dialogs of the year's post and of its private messages."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from app.errors import UserError
from app.formats.markup import BOLD, LEAST_LIMIT, MARK, MOST_LIMIT, forum_length
from app.report.post import PostText, YearPosts
from app.text.words import say, tr
from app.ui.game import Game, Notice
from app.ui.parts.audiences import pick_reader, shown_to
from app.ui.parts.forms import Form
from app.ui.parts.forum import markup_picker, preview_box
from app.ui.widgets.basics import button, label, narrow, styled, tip, titled
from app.ui.widgets.fields import Dialog, Picker, picker, plain_list, spin
from app.ui.widgets.layouts import STRETCH, Item, column, row
from rules.core.messages import msg
from rules.court.posting import MarkSent, posting_of
from rules.court.secrets import TABLE, Reader, readers

WIDTH = 940


class _Headings(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        is_heading = MARK.match(text) and text.startswith("#")
        spans = [(0, len(text))] if is_heading else [each.span() for each in BOLD.finditer(text) if each[1]]
        for start, end in spans:
            self.setFormat(forum_length(text[:start]), forum_length(text[start:end]), bold)


def edit_post(
    game: Game, parent: QWidget, post: PostText, reader: Reader, year: int, then: Callable[[], object]
) -> None:
    about = year, min(reader.characters, default=0)
    form = Form(game, parent, tr("posting.edit_title"), tr("posting.edit_intro"), tr("posting.keep"), about)
    form.setMinimumWidth(WIDTH)
    text = titled(styled(QPlainTextEdit(post.text), name="text"), tr("posting.edit_title"))
    text.setTabChangesFocus(True)
    text.setMinimumHeight(440)
    _Headings(text.document())

    def reset() -> None:
        text.selectAll()
        text.insertPlainText(post.fresh)

    form.extra.addWidget(text, 1)
    form.watch(text)
    form.buttons.insertWidget(0, button(tr("posting.reset"), reset, "restore", name="reset"))
    form.run(lambda: post.edit(reader, year, text.toPlainText()), then)


class _PostsDialog(Dialog):
    """The text that is shown is the one that is on the clipboard, or else the one that OK will copy."""

    def __init__(self, game: Game, parent: QWidget, title: str, intro: str) -> None:
        self._own = YearPosts(game.shown.file, game.shown.campaign, game.state, game.journal_end)
        self._theirs = YearPosts(game.session.file, game.session.campaign) if game.aside else self._own
        years, latest = self._theirs.years(), self._theirs.latest_year()
        super().__init__(parent.window(), title, intro, tr("forum.copy"))
        self.setMinimumWidth(WIDTH)
        self.cancel.setText(tr("posting.close"))
        self.game, self._is_copied = game, False
        self._parts: list[str] = []
        self._year = picker([(each, str(each)) for each in reversed(years)], latest, name="year")
        self._markup = markup_picker(game)
        self._limit = spin(game.preferences.post_limit, 0, MOST_LIMIT, "limit")
        self._limit.setSpecialValueText(tr("posting.no_limit"))
        self._limit.setKeyboardTracking(False)
        self._limit.setSingleStep(1000)
        self._part: Picker[int] = narrow(picker([], name="part", on_pick=self._turn_to), 150)
        self._text, self._size = preview_box(380), label("", "muted", name="size")
        self._about = label("", "muted", wrap=True, name="about")
        self._copied = label("", "strong good", wrap=True, name="copied")
        self._editing = button(tr("posting.edit"), self._edit_post, "pencil-outline", name="edit")
        self.buttons.insertWidget(0, self._copied, 8)

    def _lay_out(self, *beside: Item) -> None:
        named = (
            ("calendar.year", self._year),
            ("forum.markup", self._markup),
            ("posting.limit", self._limit),
        )
        tip(self._limit, tr("posting.limit_hint"))
        settings = [each for key, field in named for each in (label(tr(key)), titled(field, tr(key)), 10)]
        self.extra.addLayout(row(*settings, STRETCH))
        under = row(
            titled(self._part, self.windowTitle()), self._size, (self._about, 1), self._editing, spacing=10
        )
        self.extra.addLayout(row(*beside, (column((self._text, 1), under), 1), spacing=10), 1)
        self.watch(self._year, self._markup, self._limit)
        self.edited.connect(self._renew)
        self._renew()
        self.ok.setFocus()
        self.open()

    def reader(self) -> Reader | None:
        raise NotImplementedError

    def _post(self, reader: Reader) -> PostText:
        posts = self._own if reader.gm else self._theirs
        return posts.post(reader, self._year.value(), shown_to(self.game, reader))

    def _renew(self) -> None:
        reader, limit, post, trouble = self.reader(), self._limit.value(), None, ""
        if 0 < limit < LEAST_LIMIT:
            trouble = tr("posting.too_small", least=LEAST_LIMIT)
        elif reader:
            try:
                post = self._post(reader)
            except UserError as error:
                trouble = say(error.message)
        self.complain(trouble)
        self._parts = post.parts(self._markup.value(), limit) if post else []
        count = len(self._parts)
        self._part.offer([(at, tr("posting.part", n=at + 1, of=count)) for at in range(count)], 0)
        self._part.setVisible(count > 1)
        is_overtaken = bool(post and post.overtaken)
        about = "posting.overtaken" if is_overtaken else "posting.edited" if post and post.edited else ""
        styled(self._about, "warn" if is_overtaken else "muted").setText(about and tr(about))
        self._editing.setEnabled(bool(post and reader and not reader.gm and not self.game.past))
        self._turn_to(0)

    def _turn_to(self, part: int) -> None:
        self._part.setCurrentIndex(part)
        text = self._parts[part] if self._parts else ""
        self._text.setPlainText(text)
        self._size.setText(tr("posting.size", n=forum_length(text)) if text else "")
        self._is_copied = False
        self._copied.clear()
        self._offer()

    def _next_part(self) -> int | None:
        part = max(self._part.currentIndex(), 0) + self._is_copied
        return part if part < len(self._parts) else None

    def _offer(self) -> None:
        part = self._next_part()
        self.ok.setEnabled(part is not None)
        is_numbered = part is not None and len(self._parts) > 1
        self.ok.setText(tr("posting.copy_part", n=(part or 0) + 1) if is_numbered else tr("forum.copy"))

    def _copy(self, name: str) -> bool:
        """Copy the next part, and say whether it is the last."""
        part, count = self._next_part() or 0, len(self._parts)
        self._turn_to(part)
        QApplication.clipboard().setText(self._parts[part])
        self.game.preferences.set("markup", self._markup.value())
        self.game.preferences.set("post_limit", str(self._limit.value()))
        what = tr("posting.with_part", name=name, n=part + 1, of=count) if count > 1 else name
        self._copied.setText(tr("posting.in_clipboard", what=what))
        self._is_copied = True
        self._offer()
        return part + 1 == count

    def _edit_post(self) -> None:
        if reader := self.reader():
            edit_post(self.game, self, self._post(reader), reader, self._year.value(), self._renew)


class PostDialog(_PostsDialog):
    """It never runs on into the private messages, which a tired hand would paste in the public thread."""

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent, tr("posting.title"), tr("posting.intro"))
        self._reader = pick_reader(self, game.state)
        self._lay_out()

    def reader(self) -> Reader:
        return self._reader.value()

    def submit(self) -> None:
        if self._copy(self._reader.currentText()):
            self.game.tell(Notice(remark=msg("forum.copied")))
            self.accept()


class MessagesDialog(_PostsDialog):
    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(game, parent, tr("posting.messages"), tr("posting.messages_intro"))
        self._players = readers(shown_to(game, TABLE))
        self._list, self._count = narrow(QListWidget(), 230), label("", "muted", name="sent")
        plain_list(self._list, "players", tr("posting.players"))
        self._list.addItems([say(name) for name, _ in self._players])
        self._text.setPlaceholderText(tr("posting.no_players"))
        self._show_ticks()
        self._list.setCurrentRow(next(iter(self._unsent()), 0))
        self._list.currentRowChanged.connect(self._renew)
        self._list.itemChanged.connect(self._tick)
        self._year.currentIndexChanged.connect(self._show_ticks)
        self._lay_out(column((self._list, 1), self._count))

    def reader(self) -> Reader | None:
        return self._players[max(self._list.currentRow(), 0)][1] if self._players else None

    def _unsent(self) -> list[int]:
        """The rows, from the chosen one on and round again."""
        state, year, count = shown_to(self.game, TABLE), self._year.value(), len(self._players)
        rows = ((max(self._list.currentRow(), 0) + step) % count for step in range(count))
        postings = ((at, posting_of(state, year, self._players[at][1].characters)) for at in rows)
        return [at for at, posting in postings if not (posting and posting.sent)]

    def _show_ticks(self) -> None:
        unsent, count = self._unsent(), len(self._players)
        with QSignalBlocker(self._list):
            for at in range(count):
                self._list.item(at).setCheckState(
                    Qt.CheckState.Unchecked if at in unsent else Qt.CheckState.Checked
                )
        self._count.setText(tr("posting.sent", n=count - len(unsent), of=count))

    def _mark(self, at: int, sent: bool) -> None:
        self.game.do(MarkSent(self._year.value(), tuple(self._players[at][1].characters), sent))
        self._show_ticks()
        self._offer()

    def _tick(self, item: QListWidgetItem) -> None:
        self._mark(self._list.row(item), item.checkState() == Qt.CheckState.Checked)

    def _next_player(self) -> int | None:
        return next((at for at in self._unsent() if at != self._list.currentRow()), None)

    def _offer(self) -> None:
        super()._offer()
        if self._is_copied and self._next_part() is None and self._next_player() is not None:
            self.ok.setEnabled(True)
            self.ok.setText(tr("posting.copy_next"))

    def submit(self) -> None:
        if self._next_part() is None and (at := self._next_player()) is not None:
            self._list.setCurrentRow(at)
        if self._parts and self._copy(self._list.currentItem().text()) and not self.game.past:
            self._mark(self._list.currentRow(), True)


def _open(dialog: Callable[[Game, QWidget], object], game: Game, parent: QWidget) -> None:
    try:
        dialog(game, parent)
    except UserError as error:
        game.failed.emit(error.message)


def copy_year(game: Game, parent: QWidget) -> None:
    _open(PostDialog, game, parent)


def private_messages(game: Game, parent: QWidget) -> None:
    _open(MessagesDialog, game, parent)
