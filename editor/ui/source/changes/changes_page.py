"""The Changes view: what the document can be compared with at the left, and the comparison at the right."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.memory.history import Version
from editor.model.document import Document
from editor.ui.source.changes.comparison_page import ComparisonPage, OtherState
from editor.ui.source.changes.counterparts import Counterpart, CounterpartList, Key
from editor.ui.state.file_lines import FileLines
from editor.ui.state.memory_state import MemoryState
from editor.ui.style import boxes
from editor.ui.widgets.day_names import day_name, time_name

if TYPE_CHECKING:
    from editor.memory.session import Session
    from editor.ui.source.changes.kept_page import KeptPage


class ChangesPage(QWidget):
    """Begins with what Save will change. The page of the kept edits is made on first use."""

    kept_made = Signal(QWidget)
    live_requested = Signal()

    def __init__(self, lines: FileLines, memory: MemoryState) -> None:
        super().__init__()
        self._state, self._memory = lines.state, memory
        self._chosen: Key = "disk"
        self._kept_detail = self._live_detail = ""
        self.comparison, self._list, self._pages = ComparisonPage(lines), CounterpartList(), QStackedWidget()
        self.view = self.comparison.view
        self._pages.addWidget(self.comparison)
        boxes.row(self._list, self._pages, on=self, gap=0)
        self.setFocusProxy(self.comparison)
        self._list.chosen.connect(self.choose)
        memory.reviewed.connect(self._show_the_review)
        self._state.saved.connect(self._list_counterparts)
        self._state.opened.connect(self._start_again)

    @cached_property
    def kept(self) -> "KeptPage":
        from editor.ui.source.changes.kept_page import KeptPage

        page = KeptPage(self._memory)
        self._pages.addWidget(page)
        self._state.opened.connect(page.clear)
        self.kept_made.emit(page)
        return page

    def choose(self, key: Key) -> None:
        self._chosen = key
        self._pages.setCurrentWidget(self.kept if key == "kept" else self.comparison)
        self.setFocusProxy(self._list if key == "kept" else self.comparison)
        self._list_counterparts()
        self._follow_the_memory()
        if key == "disk":
            self.comparison.compare_with(None)
        elif key == "live":
            self.comparison.compare_with(OtherState("", placeholder=tr("Fetching the live sitemap…")))
            self.live_requested.emit()
        elif version := next((version for version in self._memory.versions if version.number == key), None):
            self._read(version)

    def show_the_live_sitemap(self, found: Document | str) -> None:
        """Takes the sitemap that was fetched, or the reason why there is none."""
        if isinstance(found, Document):
            self._live_detail = _urls(len(found.main_rows))
        self._show_other("live", tr("the live sitemap"), found)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list_counterparts()
        self._follow_the_memory()

    def hideEvent(self, event: QHideEvent) -> None:
        """Next time it opens with what Save will change, which is what the count on its button is about."""
        super().hideEvent(event)
        if not event.spontaneous():
            self.choose("disk")

    def _start_again(self) -> None:
        self._kept_detail = self._live_detail = ""

    def _follow_the_memory(self) -> None:
        self._memory.is_shown = self.isVisible() and self._chosen == "kept"
        if self._memory.is_shown:
            self._show_the_review()
            self._memory.refresh()
        elif self.isVisible():
            self._memory.with_review(lambda _: self._show_the_review())

    def _show_the_review(self) -> None:
        if (review := self._memory.review) and self.isVisible():
            self._kept_detail = (
                trn("{count} edit", "{count} edits", len(review.lines)) if review.lines else tr("None yet")
            )
            if review.gone:
                self._kept_detail = tr("{edits}, {count} gone", edits=self._kept_detail, count=len(review.gone))
            self._list_counterparts()
            if self._chosen == "kept":
                self.kept.show_review(review)

    def _list_counterparts(self) -> None:
        on_disk, working = self._memory.on_disk, self._state.working
        if any(source.changed_on_disk for source in working.sources):
            disk = Counterpart("disk", tr("The file on disk"), tr("Changed outside"))
        elif working.source.path:
            disk = Counterpart(
                "disk", tr("The file on disk"), f"{day_name(on_disk.time)}, {_urls(len(working.as_saved.main_rows))}"
            )
        else:
            disk = Counterpart("disk", tr("What Save will write"), tr("Not saved yet"))
        lines = [
            Counterpart(None, tr("Compare with")),
            Counterpart("kept", tr("Your kept edits"), self._kept_detail),
            disk,
        ]
        if working.address or on_disk.site:
            lines.append(Counterpart("live", tr("The live site"), self._live_detail or tr("Fetch it")))
        if versions := self._memory.versions:
            lines += [Counterpart(None, tr("Versions")), *map(_counterpart_for, reversed(versions))]
        self._list.show_lines(lines, self._chosen)

    def _read(self, version: Version) -> None:
        def work(session: "Session", progress: Progress) -> Document | str:
            try:
                return session.document_of(version, progress)
            except SitemapError as refusal:
                return str(refusal)

        name = tr("the version of {time}", time=time_name(version.time))
        self.comparison.compare_with(OtherState(name, placeholder=tr("Reading that version…")))
        self._memory.run(work, lambda found: self._show_other(version.number, name, found))

    def _show_other(self, key: Key, name: str, found: Document | str) -> None:
        if self._chosen == key:
            self._list_counterparts()
            self.comparison.compare_with(
                OtherState(name, found, tr("Comparing…"))
                if isinstance(found, Document)
                else OtherState(name, None, found)
            )


def _counterpart_for(version: Version) -> Counterpart:
    origin = (
        tr("Saved") if version.is_saved else tr("As first opened") if version.number == 1 else tr("Changed outside")
    )
    return Counterpart(version.number, time_name(version.time), f"{origin}, {_urls(version.urls)}")


def _urls(count: int) -> str:
    return trn("{count} URL", "{count} URLs", count)
