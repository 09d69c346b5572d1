"""The parts of a window that commands work with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.change import Change
from editor.model.severity import Severity
from editor.ui.panels.search.filter_box import FilterBox
from editor.ui.panels.views import Views
from editor.ui.state.document_state import DocumentState
from editor.ui.state.file_lines import FileLines
from editor.ui.state.memory_state import MemoryState
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.state.settings import Settings
from editor.ui.table.column_layout import ColumnLayout
from editor.ui.table.editable_table import EditableTable
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Notices, Toasts
from editor.working.working_copy import WorkingCopy

if TYPE_CHECKING:
    from editor.ui.dialogs.preview import PreviewDialog

_LONGEST_BRIEF = 120  # characters. A longer message stays until it is dismissed, or until the next change.


@dataclass
class CommandContext:
    """What every group of commands is given. The DocumentPage makes one for its window."""

    window: QMainWindow
    state: DocumentState
    lines: FileLines
    memory: MemoryState
    views: Views
    table: EditableTable
    columns: ColumnLayout
    filter_box: FilterBox
    notices: Notices  # about the file, below the views
    results: Toasts  # about the last step, floating over them
    settings: Settings
    chosen_encoding: str | None = None  # the encoding that the user chose for the open files

    @property
    def working(self) -> WorkingCopy:
        return self.state.working

    def tell(self, text: str, undo: Callable[[], object] | None = None, severity: Severity = Severity.NOTE) -> None:
        """Shows a message about the last action, with an Undo button if `undo` is given."""
        post = self.results.post_briefly if len(text) <= _LONGEST_BRIEF else self.results.post
        post("result", text, [(tr("Undo"), undo)] if undo else [], severity)

    def report_failure(self, title: str, refusal: SitemapError) -> None:
        messages.refuse(self.window, tr("{title} failed.", title=title), refusal)

    def set_address(self, address: str | None) -> None:
        """Remembers the address at which this sitemap is served."""
        if path := self.working.source.path:
            self.settings.set_address_of(path, address)
        self.state.relocate(address)

    def preview(self, dialog: "PreviewDialog", then: Callable[[Change], object] = lambda _: None) -> None:
        """Shows the dialog, and commits its edit if the user agrees to it."""
        if messages.run(dialog) and (plan := dialog.plan):
            self.views.focus()
            self.state.commit(plan.title, PlannedEdit.of(plan.outcome, plan.steps, plan.rows_meant), then)
