"""The right of the workbench: the selected page, and where it might go."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.model.pages.sites import made_absolute
from editor.model.values import urls
from editor.moves.page_search import PageSearch
from editor.moves.pairing.page import Page
from editor.ui.moves.move_state import MoveState
from editor.ui.style import boxes, look
from editor.ui.widgets.focus import WindowKeys, is_enter
from editor.ui.widgets.lists.side_panel import SidePanel

CANDIDATES = 3
_RESULTS = 5


class _Choice(NamedTuple):
    page: Page
    why: str


class _Card(QFrame):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._number = look.label(wrap=False, bold=True, muted=True)
        self._number.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._name, self._title, self._why = look.label(bold=True), look.label(), look.label(muted=True, scale=0.92)
        texts = boxes.stack(self._name, self._title, self._why, gap=3)
        boxes.row(self._number, texts, on=look.styled(self, "choice"), margins=(12, 10, 10, 10)).setStretchFactor(
            texts, 1
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choice(self, key: str, name: str, choice: _Choice, *, is_chosen: bool) -> None:
        texts = (key, look.breakable(name), _in_a_label(choice.page.title), _in_a_label(choice.why))
        for label, text in zip((self._number, self._name, self._title, self._why), texts, strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        self.setAccessibleName(name)
        look.styled(self, chosen=is_chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """Ignores the second click, which would decide on the next page."""


class Candidates(SidePanel):
    """Three likely targets, or what a search has found. A choice goes for all the selected pages."""

    finished = Signal()  # the keys should go back to the list

    def __init__(self, state: MoveState) -> None:
        self._state = state
        self._pages: Sequence[Page] = ()
        self._choices: Sequence[_Choice] = ()
        self._highlighted = 0
        self._name, self._title = look.label(bold=True, scale=1.15), look.label(muted=True)
        self._cards = [_Card() for _ in range(max(CANDIDATES, _RESULTS))]
        self._hint = look.label(muted=True)
        self.field = QLineEdit(placeholderText=tr("Search the new pages, or type an address"), clearButtonEnabled=True)
        self.field.setAccessibleName(tr("Search the new pages"))
        self._reopen = look.link(tr("Take my decision back"), lambda: state.reopen(self._pages))
        links = (
            look.link(tr("Gone for good (410)"), lambda: state.mark_as_gone(self._pages)),
            look.link(tr("Leave it alone, with no redirect"), lambda: state.leave_alone(self._pages)),
            self._reopen,
        )
        self._body = QWidget()
        boxes.stack(
            boxes.stack(self._name, self._title, gap=4),
            self.field,
            *self._cards,
            self._hint,
            boxes.stack(*(boxes.row(link, None) for link in links), gap=2),
            on=self._body,
            gap=10,
        )
        super().__init__(tr("Candidates"), self._body)
        for place, card in enumerate(self._cards):
            card.clicked.connect(lambda place=place: self.choose(place))
        self.field.textEdited.connect(self._offer)
        self.field.installEventFilter(self)
        WindowKeys(self.field, self.field.text)

    def show_pages(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._body.setVisible(bool(pages))
        self.field.clear()
        if pages:
            is_single, several = len(pages) == 1, trn("{count} page", "{count} pages", len(pages))
            self._name.setText(look.breakable(self._state.old_name(pages[0])) if is_single else several)
            self._title.setText(
                _in_a_label(pages[0].title) if is_single else tr("Search for a page to send them all to.")
            )
            self._title.setVisible(bool(self._title.text()))
            self._reopen.setVisible(any(page.key in self._state.move.decisions.pages for page in pages))
        self._offer()

    def choose(self, place: int) -> None:
        if place < len(self._choices):
            self._state.send(self._pages, self._choices[place].page)
            self._leave_the_search()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.field or not isinstance(event, QKeyEvent) or event.type() is not QEvent.Type.KeyPress:
            return super().eventFilter(watched, event)
        if is_enter(event):
            if self.field.text().strip():
                self.choose(self._highlighted)
        elif event.key() == Qt.Key.Key_Escape:
            self._leave_the_search()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self._highlighted = max(0, min(self._highlighted + step, len(self._choices) - 1))
            self._show_choices()
        else:
            return False
        return True

    @cached_property
    def _search(self) -> PageSearch:
        return PageSearch(self._state.move.pairing.new)

    def _leave_the_search(self) -> None:
        self.field.clear()
        self._offer()
        self.finished.emit()

    def _offer(self) -> None:
        text, hint = self.field.text().strip(), ""
        if text:
            found = sorted(self._search.find(text), key=lambda page: len(page.key))
            self._choices = self._with_the_typed_address(text, [_Choice(page, "") for page in found[:_RESULTS]])
            if more := len(found[_RESULTS:]):
                hint = trn("And {count} more. Type another word.", "And {count} more. Type another word.", more)
        else:
            self._choices = self._likeliest(self._pages[0]) if len(self._pages) == 1 else ()
        if not self._choices and (text or len(self._pages) == 1):
            hint = tr("No new page has these words.") if text else tr("No new page is like it.")
        self._hint.setText(hint)
        self._hint.setVisible(bool(hint))
        self._highlighted = 0
        self._show_choices()

    def _likeliest(self, page: Page) -> list[_Choice]:
        """Its present target comes first."""
        move = self._state.move
        outcome = move.outcomes[page]
        others = [
            _Choice(pair.new, pair.why) for pair in move.pairing.candidates_for(page) if pair.new is not outcome.target
        ]
        return [*([_Choice(outcome.target, outcome.why)] if outcome.target else []), *others][:CANDIDATES]

    def _with_the_typed_address(self, text: str, found: list[_Choice]) -> list[_Choice]:
        """A page that has just this address comes first. An address that is not listed comes last."""
        move = self._state.move
        url = made_absolute(text, move.new.site) if text.startswith("/") else text
        if not url or not urls.origin_of(url):
            return found
        page = move.page_at(url)
        if move.exists(url):
            return [_Choice(page, ""), *(one for one in found if one.page is not page)][:_RESULTS]
        if page in self._pages:
            return found
        return [*found[: _RESULTS - 1], _Choice(page, tr("This address is not in the new sitemap."))]

    def _show_choices(self) -> None:
        is_a_search = bool(self.field.text().strip())
        target = self._state.move.outcomes[self._pages[0]].target if len(self._pages) == 1 else None
        for place, card in enumerate(self._cards):
            card.setVisible(place < len(self._choices))
        for place, (card, choice) in enumerate(zip(self._cards, self._choices, strict=False)):
            is_chosen = place == self._highlighted if is_a_search else choice.page is target
            key = "" if is_a_search else str(place + 1)
            card.show_choice(key, self._state.new_name(choice.page), choice, is_chosen=is_chosen)


def _in_a_label(text: str) -> str:
    return look.breakable(printable(shortened(text, 300)))
