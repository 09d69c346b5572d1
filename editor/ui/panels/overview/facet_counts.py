"""The folders and the values of a site's pages, counted under the table's filter."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from editor.base.progress import Progress
from editor.model.change import Change
from editor.model.protocol import Field
from editor.query import filter_text
from editor.query.facets import CHARTED, Chart, Folders, marks_for
from editor.query.filters import Filter
from editor.ui.state.background_scan import BackgroundScan
from editor.ui.table.model import TableModel


class Facets(NamedTuple):
    """What a scan of the pages has found."""

    folders: Folders
    charts: dict[Field, Chart]


class FacetCounts(QObject):
    """Keeps the Facets current. A facet's counts ignore its own term, so that its other values don't fall to 0."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model, self._state = model, model.state
        self.scan = BackgroundScan(self._state, self._scan)
        self._folders: Folders | None = None  # this and `_charts` are cached until an edit outdates them
        self._charts: dict[Field, Chart] = {}
        self._marks: dict[str, bytearray] = {}  # by filter
        self.scan.ready.connect(self._keep)
        self._state.opened.connect(self._start_again)
        self._state.changed.connect(self._outdate)
        for signal in (model.rearranged, self._state.changed, self._state.rechecked):
            signal.connect(self._marks.clear)

    def marks_without(self, key: str) -> bytearray:
        """Returns a byte for each page: 1 if it matches the filter without its `key` terms."""
        arrangement, working = self._model.arrangement, self._state.working
        pages = working.document.main_rows
        others = (
            filter_text.without_key(arrangement.filter.text, key) if arrangement.kind is working.document.kind else ""
        )
        others = filter_text.about_pages(others) if arrangement.grid else others
        if others not in self._marks:
            if not others:
                self._marks[others] = marks_for(pages, len(pages))
            else:
                is_whole = others == arrangement.filter.text and not arrangement.grid
                rows = arrangement.rows if is_whole else Filter(others).rows(working, pages)
                self._marks[others] = marks_for(rows, pages.stop)[pages.start :]
        return self._marks[others]

    def _scan(self, progress: Progress) -> Facets:
        working = self._state.working
        document, first = working.document, working.document.main_rows.start
        fields = (field for field in CHARTED if field in document.kind.fields)
        charts = {field: self._charts.get(field) or Chart(field, working, progress) for field in fields}
        return Facets(self._folders or Folders(working.urls.paths(progress)[first:], progress), charts)

    def _keep(self) -> None:
        if self.scan.result:
            self._folders, self._charts = self.scan.result

    def _start_again(self) -> None:
        self.scan.forget()
        self._folders, self._charts = None, {}

    def _outdate(self, change: Change) -> None:
        self.scan.forget()
        self._folders = None if change.touches("loc") else self._folders
        self._charts = {field: chart for field, chart in self._charts.items() if not change.touches(field)}
