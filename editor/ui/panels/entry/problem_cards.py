"""The cards of an entry's problems."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QWidget

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.checks.checker import Fault
from editor.checks.fix_offers import offers_for_entry
from editor.checks.rules.extensions.addresses import faulty_addresses
from editor.checks.rules.rule import Fix, Rule
from editor.query import filter_text
from editor.ui.panels.entry.problem_card import ProblemCard
from editor.ui.state.fix_request import FixRequest
from editor.ui.style import boxes, theme
from editor.ui.table.view import TableView


class ProblemCards(QWidget):
    """One card for each rule."""

    fix_requested = Signal(FixRequest)
    rule_fix_requested = Signal(Rule)

    def __init__(self, table: TableView) -> None:
        super().__init__()
        self._table, self._state = table, table.rows_model.state
        self._cards = boxes.stack(on=self, gap=theme.GAP)

    def show_faults(
        self, row: int, faults: Sequence[Fault], tab_stop_before: QWidget, causes: Mapping[Rule, str] | None = None
    ) -> None:
        """`causes` has a sentence for some rules, to stand for their general advice."""

        def ask_for(rule: Rule, fix: Fix | None) -> None:
            self._table.setFocus()  # the button is about to go
            self.fix_requested.emit(FixRequest(rule, fix, row, entry.file))

        entry, context = self._state.working.document.entries[row], self._state.working.checker.context
        explained = filter_text.value_of(self._table.rows_model.arrangement.filter.text, "rule")  # by its banner
        boxes.empty(self._cards)
        for rule, subject in {fault.rule: fault.subject for fault in faults}.items():
            offers, count = offers_for_entry(entry, rule, subject, context), self._state.problem_counts[rule]
            where = faulty_addresses(entry, rule, context) if subject == "extensions" else []
            shown = [
                printable(shortened(address, 120)) for address in where[:1] if not self._table.rows_model.item_cells
            ]
            details = [tr("In an image, a video or a language: {url}", url=url) for url in shown]
            if causes and rule in causes:
                details.append(causes[rule])
            elif rule.name != explained:
                details.append(rule.advice)
            fix_all = partial(self.rule_fix_requested.emit, rule)
            self._cards.addWidget(card := ProblemCard(rule, details, offers, count, partial(ask_for, rule), fix_all))
            card.show()
            for button in card.findChildren(QAbstractButton):
                QWidget.setTabOrder(tab_stop_before, button)
                tab_stop_before = button
        self.setVisible(bool(faults))
