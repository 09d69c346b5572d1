"""Setting a date, a frequency or a priority for many rows at once, without a dialog."""

from collections.abc import Callable, Sequence
from itertools import repeat

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidgetAction

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.model.edits import set_values
from editor.model.protocol import FREQUENCIES, Field
from editor.model.values.validity import is_valid
from editor.operations.operation import Operation
from editor.operations.recipes.steps import for_cells
from editor.operations.rows.placement import MoveToFile
from editor.operations.values.fields import Set
from editor.operations.values.priority import Adjust
from editor.ui.commands.bulk.previews import BulkCommands
from editor.ui.commands.context import CommandContext
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.chosen_rows import ChosenRows, Reach
from editor.ui.widgets.day_picker import DayPicker
from editor.working.working_copy import WorkingCopy

Chooser = Callable[[], ChosenRows]  # called only after a value is picked
_STEP = "0.1"


class ValueCommands:
    """Fills the value menus of the bulk bar, folders, headings and cells, and applies the picked value."""

    def __init__(self, context: CommandContext, bulk: BulkCommands) -> None:
        self._context, self._state, self._bulk = context, context.state, bulk

    def apply(self, operation: Operation, chosen: ChosenRows) -> None:
        self._state.commit(operation.title, chosen.planner(operation))

    def enter(self, rows: Sequence[int], field: Field, value: str | None) -> None:
        """Sets a typed value in all the rows, valid or not, just as in a single cell."""

        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            change = set_values(working.document, rows, field, repeat(value), progress)
            if value is None or is_valid(field, value):
                return PlannedEdit(
                    change, [chosen.step(working, Set(field=field, value=value or ""))], rows_meant=len(rows)
                )
            return PlannedEdit(change, for_cells(working, {row: {field: value} for row in rows}))

        chosen = ChosenRows.picked(self._context.table, rows)
        self._state.commit(trn("Edit {count} cell", "Edit {count} cells", len(rows)), plan)

    def move_to_file(self, rows: Sequence[int], name: str) -> None:
        self.apply(MoveToFile(file=name), ChosenRows.picked(self._context.table, rows))

    def add_submenus(self, menu: QMenu, choose: Chooser, reach: Reach | None = None) -> None:
        titles: dict[Field, str] = {
            "priority": tr("Set P&riority"),
            "changefreq": tr("Set Fre&quency"),
            "lastmod": tr("Set &Date"),
        }
        for field, title in titles.items():
            if field in self._context.table.rows_model.arrangement.kind.fields:
                self.fill_menu(menu.addMenu(title), field, choose, reach)

    def fill_menu(self, menu: QMenu, field: Field, choose: Chooser, reach: Reach | None = None) -> None:
        """Adds the field's values to the menu. With a `reach`, a last item opens the dialog for other values."""

        def offer(text: str, operation: Operation) -> None:
            menu.addAction(text, lambda: self.apply(operation, choose()))

        def pick(day: QDate) -> None:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.apply(Set(field=field, value=day.toString(Qt.DateFormat.ISODate)), choose())

        if field == "lastmod":
            offer(tr("&Today"), Set(field=field, value="today"))
            calendar, picker = QWidgetAction(menu), DayPicker()
            picker.picked.connect(pick, Qt.ConnectionType.QueuedConnection)
            calendar.setDefaultWidget(picker)
            menu.addAction(calendar)
        else:
            priorities = [f"{tenth / 10:.1f}" for tenth in range(10, -1, -1)]
            for value in FREQUENCIES if field == "changefreq" else priorities:
                offer(value, Set(field=field, value=value))
        menu.addSeparator()
        if field == "priority":
            offer(tr("&Raise by 0.1"), Adjust(by=_STEP))
            offer(tr("&Lower by 0.1"), Adjust(by=f"-{_STEP}"))
        offer(tr("&Clear"), Set(field=field, value=""))
        if reach and field != "changefreq":
            name, title = ("set-priority", tr("Priority")) if field == "priority" else ("set-date", tr("Dates"))
            menu.addAction(tr("&Other Ways…"), lambda: self._bulk.show(name, title, reach))
