"""The choice of the rows that a dialog is about."""

from collections.abc import Sequence

from editor.base.translation import tr
from editor.ui.dialogs.form import Form
from editor.ui.table.chosen_rows import ChosenRows, Reach, shown_reach, usual_reach
from editor.ui.table.view import TableView


class ScopeChooser:
    """The row of a dialog that offers the selected rows, the filtered ones or all."""

    def __init__(self, form: Form, table: TableView, reach: Reach | None = None, *, of_items: bool = False) -> None:
        """`reach` defaults to `usual_reach`, ignoring a selection that was left by an undo or an import."""
        offered: dict[Reach, bool] = {
            "selected": table.selectionModel().hasSelection(),
            "filtered": bool(table.rows_model.arrangement.filter.text),
            "all": True,
        }
        self._choices = {kind: ChosenRows.of(table, kind) for kind, is_offered in offered.items() if is_offered}
        titles: dict[Reach, str] = {
            "selected": tr("&Selected rows"),
            "filtered": tr("&Filtered rows"),
            "all": tr("&All rows"),
        }
        counts = {kind: len(chosen.rows) for kind, chosen in self._choices.items()}
        if of_items:
            model = table.rows_model
            counts = {"selected": table.selected_count, "filtered": model.rowCount(), "all": model.total}
        self._reach = form.radios(
            tr("Rows:"),
            {kind: f"{titles[kind]} ({counts[kind]:,})" for kind in self._choices},
            reach or (usual_reach(table) if table.is_selection_chosen else shown_reach(table)),
        )
        self.changed = self._reach.group.idToggled

    @property
    def chosen(self) -> ChosenRows:
        return self._choices[self._reach.value()]

    @property
    def rows(self) -> Sequence[int]:
        return self.chosen.rows

    def set_enabled(self, is_enabled: bool) -> None:
        self._reach.setEnabled(is_enabled)
