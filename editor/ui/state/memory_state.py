"""What a window remembers of its sitemap. That happens on another thread, after the open or the save."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_source import FileSource
from editor.memory.history import Loss, Version
from editor.memory.snapshot import Snapshot
from editor.model.document import Document
from editor.model.net_change import before
from editor.ui.state.document_state import DocumentState
from editor.ui.state.job_queue import JobQueue
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets.day_names import day_name, time_name

if TYPE_CHECKING:
    from editor.memory.edit_record import DoneEdit
    from editor.memory.review import Review
    from editor.memory.session import Session
    from editor.operations.merge.three_way import Choices
    from editor.operations.recipes.kept_edits import KeptEdits

T = TypeVar("T")

_MOST_WAITED_FOR = 2000  # entries


@dataclass
class _Sitting:
    """The time that one document is open. Its Session is made and used by the background thread alone."""

    opened: Snapshot
    site: str | None
    ignored: frozenset[str]
    warnings: list[str] = field(default_factory=list)
    failed_save: Callable[["Session", Progress], list[str]] | None = None
    recovered: list[PlannedEdit] = field(default_factory=list)  # what a crash had left unsaved

    @cached_property
    def session(self) -> "Session":
        from editor.memory.session import Session

        return Session(self.opened, self.warnings.append, self.site, self.ignored)

    def history(self, edits: Sequence[PlannedEdit]) -> list["DoneEdit"]:
        from editor.memory.edit_record import DoneEdit

        return [DoneEdit(one.change, one.steps, one.is_the_users, one.settlement) for one in (*self.recovered, *edits)]


class MemoryState(QObject):
    """Keeps the versions and the edits of the open sitemap, and knows which kept edits the document lacks."""

    reviewed = Signal()  # `review` and `versions` are current
    first_reviewed = Signal()  # after `reviewed`, once for each document
    warned = Signal(str)
    save_remembered = Signal(list)  # with what could not be kept

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self.state, self.queue = state, JobQueue(self)
        self.is_shown = False  # so the review is kept current, and says what is new too
        self._start_afresh()
        state.opened.connect(self._begin)
        state.changed.connect(self._outdate)
        state.stack.indexChanged.connect(self.review_if_wanted)  # only by then does the history have the step

    def _start_afresh(self) -> None:
        working = self.state.working
        self.on_disk = opened = Snapshot.of(working, is_saved=False)
        if not opened.is_a_sitemap:
            opened = replace(opened, sources=[FileSource() for _ in opened.sources])
        self._sitting = _Sitting(opened, working.checker.chosen_site, working.checker.ignored)
        self.review: Review | None = None  # None while it is out of date
        self.versions: Sequence[Version] = ()  # the oldest first
        self.known_as: Version | None = None  # the version that the files proved to be when they were opened
        self.has_no_edits = False  # as far as the last review has found
        self.choices: Choices = {}
        self._awaiting_a_review: list[Callable[[Review], object]] = []

    def run(
        self, work: Callable[["Session", Progress], T], done: Callable[[T], object], *, is_needed: bool = True
    ) -> None:
        """Queues work. `done` is not called if another document has been opened meanwhile."""
        sitting = self._sitting

        def deliver(result: T) -> None:
            self._pass_on(sitting.warnings)
            if sitting is self._sitting:
                done(result)

        def refuse(refusal: SitemapError) -> None:
            sitting.warnings.append(tr("Your edits and versions can't be kept just now. {cause}", cause=refusal))
            self._pass_on(sitting.warnings)

        self.queue.add(lambda progress: work(sitting.session, progress), deliver, refuse, is_needed=is_needed)

    def about_the_loss(self, count: int) -> str:
        """A file from the web has no time of its own."""
        if self.on_disk.is_saved:
            return loss_sentence(Loss(count, None, None))
        written = None if self.on_disk.sources[0].is_from_the_web else self.on_disk.time
        return loss_sentence(Loss.of(count, written, self.known_as, self.versions))

    def session_and_history(self) -> tuple["Session", list["DoneEdit"]]:
        """For a job of the window's own, once the queue has finished."""
        return self._sitting.session, self._sitting.history(self.state.edits_in_force())

    def as_it_was_read(self) -> Document:
        """The document as its files last were, and so without the edits that a recovery has brought."""
        recovered = [] if self.on_disk.is_saved else [edit.change for edit in self._sitting.recovered]
        return before(self.on_disk.document, recovered)

    def read_before_saving(self) -> None:
        """Waits for the files to be kept as they were opened, if a save comes that soon."""
        if not self.versions and not self.on_disk.is_saved:
            self.queue.finish()
            self.review_if_wanted()

    def remember_the_save(self) -> None:
        sitting, edits = self._sitting, self.state.edits_in_force()
        saved = self.on_disk = Snapshot.of(self.state.working, is_saved=True)

        def work(session: "Session", _: Progress) -> list[str]:
            sitting.failed_save = work
            lost = session.remember_a_save(saved, sitting.history(edits), saved.document)
            sitting.failed_save = None
            return lost

        self._remember(work)

    @property
    def has_a_failed_save(self) -> bool:
        return self._sitting.failed_save is not None

    def try_again(self) -> None:
        """For a save that could not be remembered, as on a full disk."""
        if work := self._sitting.failed_save:
            self._remember(work)

    def finish(self) -> None:
        """Stores whatever is not stored yet, before the document goes."""
        self.queue.finish()
        self.try_again()
        self.queue.finish()

    def _remember(self, work: Callable[["Session", Progress], list[str]]) -> None:
        """A small sitemap is remembered before the save is reported, so that no kill can come between the two."""
        self.run(work, self.save_remembered.emit)
        if len(self.on_disk.document.entries) <= _MOST_WAITED_FOR:
            self.queue.finish()
        self._take_stock()

    def take_back_the_save(self) -> None:
        self.on_disk = Snapshot.of(self.state.working, is_saved=False)
        self.run(lambda session, _: session.take_back_the_last_save(), lambda _: None)
        self._take_stock()

    def count_as_recovered(self) -> None:
        """For a document that a crash had left unsaved. How it differs from its files counts as the user's edits."""
        sitting = self._sitting

        def work(_: "Session", progress: Progress) -> None:
            from editor.memory.versions import change_since_the_disk

            sitting.recovered.append(PlannedEdit(change_since_the_disk(sitting.opened, progress)))

        self.run(work, lambda _: None)
        self.refresh()

    def change_edits(self, old: "KeptEdits", new: "KeptEdits") -> None:
        self.run(lambda session, _: session.change_edits(old, new), lambda _: None)
        self._take_stock()

    def choose(self, choices: "Choices") -> None:
        self.choices = {**self.choices, **choices}
        self.refresh()

    def with_review(self, then: Callable[["Review"], object]) -> None:
        """Calls `then` with a review of the document as it is at that moment."""
        if self.review:
            then(self.review)
        else:
            self._awaiting_a_review.append(then)
            self.refresh()

    def refresh(self) -> None:
        sitting, edits, on_disk = self._sitting, self.state.edits_in_force(), self.on_disk
        document, site = self.state.working.document.copy(), self.state.working.site
        choices, is_shown, outdated = self.choices, self.is_shown, [self.review]

        def work(session: "Session", progress: Progress) -> tuple["Review", list[Version]]:
            outdated.clear()  # freeing a large one takes a moment, which the window is spared
            review = session.review(sitting.history(edits), document, site, choices, progress)
            if session.memory and review.gone and is_shown:
                review.compare_with_the_last_save(session.memory, progress)
            if review.gone and document.entries == on_disk.document.entries:
                session.note(on_disk, len(review.gone))
            return review, session.memory.history().versions if session.memory else []

        self.review = None
        self.queue.drop_the_unneeded()
        self.run(work, self._take_the_review, is_needed=False)

    def _take_the_review(self, result: tuple["Review", list[Version]]) -> None:
        self.review, self.versions = result
        self.has_no_edits = not self.review.stored
        self.reviewed.emit()
        while self._awaiting_a_review and self.review:
            self._awaiting_a_review.pop(0)(self.review)

    def _begin(self) -> None:
        def take(known: Version | None) -> None:
            self.known_as = known

        if work := self._sitting.failed_save:
            self.run(work, lambda _: None)
        self._start_afresh()
        self.run(lambda session, _: session.remember_the_opened(), take)
        self._awaiting_a_review.append(lambda _: self.first_reviewed.emit())
        self._take_stock()

    def _take_stock(self) -> None:
        on_disk = self.on_disk
        self.run(lambda session, _: session.note(on_disk), lambda _: None)
        self.refresh()

    def _outdate(self) -> None:
        self.review = None
        self.queue.drop_the_unneeded()

    def review_if_wanted(self) -> None:
        if self.is_shown or self._awaiting_a_review:
            self.refresh()

    def _pass_on(self, warnings: list[str]) -> None:
        if warnings:
            self.warned.emit(shortened(" ".join(dict.fromkeys(reversed(warnings))), 400))
            warnings.clear()


def loss_sentence(loss: Loss) -> str:
    count, changed, older = loss
    if changed is None:
        lack = trn("This file lacks {count} of your kept edits", "This file lacks {count} of your kept edits", count)
        return " ".join([tr("This is the version of {time}.", time=time_name(older.time)), lack]) if older else lack
    if older:
        when = tr("Changed on {day}, back to the version of {time}.", day=day_name(changed), time=time_name(older.time))
    else:
        when = tr("Changed on {day}.", day=day_name(changed))
    return " ".join([when, trn("{count} of your edits is gone", "{count} of your edits are gone", count)])
