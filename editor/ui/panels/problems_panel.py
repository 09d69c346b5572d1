"""Problems grouped by rule. Choosing a group filters the table to it."""

from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.checks.rules.rule import Rule
from editor.ui.panels.filter_box import FilterBox
from editor.ui.state.document_state import DocumentState
from editor.ui.widgets import look
from editor.ui.widgets.focus import first_stop_in

_COUNT, _TITLE, _ADVICE, _BUTTONS = range(4)


class ProblemsPanel(QTreeWidget):
    """Lists each rule that has problems, with buttons to fix them or switch it off."""

    fix_requested = Signal(Rule)
    switch_off_requested = Signal(Rule)

    def __init__(self, state: DocumentState, filter_box: FilterBox) -> None:
        super().__init__(columnCount=4)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setAccessibleName("Problems")
        self._state, self._filter_box = state, filter_box
        self._rules: list[Rule] | None = None
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_ADVICE, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._show_rows)
        self.itemActivated.connect(self._show_rows)
        filter_box.textChanged.connect(self._follow_filter)
        for signal in (state.opened, state.changed, state.rechecked):
            signal.connect(self._refresh)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            for item in self._items():
                item.setForeground(_ADVICE, look.muted())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes to the buttons of the current rule, not to those of the first."""
        item = self.currentItem()
        buttons = self.itemWidget(item, _BUTTONS) if item and forward and self.hasFocus() else None
        if buttons and (first := first_stop_in(buttons)):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(forward)

    def _items(self) -> list[QTreeWidgetItem]:
        return list(filter(None, map(self.topLevelItem, range(self.topLevelItemCount()))))

    def _refresh(self) -> None:
        counts = self._state.working.checker.counts()
        rules = sorted(
            (rule for rule in self._state.working.checker.rules if rule in counts), key=lambda rule: -rule.severity
        )
        if rules != self._rules:
            self._rules = rules
            self._rebuild(rules)
        for rule, item in zip(rules, self._items(), strict=False):
            item.setText(_COUNT, f"{counts[rule]:,} ")

    def _rebuild(self, rules: list[Rule]) -> None:
        self.clear()
        for rule in rules:
            item = QTreeWidgetItem(self, ["", rule.title + "  ", rule.advice])
            item.setIcon(_COUNT, look.severity_icon(rule.severity))
            item.setForeground(_ADVICE, look.muted())
            for column in (_COUNT, _TITLE, _ADVICE):
                item.setToolTip(column, look.tooltip(rule.message, f"{str(rule.severity).title()}: {rule.name}"))
            self.setItemWidget(item, _BUTTONS, self._buttons(rule))
        lines = (self.itemWidget(item, _BUTTONS) for item in self._items())
        for first, second in pairwise(
            [self, *(button for line in lines for button in line.findChildren(QAbstractButton))]
        ):
            QWidget.setTabOrder(first, second)
        if not rules:
            item = QTreeWidgetItem(self, ["", "No problems found."])
            item.setIcon(_COUNT, look.icon("check"))
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self._follow_filter()

    def _buttons(self, rule: Rule) -> QWidget:
        buttons = QWidget()
        row = QHBoxLayout(buttons)
        row.setContentsMargins(4, 1, 2, 1)
        row.setSpacing(2)
        row.addStretch()
        if rule.fixes or rule.splitting_helps:
            fix = QPushButton(
                "Split…" if rule.splitting_helps else "Fix" if all(fix.safe for fix in rule.fixes) else "Fix…"
            )
            fix.setAccessibleName(f"Fix: {rule.title}")
            fix.clicked.connect(lambda: self.fix_requested.emit(rule))
            row.addWidget(fix)
        off = look.icon_button("switch-off", "Switch this rule off for this site")
        off.setAccessibleName(f"Switch off: {rule.title}")
        off.clicked.connect(lambda: self.switch_off_requested.emit(rule))
        row.addWidget(off)
        return buttons

    def _show_rows(self, item: QTreeWidgetItem) -> None:
        if self._rules:
            rule = self._rules[self.indexOfTopLevelItem(item)]
            has_rows = any(fault.rule is rule for fault, _ in self._state.working.checker.hits())
            self._filter_box.write(f"rule:{rule.name}" if has_rows else "")

    def _follow_filter(self) -> None:
        for rule, item in zip(self._rules or (), self._items(), strict=False):
            item.setSelected(self._filter_box.text() == f"rule:{rule.name}")
