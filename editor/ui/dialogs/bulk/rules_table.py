"""An ordered list of filters that set priorities, each with the number of rows that it takes."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QScrollArea, QVBoxLayout, QWidget

from editor.base.translation import tr, trn
from editor.operations.values.priority import PriorityRule
from editor.ui.panels.search.completer import TermCompleter
from editor.ui.style import look
from editor.ui.widgets.value_editors import FrequencyEditor, PriorityEditor


class _RuleRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.where = QLineEdit(placeholderText=tr("Filter, such as path:/blog/*"))
        self.where.setAccessibleName(tr("Filter"))
        TermCompleter(self.where)
        self.priority, self.frequency = PriorityEditor(), FrequencyEditor()
        self.priority.setAccessibleName(tr("Priority"))
        self.priority.setToolTip(tr("From 0.0 to 1.0. Empty leaves it as it is."))
        self.priority.lineEdit().setPlaceholderText(tr("Priority"))
        self.frequency.setAccessibleName(tr("Frequency"))
        self.frequency.setItemText(0, tr("Same frequency"))
        self.share = look.label(wrap=False)
        self.up, self.remove = look.icon_button("up", tr("Move up")), look.icon_button("close", tr("Remove"))
        for widget, sample in (
            (self.priority, tr("Priority")),
            (self.frequency, tr("Same frequency")),
            (self.share, "50,000 r"),
        ):
            widget.setFixedWidth(self.fontMetrics().horizontalAdvance(sample) + 52)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self.where, self.priority, self.frequency, self.share, self.up, self.remove):
            row.addWidget(part)


class RulesTable(QScrollArea):
    """Edits an ordered list of filters, each with the values that its rows get."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(self.Shape.NoFrame)
        self._rows: list[_RuleRow] = []
        content, self._add = QWidget(), QPushButton(tr("Add &Rule"), autoDefault=False)
        self._layout = QVBoxLayout(content)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(3)
        last = QHBoxLayout()
        last.addWidget(self._add)
        last.addStretch()
        self._layout.addLayout(last)
        self._layout.addStretch()
        self.setWidget(content)
        self.setFixedHeight((self._add.sizeHint().height() + 3) * (5 if look.is_screen_tall(self) else 3))
        self._add.clicked.connect(lambda: self._add_row().where.setFocus())
        self.setFocusProxy(self._add_row().where)
        self._add_row()

    def rules(self) -> list[PriorityRule]:
        return [
            PriorityRule(row.where.text(), row.priority.value().strip(), row.frequency.value())
            for row in self._in_use()
        ]

    def show_shares(self, shares: Sequence[int]) -> None:
        taken = dict(zip(self._in_use(), shares, strict=False))
        for row in self._rows:
            row.share.setText(trn("{count} row", "{count} rows", taken[row]) if row in taken else "")

    def _in_use(self) -> list[_RuleRow]:
        return [row for row in self._rows if row.where.text() or row.priority.value() or row.frequency.value()]

    def _add_row(self) -> _RuleRow:
        row = _RuleRow()
        self._layout.insertWidget(len(self._rows), row)
        self._rows.append(row)
        for signal in (row.where.textChanged, row.priority.edited, row.frequency.edited):
            signal.connect(self.changed)
        row.up.clicked.connect(lambda: self._move_up(row))
        row.remove.clicked.connect(lambda: self._remove(row))
        self._order_tabs()
        return row

    def _move_up(self, row: _RuleRow) -> None:
        place = max(self._rows.index(row) - 1, 0)
        self._rows.remove(row)
        self._rows.insert(place, row)
        self._layout.insertWidget(place, row)
        self._order_tabs()
        self.changed.emit()

    def _remove(self, row: _RuleRow) -> None:
        self._rows.remove(row)
        row.deleteLater()
        self.changed.emit()

    def _order_tabs(self) -> None:
        widgets = [
            widget for row in self._rows for widget in (row.where, row.priority, row.frequency, row.up, row.remove)
        ]
        for first, second in zip(widgets, [*widgets[1:], self._add], strict=True):
            QWidget.setTabOrder(first, second)
