"""Sorting and filtering, off the window's thread."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.query.filters import Filter
from editor.ui.state.document_state import LARGE_CHANGE, DocumentState
from editor.ui.state.jobs import Jobs
from editor.ui.state.survey import Survey
from editor.ui.table.arrangement import Arrangement
from editor.ui.table.columns import STATE


class _Wish(NamedTuple):
    new_filter: Filter | None  # None keeps the rows that are shown, edited ones included
    sort_column: int
    descending: bool


class Arranger(QObject):
    """Works out the table's next Arrangement. The present one stays on screen meanwhile, and the last wish counts."""

    ready = Signal(Arrangement)
    refused = Signal(str)
    busy_changed = Signal(bool)
    catching_up = Signal()  # the last moment for a wish that was put off

    def __init__(self, state: DocumentState, shown: Callable[[], Arrangement]) -> None:
        super().__init__(state)
        self._shown = shown
        self._wish: _Wish | None = None
        self._jobs = Jobs(self, patience=0.05)
        self._jobs.busy_changed.connect(self.busy_changed)
        self._state, self._head_start = state, Survey(state, self._work_ahead)
        state.opened.connect(self.drop)
        state.opened.connect(self._start_ahead)
        self.ready.connect(self._start_ahead)
        state.checked.connect(self._sort_again_if_by_problems)
        state.about_to_lock.connect(self.catch_up)
        state.about_to_change.connect(self.catch_up)

    def filter(self, new_filter: Filter) -> None:
        self._grant(self._latest()._replace(new_filter=new_filter))

    def sort(self, column: int, *, descending: bool) -> None:
        wish = self._latest()._replace(sort_column=column, descending=descending)
        if wish != self._latest():  # the view asks twice for each click
            self._grant(wish)

    def catch_up(self) -> None:
        """Waits for the rows. What the user does next is meant for them, and not for those still on screen."""
        self.catching_up.emit()
        while self._jobs.is_busy:
            self._jobs.wait()

    def drop(self) -> None:
        self._wish = None
        self._jobs.drop()
        self._head_start.stop()

    def _sort_again_if_by_problems(self) -> None:
        """Before the first check, no row had any."""
        if (wish := self._latest()).sort_column == STATE:
            self._grant(_Wish(*wish))  # a new wish, which outdates one that is being worked on

    def _start_ahead(self) -> None:
        if len(self._state.working.document.entries) >= LARGE_CHANGE:
            self._head_start.start_soon()

    def _work_ahead(self, progress: Progress) -> None:
        """The first filter or sort that needs one of these would otherwise take twice as long as later ones."""
        working = self._state.working
        for column in (working.urls.searched, working.dates.instants, working.urls.depths):
            column(progress)

    def _latest(self) -> _Wish:
        return self._wish or _Wish(None, self._shown().sort_column, self._shown().descending)

    def _grant(self, wish: _Wish) -> None:
        self._wish = wish
        self._head_start.stop()  # it goes on once the rows are ready
        if self._jobs.is_busy:
            self._jobs.cancel()  # its end starts the next
        else:
            self._start()
        if len(self._shown().working.document.entries) < LARGE_CHANGE:
            self.catch_up()

    def _start(self) -> None:
        if wish := self._wish:
            work = partial(_arranged, self._shown(), wish)
            self._jobs.run("", work, partial(self._deliver, wish), partial(self._refuse, wish), self._start)

    def _deliver(self, wish: _Wish, arrangement: Arrangement) -> None:
        if wish is self._wish:
            self._wish = None
            self.ready.emit(arrangement)
        else:
            self._start()

    def _refuse(self, wish: _Wish, refusal: SitemapError) -> None:
        """The table keeps its filter. A sort that was asked for meanwhile is still made."""
        if wish is self._wish:
            self._wish = None
            self.refused.emit(str(refusal))
            if wish.new_filter:
                self.sort(wish.sort_column, descending=wish.descending)
        else:
            self._start()


def _arranged(shown: Arrangement, wish: _Wish, progress: Progress) -> Arrangement:
    wanted = Arrangement(shown.working)
    wanted.filter = wish.new_filter or shown.filter
    wanted.sort_column, wanted.descending = wish.sort_column, wish.descending
    matching: Sequence[int] = wanted.rows
    if wish.new_filter:
        matching = wanted.rows_for(wish.new_filter, stage(progress, 0, 0.5))
    elif shown.filter.text:
        matching = sorted(shown.rows)
    wanted.arrange(matching, stage(progress, 0.5, 1))
    return wanted
