"""A window's working copy, with its undo history."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.base.collector import collector_paused
from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.base.words import printable
from editor.checks.checker import Checker, Fault
from editor.checks.rules.rule import Rule
from editor.files.file_source import FileSource
from editor.formats.common.read_result import XML_KINDS
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.pages.figures import Figures
from editor.model.severity import Severity
from editor.operations.recipes.steps import Step
from editor.ui.state.jobs import Jobs
from editor.ui.state.planned_edit import PlannedEdit, Planner
from editor.working.save_plan import PartlySaved, Saved
from editor.working.working_copy import Prepared, WorkingCopy

if TYPE_CHECKING:
    from editor.site.crawl import Crawl
    from editor.site.page_record import PageRecord

T = TypeVar("T")

_LARGE_CHANGE = 20_000  # entries. A Change of this size is applied in the background.
_FEW_PAGES = 4


class DocumentState(QObject):
    """Adds an undo stack and signals to a WorkingCopy. Every edit in the window goes through `commit`."""

    opened = Signal()  # another document took the place of the last
    about_to_change = Signal(Change)
    changed = Signal(Change)
    committed = Signal(Change)  # after `changed`, for a new step
    finished = Signal(PlannedEdit)  # last of all, and for an edit that changed nothing too
    revisited = Signal(Change)  # after `changed`, for an undo or a redo
    rechecked = Signal()  # problems or other facts changed, but not the document
    front_matter_changed = Signal()
    saved = Signal()  # the files on disk were written
    unsaved = Signal()  # after `saved`, when a save was undone
    about_to_lock = Signal()  # a job is about to start, so whatever is being typed must be committed now
    failed = Signal(str, SitemapError)  # with the job's title

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working = WorkingCopy.blank()
        self.is_open = False
        self.stack = QUndoStack(self)
        self.jobs = Jobs(self)  # editing is locked while one runs
        self._prepared: Prepared | None = None  # for the Change that the stack applies next

    @property
    def is_modified(self) -> bool:
        return not self.stack.isClean()

    @property
    def problem_counts(self) -> Counter[Rule]:
        """The problem counts for the whole window. An empty document is not reported as a problem."""
        counts = self.working.checker.counts()
        if self.working.document.entries:
            return counts
        return Counter({rule: count for rule, count in counts.items() if rule.name != "no-entries"})

    @property
    def templates(self) -> list[FileSource]:
        """The files that Save would write with front matter. They aren't valid sitemaps, even if the entries are."""
        return [source for source in self.working.sources if source.front_matter_to_keep and source.path]

    def problem_total(self, *severities: Severity) -> int:
        return sum(count for rule, count in self.problem_counts.items() if rule.severity in severities)

    def open(self, working: WorkingCopy) -> None:
        self.working, self.is_open = working, True
        self.opened.emit()
        self.stack.clear()
        if working.edited_files() or working.source.kind not in XML_KINDS:
            self.stack.resetClean()
        else:
            self.stack.setClean()  # clearing an empty stack leaves it as it was

    def run(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Runs a job. Editing is locked until it ends, so it may read the working copy as it is."""
        self.jobs.run_and_wait(self.about_to_lock.emit)
        self.jobs.run(title, work, done, partial(self._fail, title))

    def commit(
        self, title: str, edit: PlannedEdit | Planner, then: Callable[[Change], object] = lambda _: None
    ) -> None:
        """Makes an edit as one step of the history. One that changes nothing leaves no step.

        A small, planned edit is made at once. Any other takes a job, so what must follow it goes in `then`.
        """

        def push(planned: PlannedEdit) -> None:
            if planned.change:
                self.stack.push(_HistoryStep(printable(title), planned, self._apply))
                self.committed.emit(planned.change)
            self.finished.emit(planned)
            then(planned.change)

        self._when_ready(title, edit, push)

    def is_about_the_whole_file(self, rule: Rule) -> bool:
        """Whether it is a note that is true of every page. That is said once, and not in each row."""
        pages = len(self.working.document.main_rows)
        return rule.severity is Severity.NOTE and self.problem_counts[rule] >= pages > _FEW_PAGES

    def faults_of_the_row(self, entry: Entry) -> list[Fault]:
        """A problem in the gap before an entry is not the entry's. The XML view shows it."""
        faults = self.working.checker.faults_of(entry)
        return [fault for fault in faults if fault.subject != "gap" and not self.is_about_the_whole_file(fault.rule)]

    def undo(self) -> None:
        self.go_to_step(self.stack.index() - 1)

    def redo(self) -> None:
        self.go_to_step(self.stack.index() + 1)

    def go_to_step(self, wanted: int) -> None:
        """Undoes or redoes until `wanted` steps are applied."""

        def take_and_go_on(_: PlannedEdit) -> None:
            take()
            self.go_to_step(wanted)

        while self.stack.index() != wanted and 0 <= wanted <= self.stack.count():
            index = self.stack.index()
            if wanted < index:
                title, change, take = tr("Undoing"), self._edit_at(index - 1).change.inverse(), self.stack.undo
            else:
                title, change, take = tr("Redoing"), self._edit_at(index).change, self.stack.redo
            if _is_large(change):
                self._when_ready(title, PlannedEdit(change), take_and_go_on)
                return
            take()

    def history(self) -> list[tuple[str, Sequence[Step]]]:
        """The title and the recipe's Steps of each edit that is in force, oldest first."""
        return [(self.stack.text(index), self._edit_at(index).steps) for index in range(self.stack.index())]

    def edits_in_force(self) -> list[PlannedEdit]:
        return list(map(self._edit_at, range(self.stack.index())))

    def recheck(self, checker: Checker) -> None:
        self.working.checker = checker
        self.rechecked.emit()

    def relocate(self, address: str | None) -> None:
        self.working.checker.relocate(address)
        self.rechecked.emit()

    def learn(self, pages: Collection["PageRecord"]) -> None:
        self.working.checker.learn(pages)
        self.rechecked.emit()

    def set_figures(self, figures: dict[str, Figures]) -> None:
        self.working.figures = figures
        self.rechecked.emit()

    def set_crawl(self, crawl: "Crawl") -> None:
        self.working.crawl = crawl
        self.rechecked.emit()

    def remove_front_matter(self) -> None:
        before = [source.front_matter_to_keep for source in self.working.sources]
        self.stack.push(_FrontMatterRemoval(before, self._set_front_matter))

    def mark_saved(self, saved: Saved) -> None:
        self.working.mark_saved(saved)
        self.stack.setClean()
        self.saved.emit()

    def mark_unsaved(self) -> None:
        self.saved.emit()
        self.stack.resetClean()
        self.unsaved.emit()

    def _set_front_matter(self, texts: Sequence[str]) -> None:
        pairs = zip_longest(self.working.sources, texts)  # the index may have got new files since
        self.working.sources = [replace(source, new_front_matter=text) for source, text in pairs]
        self.front_matter_changed.emit()
        self.rechecked.emit()

    def _fail(self, title: str, refusal: SitemapError) -> None:
        if isinstance(refusal, PartlySaved):  # no step of the history matches the disk any more
            self.working.sources = refusal.sources
            self.stack.resetClean()
        self.failed.emit(title, refusal)

    def _when_ready(self, title: str, edit: PlannedEdit | Planner, make: Callable[[PlannedEdit], object]) -> None:
        """Calls `make` with the planned edit.

        A large Change is first applied to a copy in a cancellable job, so that `make` only swaps the copy in.
        """

        def work(progress: Progress) -> tuple[PlannedEdit, Prepared | None]:
            planned = edit if isinstance(edit, PlannedEdit) else edit(self.working, stage(progress, 0, 0.5))
            if not _is_large(planned.change):
                return planned, None
            return planned, self.working.prepare(planned.change, stage(progress, 0.5, 1))

        def done(result: tuple[PlannedEdit, Prepared | None]) -> None:
            planned, self._prepared = result
            make(planned)

        if isinstance(edit, PlannedEdit) and not _is_large(edit.change):
            make(edit)
        else:
            self.run(title, work, done)

    def _edit_at(self, index: int) -> PlannedEdit:
        step = self.stack.command(index)
        assert isinstance(step, _HistoryStep | _FrontMatterRemoval)
        return step.edit

    def _apply(self, change: Change, is_revisit: bool) -> None:
        self.about_to_change.emit(change)
        with collector_paused():
            prepared, self._prepared = self._prepared, None
            self.working.apply(change, prepared)
        self.changed.emit(change)
        if is_revisit:
            self.revisited.emit(change)


class _HistoryStep(QUndoCommand):
    def __init__(self, title: str, edit: PlannedEdit, apply: Callable[[Change, bool], None]) -> None:
        super().__init__(title)
        self.edit, self._apply = edit, apply
        self._was_undone = False

    def redo(self) -> None:
        self._apply(self.edit.change, self._was_undone)

    def undo(self) -> None:
        self._was_undone = True
        self._apply(self.edit.change.inverse(), True)


class _FrontMatterRemoval(QUndoCommand):
    """Front matter is no part of the document, so this step has no Change."""

    edit = PlannedEdit(Change())

    def __init__(self, before: Sequence[str], put: Callable[[Sequence[str]], None]) -> None:
        super().__init__(tr("Remove the front matter"))
        self._before, self._put = before, put

    def redo(self) -> None:
        self._put([""] * len(self._before))

    def undo(self) -> None:
        self._put(self._before)


def _is_large(change: Change) -> bool:
    return change.size >= _LARGE_CHANGE
