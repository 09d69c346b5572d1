"""The pages of one group of an audit, each with a check box."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.base.translation import tr
from editor.model.values import urls
from editor.operations.site.audit_edits import effect_of
from editor.operations.site.audit_review import AuditReview, PageList
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.tick_lines import TickLines


class PageListPane(QWidget):
    """Shows a PageList with check boxes. A search narrows the list, and with it Tick All and Tick None."""

    ticks_changed = Signal()

    def __init__(self, review: AuditReview, browse: Callable[[str], object]) -> None:
        super().__init__()
        self._review, self._list, self._browse = review, review.lists[0], browse
        self._shown: Sequence[int] = ()
        self._advice = look.label()
        self._search = QLineEdit(placeholderText=tr("Find in these URLs"), clearButtonEnabled=True)
        self._search.setAccessibleName(tr("Find in these URLs"))
        self._search.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self._search.installEventFilter(self)
        self._all = look.button(tr("Tick &All"), lambda: self._tick_the_shown(True))
        self._none = look.button(tr("Tick &None"), lambda: self._tick_the_shown(False))
        self._open = look.button(tr("&Open in Browser"), self._open_the_page)
        self._lines = TickLines(tr("Pages"))
        tools = boxes.row(self._search, self._all, self._none, self._open)
        boxes.stack(self._advice, tools, self._lines, on=self, gap=theme.GAP).setStretch(2, 1)
        self.setFocusProxy(self._lines)
        self._search.textChanged.connect(self._show_the_lines)
        self._lines.toggled.connect(
            lambda lines, is_ticked: self._tick([self._shown[line] for line in lines], is_ticked)
        )
        self._lines.selectionModel().currentChanged.connect(lambda current: self._open.setEnabled(current.isValid()))

    def show_list(self, pages: PageList) -> None:
        self._list = pages
        self._advice.setText(f"{pages.wording.advice} {_meaning_of_a_tick(pages)}")
        for button in (self._all, self._none):
            button.setEnabled(pages.group is not None)
        self._search.clear()
        self._show_the_lines()

    def eventFilter(self, _search: QObject, event: QEvent) -> bool:
        """Enter in the search field must not apply all that is ticked."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and is_enter(event):
            self._lines.setFocus()
            return True
        return False

    def _show_the_lines(self) -> None:
        def line(number: int) -> list[str]:
            item = pages.items[shown[number]]
            return [self._review.briefly(item.url), *pages.cells_of(item)]

        pages, sought = self._list, self._search.text().strip().lower()
        shown = self._shown = range(len(pages.items)) if not sought else _matching_places(pages, sought)
        is_ticked = (lambda number: shown[number] in pages.ticked) if pages.group else None
        self._lines.show_ticks(len(shown), line, [tr("URL"), *pages.headings], is_ticked)
        self._open.setEnabled(False)

    def _tick_the_shown(self, is_ticked: bool) -> None:
        self._tick(self._shown, is_ticked)
        self._lines.viewport().update()

    def _tick(self, places: Iterable[int], is_ticked: bool) -> None:
        if is_ticked:
            self._list.ticked.update(places)
        else:
            self._list.ticked.difference_update(places)
        self.ticks_changed.emit()

    def _open_the_page(self) -> None:
        self._browse(self._list.items[self._shown[self._lines.currentIndex().row()]].page.url)


def _matching_places(pages: PageList, sought: str) -> list[int]:
    return [place for place, item in enumerate(pages.items) if sought in urls.readable(item.url).lower()]


def _meaning_of_a_tick(pages: PageList) -> str:
    """Returns a sentence on what ticking does, or '' if the columns show that already."""
    if pages.group is None:
        return tr("Nothing here changes the sitemap.")
    deletes = all(effect_of(pages.group, item) == "delete" for item in pages.items)
    return tr("Ticked rows are deleted.") if deletes else ""
