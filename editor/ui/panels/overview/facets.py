"""The site's folders, and charts of priority, frequency and year. A click sets the filter."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.protocol import Field, Kind
from editor.query import filter_text
from editor.query.facets import INVALID, UNSET, Chart, Folder, Folders
from editor.query.filter_text import folder_term
from editor.site.verdict import STATE_TITLES
from editor.ui.panels.overview.facet_counts import FacetCounts
from editor.ui.panels.search.chips import bar_name
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, theme
from editor.ui.table.model import TableModel
from editor.ui.widgets.lists.count_list import CountedLine, CountList
from editor.ui.widgets.lists.histogram import Histogram
from editor.ui.widgets.section import Section

_ALL_PAGES = "/"
_TENTHS = [f"{tenth / 10:.1f}" for tenth in range(11)]


class FacetsPanel(QWidget):
    """Lists a site's folders and values with their counts."""

    term_chosen = Signal(str)  # '' for all pages
    folder_menu_requested = Signal(str, QPoint)  # with the folder's path

    def __init__(self, model: TableModel, settings: Settings) -> None:
        super().__init__()
        self._model, self._state, self._counts = model, model.state, FacetCounts(model)
        self._open_folders: set[str] = set()
        self._folders, self._statuses = CountList(tr("Folders"), most=10), CountList(tr("Status"), most=20)
        self._histogram = Histogram(tr("Priorities"))
        titles: dict[Field, str] = {
            "priority": tr("Priority"),
            "changefreq": tr("Frequency"),
            "lastmod": tr("Last modified"),
        }
        self._lists = {field: CountList(tr("URLs by {field}", field=title), most=9) for field, title in titles.items()}
        self._sections: dict[Field, Section] = {}
        for field, title in titles.items():
            body = (self._histogram, self._lists[field]) if field == "priority" else (self._lists[field],)
            is_open = settings.is_shown(f"chart-{field}", usually=field == "priority")
            section = self._sections[field] = Section(title, *body, is_open=is_open, indent=theme.GAP)
            section.toggled.connect(partial(settings.set_shown, f"chart-{field}"))
            section.toggled.connect(self._show)
        self._status_section = Section(tr("Status"), self._statuses, indent=theme.GAP)
        folders = Section(tr("Folders"), self._folders, indent=theme.GAP)
        boxes.stack(self._status_section, folders, *self._sections.values(), on=self, gap=theme.MARGIN + 2)
        for chooser in (self._statuses, *self._lists.values()):
            chooser.chosen.connect(self.term_chosen)
        self._histogram.chosen.connect(self.term_chosen)
        self._folders.chosen.connect(self._choose_folder)
        self._folders.folded.connect(self._fold)
        self._folders.menu_requested.connect(self.folder_menu_requested)
        self._counts.scan.ready.connect(self._show)
        self._state.opened.connect(self._start_again)
        self._state.changed.connect(self._scan_soon)
        self._state.rechecked.connect(self._show_statuses)
        model.filtered_anew.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._counts.scan.start_unobtrusively()
        self._show()

    def _start_again(self) -> None:
        self._open_folders.clear()
        self._folders.show_lines([])
        for section in (self._status_section, *self._sections.values()):
            section.hide()
        if self.isVisible():
            self._counts.scan.start_unobtrusively()

    def _scan_soon(self) -> None:
        if self.isVisible():
            self._counts.scan.start_soon()

    def _show(self) -> None:
        facets = self._counts.scan.result
        if facets is None or not self.isVisible():
            return
        count_in = facets.folders.counter(self._counts.marks_without("path"))
        is_on_all = not filter_text.values_of(self._filter_text, "path") and self._model.arrangement.file is None
        name = tr("All pages") if self._state.working.document.kind is Kind.URLSET else tr("All sitemaps")
        everything = CountedLine(_ALL_PAGES, name, count_in(facets.folders.root), is_chosen=is_on_all)
        self._folders.show_lines([everything, *self._lines_in(facets.folders, facets.folders.root, count_in, 0)])
        for field, section in self._sections.items():
            section.setVisible(field in facets.charts and facets.folders.root.size > 0)
            if field in facets.charts and section.is_open:
                self._show_chart(field, facets.charts[field])
        self._show_statuses()

    @property
    def _filter_text(self) -> str:
        return self._model.arrangement.filter.text

    def _lines_in(
        self, folders: Folders, parent: Folder, count_in: Callable[[Folder], int], depth: int
    ) -> Iterator[CountedLine]:
        for folder in folders.children(parent):
            is_open = folder.path in self._open_folders if folders.children(folder) else None
            is_chosen = filter_text.has_term(self._filter_text, folder_term(folder.path))
            name = printable(folder.path.removeprefix(parent.path))
            yield CountedLine(folder.path, name, count_in(folder), None, folder.path, is_chosen, depth, is_open)
            if is_open:
                yield from self._lines_in(folders, folder, count_in, depth + 1)

    def _show_chart(self, field: Field, chart: Chart) -> None:
        def line(bar: str) -> CountedLine:
            term, count = f"{field}:{bar}", counts.get(bar, 0)
            tip = trn("{value}: {count} URL", "{value}: {count} URLs", count, value=bar_name(bar))
            return CountedLine(
                term, bar_name(bar), count, tip=tip, is_chosen=filter_text.has_term(self._filter_text, term)
            )

        counts, listed = chart.counts(self._counts.marks_without(field)), list(chart.totals)
        if field == "priority":
            numbers = {*listed} - {UNSET, INVALID}
            self._histogram.setVisible(bool(numbers))
            self._histogram.show_bars([line(bar) for bar in sorted({*numbers, *_TENTHS}, key=Decimal)])
            listed = [bar for bar in listed if bar not in numbers]
        self._lists[field].show_lines(list(map(line, listed)))

    def _show_statuses(self) -> None:
        working = self._state.working
        self._status_section.setVisible(bool(working.checker.pages))
        if not working.checker.pages:
            return
        marks, first = self._counts.marks_without("status"), working.document.main_rows.start
        is_filtered = 0 in marks
        lines = []
        for state, ids in working.checker.page_states.ids.items():
            rows_by_id = working.document.rows_by_id
            rows = (rows_by_id[entry_id] for entry_id in ids)
            count = sum(marks[row - first] for row in rows if row >= first) if is_filtered else len(ids)
            if ids:
                is_chosen = filter_text.has_term(self._filter_text, term := f"status:{state}")
                lines.append(CountedLine(term, STATE_TITLES[state], count, is_chosen=is_chosen))
        self._statuses.show_lines(lines)

    def _choose_folder(self, path: str) -> None:
        self.term_chosen.emit("" if path == _ALL_PAGES else folder_term(path))

    def _fold(self, path: str, is_open: bool) -> None:
        if is_open:
            self._open_folders.add(path)
        else:
            self._open_folders.discard(path)
        self._show()
