"""The dialog of a bulk operation."""

from editor.base.progress import Progress
from editor.operations.operation import Run
from editor.operations.values import fields, priority
from editor.ui.dialogs.bulk.forms import FormMaker
from editor.ui.dialogs.bulk.rules_table import RulesTable
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.ui.dialogs.priority_chart import Shift
from editor.ui.dialogs.scope_chooser import ScopeChooser
from editor.ui.table.chosen_rows import Reach
from editor.ui.table.view import TableView

_PRIORITISES = (
    priority.Adjust,
    priority.ByDepth,
    priority.ByClickDepth,
    priority.ByRules,
    priority.ByNumber,
)


class BulkDialog(PreviewDialog):
    """A bulk operation's settings, the choice of its rows, and its preview."""

    def __init__(
        self, table: TableView, title: str, settings: FormMaker, reach: Reach | None = None, *, of_items: bool = False
    ) -> None:
        super().__init__(table.window(), title)
        self._working = table.rows_model.state.working
        self._chooser = ScopeChooser(self.form, table, reach, of_items=of_items)
        self._read = settings(self.form, table)
        if not self.focusWidget() and (first := self.form.rows.itemAt(1, self.form.rows.ItemRole.FieldRole)):
            (first.widget() or self).setFocus()

    def planning(self) -> Planning:
        operation, chosen = self._read(), self._chooser.chosen
        charted = isinstance(operation, _PRIORITISES) or (
            isinstance(operation, fields.Set) and operation.field == "priority"
        )

        def plan(progress: Progress) -> Plan:
            outcome = operation.plan(Run(self._working, chosen.scope(self._working.document), progress))
            return Plan(
                operation.title,
                outcome,
                chosen.steps(self._working, operation),
                shift=Shift.of(self._working.document, outcome.change) if charted else None,
                rows_meant=len(chosen.rows),
                document=self._working.document,
            )

        return plan

    def planned(self, plan: Plan) -> None:
        for rules in self.findChildren(RulesTable):
            rules.show_shares(plan.outcome.shares)
