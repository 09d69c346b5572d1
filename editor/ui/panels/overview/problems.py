"""The list of problems: the totals, one main button, and a line for each rule."""

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr, trn
from editor.checks.fixes import safely_fixable
from editor.checks.rule_list import RULES, RULES_BY_NAME
from editor.checks.rules.rule import Rule
from editor.model.severity import Severity
from editor.query import filter_text
from editor.ui.panels.search.filter_box import FilterBox
from editor.ui.state.document_state import DocumentState
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.flow_layout import FlowLayout
from editor.ui.widgets.lists.count_list import CountedLine, CountList
from editor.ui.widgets.section import Section

_REPAIRS = "\0repairs"  # the key of the repairs line, which is not a rule
_PAUSE = 200
_MOST_TRIED = 2000  # problems. With more, counting the safely fixable ones would take too long.


class ProblemsPanel(QWidget):
    """Lists each rule that has problems."""

    rule_chosen = Signal(Rule)
    menu_requested = Signal(Rule, QPoint)
    safe_fixes_requested = Signal()
    review_requested = Signal()
    repairs_requested = Signal()

    def __init__(self, state: DocumentState, filter_box: FilterBox) -> None:
        super().__init__()
        self._state, self._filter_box = state, filter_box
        self._errors, self._warnings, self._rest = (look.label(wrap=False, bold=True, scale=1.15) for _ in range(3))
        look.styled(self._errors, severity=Severity.ERROR)
        look.styled(self._warnings, severity=Severity.WARNING)
        self._button = look.button("", self._act, "main")
        self._offers_fixes = False
        self._list = CountList(tr("Problems"), most=6, wraps=True)
        totals, top = FlowLayout(12), QWidget()
        for total in (self._errors, self._warnings, self._rest):
            totals.addWidget(total)
        boxes.stack(totals, self._button, on=top, margins=(theme.GAP, 0, theme.GAP, 4), gap=theme.GAP)
        boxes.stack(Section(tr("Problems"), top, self._list, indent=theme.GAP), on=self)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._name_the_button)
        self._list.chosen.connect(self._choose)
        self._list.menu_requested.connect(self._ask_for_menu)
        filter_box.changed.connect(self._list_rules)
        for signal in (state.opened, state.changed, state.rechecked, state.saved):
            signal.connect(self._refresh)
        state.opened.connect(self._name_the_button)

    def _refresh(self) -> None:
        errors, warnings, notes = map(self._state.problem_total, (Severity.ERROR, Severity.WARNING, Severity.NOTE))
        self._errors.setText(trn("{count} error", "{count} errors", errors))
        self._warnings.setText(trn("{count} warning", "{count} warnings", warnings))
        if self._state.templates:
            self._rest.setText(tr("Has front matter"))
        else:
            self._rest.setText(tr("No errors") if notes else tr("No problems"))
        self._errors.setVisible(bool(errors))
        self._warnings.setVisible(bool(warnings))
        self._rest.setVisible(not errors and not warnings)
        self._list_rules()
        if self._button.isHidden() or not (errors or warnings):
            self._name_the_button()
        else:
            self._timer.start()

    def _list_rules(self) -> None:
        counts, chosen = self._state.problem_counts, filter_text.value_of(self._filter_box.text(), "rule")
        rules = sorted((rule for rule in RULES if rule in counts), key=lambda rule: -rule.severity)
        lines = [self._line_for(rule, is_chosen=rule.name == chosen) for rule in rules]
        if repairs := sum(len(source.repairs) for source in self._state.working.sources if source.has_unsaved_repairs):
            tip = tr("These are made already. Save writes them to the file.")
            lines.insert(0, CountedLine(_REPAIRS, tr("Repaired on opening"), repairs, look.icon("fix", "added"), tip))
        self._list.show_lines(lines)

    def _line_for(self, rule: Rule, *, is_chosen: bool) -> CountedLine:
        icon, count = look.severity_icon(rule.severity), self._state.problem_counts[rule]
        if self._state.is_about_the_whole_file(rule):
            return CountedLine(rule.name, tr("Every page: {note}", note=rule.title), None, icon, rule.advice, is_chosen)
        return CountedLine(rule.name, rule.title, count, icon, rule.advice, is_chosen)

    def _name_the_button(self) -> None:
        counts, checker = self._state.problem_counts, self._state.working.checker
        rules = [rule for rule in counts if any(fix.safe for fix in rule.fixes)]
        fixable: int | None = None
        if sum(counts[rule] for rule in rules) <= _MOST_TRIED:
            fixable = sum(safely_fixable(checker, rule) for rule in rules)
        self._offers_fixes = fixable != 0
        if fixable is None:
            self._button.setText(tr("Fix What Is Safe"))
        else:
            self._button.setText(
                trn("Fix {count} Safely", "Fix {count} Safely", fixable) if fixable else tr("Go to the Next Problem")
            )
        self._button.setToolTip(
            tr("A safe fix keeps the meaning and drops no information.") if self._offers_fixes else ""
        )
        self._button.setVisible(self._offers_fixes or bool(self._state.problem_total(Severity.ERROR, Severity.WARNING)))

    def _act(self) -> None:
        (self.safe_fixes_requested if self._offers_fixes else self.review_requested).emit()

    def _choose(self, key: str) -> None:
        if key == _REPAIRS:
            self.repairs_requested.emit()
        else:
            self.rule_chosen.emit(RULES_BY_NAME[key])

    def _ask_for_menu(self, key: str, point: QPoint) -> None:
        if key != _REPAIRS:
            self.menu_requested.emit(RULES_BY_NAME[key], point)
