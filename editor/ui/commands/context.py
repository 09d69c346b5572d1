"""The parts of a window that commands work with."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtWidgets import QMainWindow

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.model.change import Change
from editor.operations.operation import Outcome
from editor.operations.steps import Step
from editor.ui.dialogs.preview_dialog import PreviewDialog
from editor.ui.panels.filter_box import FilterBox
from editor.ui.state.document_state import DocumentState
from editor.ui.state.jobs import Jobs
from editor.ui.state.settings import Settings
from editor.ui.table.column_layout import ColumnLayout
from editor.ui.table.table_view import TableView
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Notices
from editor.working.working_copy import Prepared

T = TypeVar("T")
P = TypeVar("P", bound=tuple[Change, *tuple[object, ...]])  # a Change, and what else was planned with it

LARGE_CHANGE = 20_000  # entries


@dataclass
class CommandContext:
    window: QMainWindow
    session: DocumentState
    table: TableView
    filter_box: FilterBox
    notices: Notices  # about the file, above the table
    results: Notices  # about the last step, below it, where they don't move the rows
    jobs: Jobs
    settings: Settings
    chosen_encoding: str | None = None  # by the user, for the open files
    columns: ColumnLayout = field(init=False)

    def __post_init__(self) -> None:
        self.columns = ColumnLayout(self.table, self.settings)

    def run(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Editing is locked until the work ends, so it may read the document as it is."""
        self.table.finish_editing()
        self.jobs.run(title, work, done, self.refusing(title))

    def refusing(self, title: str) -> Callable[[SitemapError], None]:
        return lambda refusal: messages.refuse(self.window, f"{title} failed.", refusal)

    def set_address(self, address: str | None) -> None:
        """The sitemap's public one."""
        if path := self.session.source.path:
            self.settings.set_address_of(path, address)
        self.session.relocate(address)

    def push(
        self, title: str, change: Change, steps: Collection[Step | None] = (), then: Callable[[], object] = lambda: None
    ) -> None:
        def commit() -> None:
            self.session.push(title, change, steps)
            then()

        self._applying(title, change, commit)

    def make(
        self,
        title: str,
        plan: Callable[[Progress], tuple[Change, Step | None]],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def commit(planned: tuple[Change, Step | None]) -> None:
            self.session.push(title, planned[0], [planned[1]])
            then()

        self._planning(title, plan, commit)

    def undo(self) -> None:
        self.go_to_step(self.session.stack.index() - 1)

    def redo(self) -> None:
        self.go_to_step(self.session.stack.index() + 1)

    def go_to_step(self, wanted: int) -> None:
        def take_and_go_on() -> None:
            take()
            self.go_to_step(wanted)

        stack = self.session.stack
        while stack.index() != wanted and 0 <= wanted <= stack.count():
            is_back = wanted < stack.index()
            change = self.session.change_at(-1).inverse() if is_back else self.session.change_at(0)
            take = stack.undo if is_back else stack.redo
            if change.size >= LARGE_CHANGE:
                self._applying("Undoing" if is_back else "Redoing", change, take_and_go_on)
                return
            take()

    def perform(self, step: Step, then: Callable[[Outcome], object] = lambda _: None) -> None:
        def commit(outcome: Outcome) -> None:
            self.session.push(step.operation.title, outcome.change, [step])
            then(outcome)

        self._planning(step.operation.title, lambda progress: step.plan(self.session.sheet, progress), commit)

    def preview(self, dialog: PreviewDialog, then: Callable[[Change], object] = lambda _: None) -> None:
        """Makes the dialog's Change if the user agrees to it."""
        if messages.run(dialog) and (plan := dialog.plan):
            self.table.setFocus()
            self.push(plan.title, plan.outcome.change, plan.steps, lambda: then(plan.outcome.change))

    def tell(self, text: str) -> None:
        """What just happened. It stays until the next change."""
        self.results.post("result", text)

    def _applying(self, title: str, change: Change, commit: Callable[[], object]) -> None:
        if change.size < LARGE_CHANGE:
            commit()
        else:
            self._planning(title, lambda _: (change,), lambda _: commit())

    def _planning(self, title: str, plan: Callable[[Progress], P], commit: Callable[[P], object]) -> None:
        """A large Change is also applied in the background, to a copy, and `commit` then only swaps that in."""

        def work(progress: Progress) -> tuple[P, Prepared | None]:
            planned = plan(stage(progress, 0, 0.5))
            is_large = planned[0].size >= LARGE_CHANGE
            return planned, self.session.sheet.prepare(planned[0], stage(progress, 0.5, 1)) if is_large else None

        def done(result: tuple[P, Prepared | None]) -> None:
            planned, self.session.prepared = result
            commit(planned)

        self.run(title, work, done)
