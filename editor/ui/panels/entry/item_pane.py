"""The right panel's content on the Images, Videos and News tabs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.checks.rules.rule import Rule
from editor.model.extensions.item_kinds import Detail
from editor.model.pages.page_names import page_name
from editor.operations.items.grid import Problems
from editor.operations.items.media_grid import MediaGrid
from editor.ui.panels.entry.item_form import ItemForm
from editor.ui.panels.entry.problem_cards import ProblemCards
from editor.ui.style import boxes, look, theme
from editor.ui.table.item_cells import ItemCells
from editor.ui.table.view import TableView

_MOST_COMPARED = 300  # of the selected items, to tell which details they share


class ItemPane(QWidget):
    """A heading, the form and the problems of the current item, or the form alone for several."""

    detail_entered = Signal(object, list, object, str)  # the grid, the items, their detail, and the text

    def __init__(self, table: TableView, grid: MediaGrid) -> None:
        super().__init__()
        self._table, self._grid, self._state = table, grid, table.rows_model.state
        self._title, self._about = look.label(bold=True, scale=1.2), look.label(muted=True)
        self.form, self.cards = ItemForm(grid), ProblemCards(table)
        self._shown: object = None
        boxes.stack(boxes.stack(self._title, self._about, gap=3), self.cards, self.form, on=self, gap=theme.MARGIN)
        self.form.entered.connect(self._enter)

    def show_the_selection(self, cells: ItemCells) -> None:
        table, working = self._table, self._state.working
        are_several = table.selected_count > 1
        places = (
            [place for span in table.selected_spans() for place in span]
            if are_several
            else [table.currentIndex().row()]
        )
        entries, shown = working.document.entries, table.rows_model.arrangement
        subject = [(entries[shown.rows[place]].id, shown.numbers[place]) for place in places]
        items = [cells.item_at(place) for place in places[:_MOST_COMPARED]]
        problems = {} if are_several else cells.problems(places[0])
        if (subject, items, problems) == self._shown:
            return
        self._shown = subject, items, problems
        self.form.show_items(subject, items if len(places) <= _MOST_COMPARED else [*items, ""], problems)
        row, number = shown.item_at(places[0])
        faults = [
            fault for fault in self._state.faults_of_the_row(entries[row]) if fault.rule in problems.get(None, ())
        ]
        self.cards.show_faults(
            row,
            [fault for fault in faults if fault.subject == "extensions"],
            self.form,
            self._causes(items[0], problems),
        )
        if are_several:
            self._title.setText(trn("{count} row selected", "{count} rows selected", len(places)))
            self._about.setText(tr("What you enter here goes into all of them."))
        else:
            name = self._grid.value(items[0], self._grid.details[0])
            name = name.rpartition("/")[2] if self._grid.name == "image" else name
            self._title.setText(look.breakable(printable(shortened(name, 120))) or tr("(no title)"))
            page, count = page_name(entries[row].loc, working.site), len(self._grid.items_of(entries[row]))
            where = tr("{number} of {count} on {page}", number=number + 1, count=count, page=page)
            self._about.setText(look.breakable(where if count > 1 else tr("On {page}", page=page)))

    def _causes(self, item: str, problems: Problems) -> dict[Rule, str]:
        """Names the fields as the form does, where a rule's advice lists every tag that it might be about."""
        causes = {}
        for rule in problems.get(None, ()):
            details = [detail for detail in self._grid.details if rule in problems.get(detail, ())]
            names = ", ".join(detail.title for detail in details)
            if details and not any(self._grid.value(item, detail) for detail in details):
                causes[rule] = tr("Fill in: {fields}.", fields=names)
            elif rule.name == "video-value" and [detail.type for detail in details] == ["duration"]:
                causes[rule] = tr("The file needs the duration in seconds, up to 8 hours. Type it like 6:03.")
        return causes

    def _enter(self, subject: Sequence[tuple[int, int]], detail: Detail, text: str) -> None:
        """The selection may have moved on by now, so the items are found by their pages' ids."""
        document = self._state.working.document
        rows = ((document.rows_by_id.get(entry_id), number) for entry_id, number in subject)
        items = [(row, number) for row, number in rows if row is not None]
        items = [(row, number) for row, number in items if number < len(self._grid.items_of(document.entries[row]))]
        if items and not self._state.jobs.is_busy:
            self._shown = None  # the box is to show the value as it is stored
            self.detail_entered.emit(self._grid, items, detail, text)
