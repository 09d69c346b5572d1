"""A move with its undo history. Each decision is kept with the site a moment after it is made."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.model.pages.page_names import page_name
from editor.moves.decisions import NO_CHANGE, Action, DecisionChange, keep
from editor.moves.pairing.page import Page
from editor.moves.site_move import SiteMove

_KEEP_MILLISECONDS = 400


class MoveState(QObject):
    """Every decision goes through here."""

    changed = Signal()
    revisited = Signal(list)  # the pages whose decisions were undone
    not_kept = Signal(str)

    def __init__(self, parent: QObject, move: SiteMove) -> None:
        super().__init__(parent)
        self.move = move
        self.stack = QUndoStack(self)
        self._unkept = NO_CHANGE
        self._timer = QTimer(self, singleShot=True, interval=_KEEP_MILLISECONDS)
        self._timer.timeout.connect(self.keep)

    def old_name(self, page: Page) -> str:
        return page_name(page.url, self.move.old.site)

    def new_name(self, page: Page) -> str:
        return page_name(page.url, self.move.new.site)

    def accept(self, pages: Sequence[Page]) -> None:
        """Accepts the target that each page has been offered."""
        outcomes = ((page, self.move.outcomes[page]) for page in pages)
        offers = {page: outcome.target for page, outcome in outcomes if outcome.target and outcome.state == "doubtful"}
        decisions = {page.key: self.move.decision(page.url, "redirect", to.url) for page, to in offers.items()}
        self.decide(tr("Accepted {pages}", pages=self._named(list(offers))), DecisionChange(decisions, {}))

    def send(self, pages: Sequence[Page], target: Page) -> None:
        title = tr("Sent {pages} to {target}", pages=self._named(pages), target=self.new_name(target))
        self._decide_alike(title, pages, "redirect", target.url)

    def mark_as_gone(self, pages: Sequence[Page]) -> None:
        self._decide_alike(tr("Marked {pages} as gone for good", pages=self._named(pages)), pages, "gone")

    def leave_alone(self, pages: Sequence[Page]) -> None:
        self._decide_alike(tr("Left {pages} alone", pages=self._named(pages)), pages, "leave")

    def reopen(self, pages: Sequence[Page]) -> None:
        decided = [page for page in pages if page.key in self.move.decisions.pages]
        title = tr("Took back the decision on {pages}", pages=self._named(decided))
        self.decide(title, DecisionChange(dict.fromkeys(page.key for page in decided), {}))

    def switch(self, pattern: str, is_on: bool) -> None:
        title = tr("Switched on {pattern}", pattern=pattern) if is_on else tr("Switched off {pattern}", pattern=pattern)
        is_as_found = is_on == self.move.patterns[pattern].is_sure
        self.decide(title, DecisionChange({}, {pattern: None if is_as_found else is_on}))

    def decide(self, title: str, change: DecisionChange) -> None:
        inverse = self.move.decisions.inverse_of(change)
        if inverse != change:
            self.stack.push(_Step(title, lambda: self._apply(change), lambda: self._take_back(inverse)))

    def keep(self) -> bool:
        """Returns whether all the decisions are on the disk."""
        self._timer.stop()
        try:
            if self._unkept != NO_CHANGE:
                keep(self.move.old.site, self._unkept)
        except SitemapError as refusal:
            self.not_kept.emit(tr("Your decisions can't be kept. {cause}", cause=refusal))
            return False
        self._unkept = NO_CHANGE
        return True

    def _decide_alike(self, title: str, pages: Sequence[Page], action: Action, target: str = "") -> None:
        self.decide(
            title, DecisionChange({page.key: self.move.decision(page.url, action, target) for page in pages}, {})
        )

    def _apply(self, change: DecisionChange) -> None:
        self.move.apply(change)
        self._unkept = self._unkept.then(change)
        self._timer.start()
        self.changed.emit()

    def _take_back(self, inverse: DecisionChange) -> None:
        self._apply(inverse)
        self.revisited.emit([page for page in self.move.outcomes if page.key in inverse.pages])

    def _named(self, pages: Sequence[Page]) -> str:
        return self.old_name(pages[0]) if len(pages) == 1 else trn("{count} page", "{count} pages", len(pages))


class _Step(QUndoCommand):
    def __init__(self, title: str, do: Callable[[], None], undo: Callable[[], None]) -> None:
        super().__init__(title)
        self._do, self._undo = do, undo

    def redo(self) -> None:
        self._do()

    def undo(self) -> None:
        self._undo()
