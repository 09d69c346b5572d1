"""Going to problems, and what is offered for all the problems of one rule."""

import operator
from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction

from editor.base.translation import tr, trn
from editor.checks.rules.rule import Rule
from editor.lines.problem_marks import flagged_segments, problem_marks
from editor.lines.segments import Position
from editor.model.severity import Severity
from editor.query import filter_text
from editor.ui.commands.context import CommandContext
from editor.ui.commands.problems.advice import RuleAdvice
from editor.ui.commands.problems.fixes import FixCommands
from editor.ui.commands.problems.site_settings import SiteCommands
from editor.ui.panels.docks import Docks
from editor.ui.table.columns import STATE, URL, column_of
from editor.ui.table.item_cells import ItemCells
from editor.ui.table.tab_words import PAGES
from editor.ui.widgets.messages import popup_menu
from editor.ui.widgets.notices import Offer


def _is_error_or_warning(rule: Rule) -> bool:
    return rule.severity > Severity.NOTE


class ProblemCommands:
    """Next Problem, and a click on a rule."""

    def __init__(
        self,
        context: CommandContext,
        docks: Docks,
        advice: RuleAdvice,
        fixes: FixCommands,
        site: SiteCommands,
        split: Callable[[], object],
    ) -> None:
        self._context, self._state, self._views, self._docks = context, context.state, context.views, docks
        self._advice, self._fixes, self._site, self._split = advice, fixes, site, split

    def fix(self, rule: Rule) -> None:
        if rule.splitting_helps:
            self._split()
        else:
            self._fixes.fix_rule(rule)

    def choose(self, rule: Rule) -> None:
        """Filters the table to the rule's rows.

        Shows the problem in the XML instead if that view is open, or if no row has the problem.
        """
        working, filter_box = self._context.working, self._context.filter_box
        document, term = working.document, f"rule:{rule.name}"
        ids = working.checker.ids_at_fault(lambda other: other is rule)
        rows_by_id = document.rows_by_id
        rows = sorted(rows_by_id[entry_id] for entry_id in ids)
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
        self._advice.show(rule)

    def show_in_xml(self, rule: Rule) -> None:
        self._go_on_in_xml(+1, lambda other: other is rule)

    def go_on(self, direction: int) -> None:
        """Goes to the next error or warning in this direction, wrapping around at the end."""
        if not self._state.problem_total(Severity.ERROR, Severity.WARNING):
            self._context.tell(tr("There is no error or warning."))
        elif self._views.name == "xml" or not self._go_on_in_the_table(direction):
            self._go_on_in_xml(direction, _is_error_or_warning)

    def show_menu(self, rule: Rule, point: QPoint) -> None:
        menu = popup_menu(self._context.window)
        for text, act in self.offers_for(rule):
            menu.addAction(text, act)
        in_xml = QAction(tr("Show in XML"), menu)
        menu.insertAction(menu.actions()[-1], in_xml)
        in_xml.triggered.connect(lambda: self.show_in_xml(rule))
        menu.popup(point)

    def offers_for(self, rule: Rule) -> list[Offer]:
        count, offers = self._state.problem_counts[rule], list[Offer]()
        if rule.splitting_helps:
            offers.append((tr("Split…"), partial(self.fix, rule)))
        elif rule.fixes:
            offers.append((trn("Fix It", "Fix All {count}", count), partial(self.fix, rule)))
        return [*offers, (tr("Switch the Rule Off"), partial(self._site.switch_off, rule))]

    def _go_on_in_the_table(self, direction: int) -> bool:
        """Goes to the next cell with a problem. Returns False if the problems outside cells come next."""
        table, working = self._context.table, self._context.working
        rows_by_id = working.document.rows_by_id
        cells = [
            (rows_by_id[key], column_of(fault.subject))
            for fault, ids in working.checker.hits()
            if _is_error_or_warning(fault.rule) and fault.subject != "gap"
            for key in ids
        ]
        rows = sorted({row for row, _ in cells})
        if not rows:
            return False
        self._views.switch_to("table")
        if table.rows_model.item_cells and self._go_on_among_items(table.rows_model.item_cells, rows, direction):
            return True
        table.rows_model.show_tab(PAGES)
        if not table.rows_model.arrangement.places_of(rows):
            table.uncover(rows)
        arrangement = table.rows_model.arrangement
        place_of = {arrangement.rows[place]: place for place in arrangement.places_of(rows)}
        # Multiplying by the direction lets the same comparisons search backwards.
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
            rule = table.rows_model.rules_at(place * direction, column * direction)[0]
            self._context.tell(rule.message, severity=rule.severity)
            table.scrollTo(table.currentIndex(), table.ScrollHint.PositionAtCenter)
        return True

    def _go_on_among_items(self, cells: ItemCells, rows: list[int], direction: int) -> bool:
        """Goes to the next item with a problem. Returns False if this tab has none."""
        table = self._context.table
        places = list(table.rows_model.arrangement.places_of(rows))[::direction]
        here = table.currentIndex().row() if table.selectionModel().hasSelection() else -1
        for place in sorted(places, key=lambda place: (place - here) * direction <= 0):
            if any(map(_is_error_or_warning, cells.rules(place, STATE))):
                problems = cells.problems(place).items()
                flagged = [detail for detail, rules in problems if detail and any(map(_is_error_or_warning, rules))]
                column = min(map(cells.column_of, flagged), default=URL)
                self._context.columns.uncover(column)
                table.go_to_place(place, column)
                return True
        return False

    def _go_on_in_xml(self, direction: int, is_wanted: Callable[[Rule], object]) -> None:
        def stops_in(file: int, segment: int) -> list[tuple[int, Position]]:
            marks = problem_marks(checker, self._context.lines.segments_of(file), segment)
            return [(file, Position(segment, mark.start)) for mark in marks if is_wanted(mark.rule)][::direction]

        checker, xml = self._context.working.checker, self._views.xml
        segments = flagged_segments(checker, is_wanted)[::direction]
        if self._views.name == "xml" and xml.view.text:
            here = xml.file, xml.view.selection()[0]
            is_beyond = operator.gt if direction > 0 else operator.lt
            rest = (segment for segment in segments if not is_beyond((here[0], here[1].segment), segment))
            ahead = (stop for segment in rest for stop in stops_in(*segment) if is_beyond(stop, here))
        else:  # problems that the table can't show come first
            in_cells = checker.ids_at_fault(is_wanted)
            entries = ((segment, self._context.lines.segments_of(segment[0]).entry(segment[1])) for segment in segments)
            ahead = (
                stop
                for segment, entry in entries
                if not entry or entry.id not in in_cells
                for stop in stops_in(*segment)
            )
        wrapped_around = stops_in(*segments[0]) if segments else []
        if stop := next(chain(ahead, wrapped_around), None):
            self._views.show_position(*stop)
