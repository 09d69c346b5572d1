"""One window's document, with its undo history."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.base.collector import collector_paused
from editor.base.words import printable
from editor.checks.checker import Checker
from editor.files.file_source import FileSource
from editor.formats.common.read_result import XML_KINDS
from editor.model.change import Change
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.page_facts import Answer, Figures
from editor.operations.steps import Step
from editor.working.baseline import Baseline
from editor.working.working_copy import Prepared, WorkingCopy


class DocumentState(QObject):
    opened = Signal()  # another document took the place of the last
    about_to_change = Signal(Change)
    changed = Signal(Change)
    pushed = Signal(Change)  # after `changed`, for a new step
    revisited = Signal(Change)  # after `changed`, for an undo or a redo
    rechecked = Signal()  # what is known of the document changed, but it didn't
    saved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stack = QUndoStack(self)
        self.sheet = WorkingCopy(Checker(Document.of(Frame.blank())))
        self.sources = [FileSource()]  # one for each of the document's files
        self._as_saved = self.document.copy()
        self.is_open = False
        self.prepared: Prepared | None = None  # for the Change that is applied next

    @property
    def document(self) -> Document:
        return self.sheet.document

    @property
    def checker(self) -> Checker:
        return self.sheet.checker

    @property
    def is_modified(self) -> bool:
        return not self.stack.isClean()

    @property
    def source(self) -> FileSource:
        """Of the file that was opened."""
        return self.sources[0]

    @property
    def address(self) -> str | None:
        """Where the file that was opened is on the web."""
        return self.document.files[0].address

    @property
    def paths(self) -> list[Path]:
        return [source.path for source in self.sources if source.path]

    @property
    def repair_count(self) -> int:
        return sum(len(source.repairs) for source in self.sources)

    def edited_files(self) -> list[int]:
        """The files that differ from those on disk."""
        repaired = (file for file, source in enumerate(self.sources) if source.needs_saving)
        return sorted({*repaired, *self.document.files_unlike(self._as_saved)})

    def open(self, checker: Checker, sources: list[FileSource]) -> None:
        self.sheet, self.sources, self.is_open = WorkingCopy(checker), sources, True
        self._as_saved = self.document.copy()
        self.opened.emit()
        self.stack.clear()
        if any(source.needs_saving for source in sources) or self.source.kind not in XML_KINDS:
            self.stack.resetClean()

    def push(self, title: str, change: Change, steps: Collection[Step | None] = ()) -> None:
        """Makes a Change as one step of the history. With its `steps`, it can go in a recipe."""
        if change:
            self.stack.push(_Command(self, printable(title), change, [step for step in steps if step]))
            self.pushed.emit(change)

    def history(self) -> Iterator[tuple[str, list[Step]]]:
        """The steps that are in force, oldest first."""
        for command in map(self.stack.command, range(self.stack.index())):
            if isinstance(command, _Command):
                yield command.text(), command.steps

    def change_at(self, offset: int) -> Change:
        """Of the step that Redo would make at 0, and of the one that Undo would take back at -1."""
        command = self.stack.command(self.stack.index() + offset)
        return command.change if isinstance(command, _Command) else Change()

    def recheck(self, checker: Checker) -> None:
        self.sheet.checker = checker
        self.rechecked.emit()

    def relocate(self, address: str | None) -> None:
        self.checker.relocate(address)
        self.rechecked.emit()

    def learn(self, answers: Mapping[str, Answer]) -> None:
        self.checker.learn(answers)
        self.rechecked.emit()

    def set_figures(self, figures: dict[str, Figures]) -> None:
        self.sheet.figures = figures
        self.rechecked.emit()

    def mark_saved(self, sources: list[FileSource]) -> None:
        self.sources, self._as_saved = sources, self.document.copy()
        self.sheet.baseline = Baseline()
        self.stack.setClean()
        self.saved.emit()

    def apply(self, change: Change) -> None:
        self.about_to_change.emit(change)
        with collector_paused():
            prepared, self.prepared = self.prepared, None
            self.sheet.apply(change, prepared)
        self.changed.emit(change)


class _Command(QUndoCommand):
    def __init__(self, session: DocumentState, title: str, change: Change, steps: list[Step]) -> None:
        super().__init__(title)
        self._session, self.change, self.steps = session, change, steps
        self._was_undone = False

    def redo(self) -> None:
        self._session.apply(self.change)
        if self._was_undone:
            self._session.revisited.emit(self.change)

    def undo(self) -> None:
        self._was_undone = True
        inverse = self.change.inverse()
        self._session.apply(inverse)
        self._session.revisited.emit(inverse)
