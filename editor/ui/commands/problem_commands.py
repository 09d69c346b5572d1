"""Going to problems, and what is offered for all the problems of one rule."""

import operator
from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction

from editor.base.translation import tr, trn
from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.rule import Rule
from editor.lines.pieces import Position
from editor.lines.problem_marks import flagged_pieces, problem_marks
from editor.model.severity import Severity
from editor.query import filter_text
from editor.ui.commands.context import CommandContext
from editor.ui.commands.fix_commands import FixCommands
from editor.ui.commands.site_commands import SiteCommands
from editor.ui.panels.docks import Docks
from editor.ui.table.columns import column_of
from editor.ui.widgets.messages import popup_menu
from editor.ui.widgets.notices import Offer


def _is_grave(rule: Rule) -> bool:
    return rule.severity > Severity.NOTE


class ProblemCommands(QObject):
    """Next Problem, and a click on a rule. The chosen rule's advice and fixes stand below the view."""

    def __init__(
        self, context: CommandContext, docks: Docks, fixes: FixCommands, site: SiteCommands, split: Callable[[], object]
    ) -> None:
        super().__init__(context.window)
        self._context, self._state, self._views, self._docks = context, context.state, context.views, docks
        self._fixes, self._site, self._split = fixes, site, split
        self._advised: tuple[Rule, int] | None = None  # with the count that its notice has
        context.filter_box.changed.connect(self._follow_the_filter)
        for signal in (self._state.changed, self._state.rechecked):
            signal.connect(lambda *_: self._advise(self._advised and self._advised[0]))

    def fix(self, rule: Rule) -> None:
        if rule.splitting_helps:
            self._split()
        else:
            self._fixes.fix_rule(rule)

    def choose(self, rule: Rule) -> None:
        """Shows its rows. What is no row's fault is shown in the XML, and so is any rule while that is in view."""
        working, filter_box = self._context.working, self._context.filter_box
        document, term = working.document, f"rule:{rule.name}"
        rows = sorted(map(document.rows_by_id.__getitem__, working.checker.ids_at_fault(lambda other: other is rule)))
        if filter_text.has_term(filter_box.text(), term) and self._views.name == "table":
            filter_box.toggle(term)
            return
        if rows and rows[-1] not in document.main_rows:
            term = f"{filter_text.spelt('file', document.files[document.entries[rows[0]].file].name)} {term}"
        if rows and self._views.name != "xml":
            self._views.switch_to("table")
            filter_box.request(term)
        else:
            filter_box.write("")
            self.show_in_xml(rule)
        self._advise(rule)

    def show_in_xml(self, rule: Rule) -> None:
        self._go_on_in_xml(+1, lambda other: other is rule)

    def go_on(self, direction: int) -> None:
        """To the next error or warning in this direction, and round again from the end."""
        if not self._state.problem_total(Severity.ERROR, Severity.WARNING):
            self._context.tell(tr("There is no error or warning."))
        elif self._views.name == "xml" or not self._go_on_in_the_table(direction):
            self._go_on_in_xml(direction, _is_grave)

    def show_menu(self, rule: Rule, point: QPoint) -> None:
        menu = popup_menu(self._context.window)
        for text, act in self._offers(rule):
            menu.addAction(text, act)
        menu.insertAction(menu.actions()[-1], in_xml := QAction(tr("Show in XML"), menu))
        in_xml.triggered.connect(lambda: self.show_in_xml(rule))
        menu.popup(point)

    def _offers(self, rule: Rule) -> list[Offer]:
        count, offers = self._state.problem_counts[rule], list[Offer]()
        if rule.splitting_helps:
            offers.append((tr("Split…"), partial(self.fix, rule)))
        elif rule.fixes:
            offers.append((trn("Fix It", "Fix All {count}", count), partial(self.fix, rule)))
        return [*offers, (tr("Switch the Rule Off"), partial(self._site.switch_off, rule))]

    def _follow_the_filter(self) -> None:
        self._advise(RULES_BY_NAME.get(filter_text.value_of(self._context.filter_box.text(), "rule") or ""))

    def _advise(self, rule: Rule | None) -> None:
        count = self._state.problem_counts[rule] if rule else 0
        if rule is None or not count:
            self._advised = None
            self._context.notices.withdraw("rule")
        elif (rule, count) != self._advised:
            self._advised = rule, count
            self._context.notices.post(
                "rule", rule.message, self._offers(rule), rule.severity, lambda: self._advise(None)
            )

    def _go_on_in_the_table(self, direction: int) -> bool:
        """False if it is the turn of the problems that no cell has."""
        table, working = self._context.table, self._context.working
        rows_by_id = working.document.rows_by_id
        cells = [
            (rows_by_id[key], column_of(fault.subject))
            for fault, ids in working.checker.hits()
            if _is_grave(fault.rule) and fault.subject != "gap"
            for key in ids
        ]
        rows = sorted({row for row, _ in cells})
        if not rows:
            return False
        self._views.switch_to("table")
        if not table.rows_model.arrangement.places_of(rows):
            table.uncover(rows)
        arrangement = table.rows_model.arrangement
        place_of = {arrangement.rows[place]: place for place in arrangement.places_of(rows)}
        places = [(place_of[row] * direction, column * direction) for row, column in cells if row in place_of]
        here = table.currentIndex().row() * direction, table.currentIndex().column() * direction
        ahead = [
            place for place in places if place > here or (place == here and not table.selectionModel().hasSelection())
        ]
        if not places or (not ahead and len(cells) < self._state.problem_total(Severity.ERROR, Severity.WARNING)):
            return False
        place, column = min(ahead or places)
        table.go_to(arrangement.rows[place * direction], column * direction)
        if not self._docks.shows_the_entry:
            rule = table.rows_model.rules_at(table.rows_model.entry_at(place * direction), column * direction)[0]
            self._context.tell(rule.message, severity=rule.severity)
            table.scrollTo(table.currentIndex(), table.ScrollHint.PositionAtCenter)
        return True

    def _go_on_in_xml(self, direction: int, is_wanted: Callable[[Rule], object]) -> None:
        def stops_in(file: int, piece: int) -> list[tuple[int, Position]]:
            marks = problem_marks(checker, self._context.lines.pieces_of(file), piece)
            return [(file, Position(piece, mark.start)) for mark in marks if is_wanted(mark.rule)][::direction]

        checker, xml = self._context.working.checker, self._views.xml
        pieces = flagged_pieces(checker, is_wanted)[::direction]
        if self._views.name == "xml" and xml.view.text:
            here = xml.file, xml.view.selection()[0]
            is_beyond = operator.gt if direction > 0 else operator.lt
            rest = (piece for piece in pieces if not is_beyond((here[0], here[1].piece), piece))
            ahead = (stop for piece in rest for stop in stops_in(*piece) if is_beyond(stop, here))
        else:  # those that the table can't show come first
            in_cells = checker.ids_at_fault(is_wanted)
            entries = ((piece, self._context.lines.pieces_of(piece[0]).entry(piece[1])) for piece in pieces)
            ahead = (
                stop for piece, entry in entries if not entry or entry.id not in in_cells for stop in stops_in(*piece)
            )
        if stop := next(chain(ahead, *(stops_in(*piece) for piece in pieces[:1])), None):
            self._views.show_position(*stop)
