"""What a window remembers of its sitemap. All of it happens in the background, after the open or the save."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.files.file_source import FileSource
from editor.memory.history import Version
from editor.memory.snapshot import Snapshot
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


@dataclass
class _Sitting:
    """The time that one document is open. Its Session is made and used by the background thread alone."""

    opened: Snapshot
    site: str | None
    ignored: frozenset[str]
    warnings: list[str] = field(default_factory=list)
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
        state.stack.indexChanged.connect(self._review_if_wanted)  # only by then does the history have the step

    def _start_afresh(self) -> None:
        working = self.state.working
        self.on_disk = opened = Snapshot.of(working, is_saved=False)
        if working.source.kind in ("table", "feed"):  # no version of the sitemap, but something to make one from
            opened = replace(opened, sources=[FileSource() for _ in opened.sources])
        self._sitting = _Sitting(opened, working.checker.chosen_site, working.checker.ignored)
        self.review: Review | None = None  # None while it is out of date
        self.versions: Sequence[Version] = ()  # the oldest first
        self.known_as: Version | None = None  # the version that the files proved to be when they were opened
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
        """Says when the file was changed, unless it is as the user saved it, or is from the web and so has no time."""
        is_the_latest = self.known_as is not None and self.known_as in self.versions[-1:]
        is_as_saved = self.on_disk.is_saved or (is_the_latest and self.versions[-1].is_saved)
        if is_as_saved or self.on_disk.sources[0].is_from_the_web:
            return trn(
                "This file lacks {count} of your kept edits", "This file lacks {count} of your kept edits", count
            )
        return loss_sentence(count, self.on_disk.time, None if is_the_latest else self.known_as)

    def settled(self) -> tuple["Session", list["DoneEdit"]]:
        """The Session and the undo history, for a job of the window's own, once the queue has done its work."""
        self.queue.finish()
        return self._sitting.session, self._sitting.history(self.state.edits_in_force())

    def remember_the_save(self) -> None:
        sitting, edits = self._sitting, self.state.edits_in_force()
        saved = self.on_disk = Snapshot.of(self.state.working, is_saved=True)

        def work(session: "Session", _: Progress) -> list[str]:
            return session.remember_a_save(replace(saved), sitting.history(edits), saved.document)

        self.run(work, self.save_remembered.emit)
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

            sitting.recovered.append(PlannedEdit(change_since_the_disk(replace(sitting.opened), progress)))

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
        self.reviewed.emit()
        while self._awaiting_a_review and self.review:
            self._awaiting_a_review.pop(0)(self.review)

    def _begin(self) -> None:
        def take(known: Version | None) -> None:
            self.known_as = known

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

    def _review_if_wanted(self) -> None:
        if self.is_shown or self._awaiting_a_review:
            self.refresh()

    def _pass_on(self, warnings: list[str]) -> None:
        if warnings:
            self.warned.emit(" ".join(dict.fromkeys(warnings)))
            warnings.clear()


def loss_sentence(count: int, changed: float, older: Version | None) -> str:
    """`older` is the earlier version that the file has become again, as after a git checkout."""
    if older:
        when = tr("Changed on {day}, back to the version of {time}.", day=day_name(changed), time=time_name(older.time))
    else:
        when = tr("Changed on {day}.", day=day_name(changed))
    return " ".join([when, trn("{count} of your edits is gone", "{count} of your edits are gone", count)])
