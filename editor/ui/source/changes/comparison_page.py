"""The summary and the cards of a comparison, below a heading that counts them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.lines.change_groups import Comparison, summarised
from editor.lines.pending_changes import FileChanges, Pair, changes_since
from editor.model.change import Change
from editor.model.document import Document
from editor.operations.file.index_files import splits_a_file_step
from editor.operations.file.reversion import reverted
from editor.ui.source.changes.changes_view import ChangesView
from editor.ui.state.background_scan import BackgroundScan
from editor.ui.state.file_lines import FileLines
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import boxes, look, theme

_MOST_SUMMED = 1000  # cards. With more, counting their lines would take too long.


class OtherState(NamedTuple):
    """A version or the live sitemap, to compare the document with."""

    name: str  # as it stands in a sentence
    document: Document | None = None  # None until it has been read
    placeholder: str = ""  # for while it is not


class ComparisonPage(QWidget):
    """Compares the document with the disk or with another state, and keeps that current while it is shown."""

    save_requested = Signal()
    restore_requested = Signal(object)  # with the OtherState

    def __init__(self, lines: FileLines) -> None:
        super().__init__()
        self._lines, self._state = lines, lines.state
        self._other: OtherState | None = None
        self._with_the_other = BackgroundScan(self._state, self._compare_with_the_other)
        self.view = ChangesView(self._state)
        self._summary, self._details = look.label(wrap=False, bold=True), look.label(wrap=False, muted=True)
        self._details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._save = look.button(tr("Save"), self.save_requested.emit, "main")
        self._restore = look.button(
            tr("Restore This Version"), lambda: self.restore_requested.emit(self._other), "main"
        )
        heading = look.frame("header")
        parts = self._summary, self._details, self._save, self._restore
        boxes.row(*parts, on=heading, margins=(theme.MARGIN, 8, theme.MARGIN, 8)).setStretchFactor(self._details, 1)
        boxes.stack(heading, self.view, on=self)
        self.setFocusProxy(self.view)
        self.view.revert_requested.connect(self._revert)
        self._state.changed.connect(self._compare_again)
        for signal in (lines.changes.ready, self._with_the_other.ready, self._state.opened, self._state.saved):
            signal.connect(self._refresh)

    def compare_with(self, other: OtherState | None) -> None:
        """None stands for the files on disk."""
        if other or self._other:
            self._other = other
            self.view.show_the_top()
            self._lines.set_changes_shown(self.isVisible() and other is None)
            self._compare_again()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._lines.set_changes_shown(self._other is None)
        self._compare_again()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._lines.set_changes_shown(False)
        self._with_the_other.forget()

    @property
    def _scan(self) -> BackgroundScan[Comparison]:
        return self._with_the_other if self._other else self._lines.changes

    def _compare_again(self) -> None:
        self._with_the_other.forget()
        if self._other and self._other.document and self.isVisible():
            self._with_the_other.hurry()
        self._refresh()

    def _compare_with_the_other(self, progress: Progress) -> Comparison:
        from editor.memory.versions import in_the_files_of

        assert self._other and self._other.document
        document = self._state.working.document
        changes = changes_since(in_the_files_of(document, self._other.document), document, progress)
        return summarised(changes, self._state.working.site, progress)

    def _refresh(self) -> None:
        comparison, other = self._scan.result if self.isVisible() else None, self._other
        changes = comparison.changes if comparison else ()
        for button, is_offered in ((self._save, other is None), (self._restore, other is not None)):
            button.setVisible(is_offered)
            button.setEnabled(bool(changes))
        self._details.clear()
        if comparison is None:
            waiting = other.placeholder if other else tr("Comparing with the file on disk…")
            self.view.show_changes(None, self._scan.refusal or waiting)
            self._summary.clear()
        elif other:
            self.view.show_changes(comparison, tr("There is no difference."))
            differing, same = (
                tr("Compared with {version}", version=other.name),
                tr("The same as {version}", version=other.name),
            )
            self._summary.setText(differing if changes else same)
        else:
            self.view.show_changes(comparison, tr("Your edits and any repairs appear here."))
            self._summary.setText(self._summary_of(changes) if changes else tr("Saving will change nothing"))
            self._show_details(changes)

    def _show_details(self, changes: Sequence[FileChanges]) -> None:
        repairs = sum(len(placed) for of_a_file in changes for placed in of_a_file.disk.repairs.values())
        details = [trn("{count} repair", "{count} repairs", repairs)] if repairs else []
        if self.view.card_count <= _MOST_SUMMED:
            edits = sum(of_a_file.is_edited(pair) for of_a_file in changes for pair in of_a_file.pairs)
            details += [trn("{count} edit", "{count} edits", edits)] if edits else []
        details += [trn("{count} file", "{count} files", len(changes))] if len(changes) > 1 else []
        self._details.setText(", ".join(details))

    def _summary_of(self, changes: Sequence[FileChanges]) -> str:
        old, new = changes[0].texts()
        if len(changes) == 1 and not old.line_count:
            return trn(
                "Saving will write a new file of {count} line",
                "Saving will write a new file of {count} lines",
                new.last_number,
            )
        if self.view.card_count > _MOST_SUMMED:
            entries = sum(of_a_file.entry_count() for of_a_file in changes)
            return trn("Saving will change {count} entry", "Saving will change {count} entries", entries)
        lines = sum(of_a_file.line_count() for of_a_file in changes)
        if not lines:
            return tr("Saving will change how the file is stored, but no line")
        return trn("Saving will change {count} line", "Saving will change {count} lines", lines)

    def _revert(self, changes: FileChanges, pair: Pair) -> None:
        pending = self._scan.result
        if pending and not self._state.jobs.is_busy:
            change = reverted(self._state.working.document, pending.changes, changes, pair)
            report = tr("The change was reverted.") if change else tr("Other edits need this, so revert those first.")
            if splits_a_file_step(self._state.working.document, change):
                change, report = (
                    Change(),
                    tr("This is a part of adding, renaming or removing a file. Use Undo for that."),
                )
            self._state.commit(tr("Revert a change"), PlannedEdit(change, report=report))
