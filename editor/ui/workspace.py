"""The parts of a window that commands work with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtWidgets import QMainWindow

from editor.model.change import Change
from editor.model.work import Progress, Refusal
from editor.operations.operation import Outcome
from editor.operations.steps import Step
from editor.ui.dialogs import messages
from editor.ui.dialogs.preview import PreviewDialog
from editor.ui.jobs import Jobs
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.notices import Notices
from editor.ui.session import Session
from editor.ui.settings import Settings
from editor.ui.table.layout import ColumnLayout
from editor.ui.table.view import TableView

T = TypeVar("T")


@dataclass
class Workspace:
    window: QMainWindow
    session: Session
    table: TableView
    filter_box: FilterBox
    notices: Notices  # about the file, above the table
    results: Notices  # about the last step, below it, where they don't move the rows
    jobs: Jobs
    settings: Settings
    columns: ColumnLayout = field(init=False)

    def __post_init__(self) -> None:
        self.columns = ColumnLayout(self.table, self.settings)

    def run(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Editing is locked until the work ends, so it may read the document as it is."""
        self.jobs.run(title, work, done, self.refusing(title))

    def refusing(self, title: str) -> Callable[[Refusal], None]:
        return lambda refusal: messages.refuse(self.window, f"{title} failed.", refusal)

    def set_address(self, address: str | None) -> None:
        """The sitemap's public one."""
        if path := self.session.origin.path:
            self.settings.set_address_of(path, address)
        self.session.relocate(address)

    def perform(self, step: Step, then: Callable[[Outcome], object] = lambda _: None) -> None:
        def done(outcome: Outcome) -> None:
            self.session.push(step.operation.title, outcome.change, [step])
            then(outcome)

        self.run(step.operation.title, lambda progress: step.plan(self.session.sheet, progress), done)

    def preview(self, dialog: PreviewDialog) -> Change:
        """Makes the dialog's Change if the user agrees to it."""
        if not messages.run(dialog) or dialog.plan is None:
            return Change()
        self.session.push(dialog.plan.title, dialog.plan.outcome.change, dialog.plan.steps)
        self.table.setFocus()
        return dialog.plan.outcome.change

    def tell(self, text: str) -> None:
        """What just happened. It stays until the next change."""
        self.results.post("result", text)
