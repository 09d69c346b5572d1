"""The findings of one kind, each with a check box."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from editor.base.translation import tr
from editor.base.words import printable
from editor.model.values import urls
from editor.operations.site.audit_review import ACCEPTED, DECLINED, AuditReview, PageList
from editor.site.audit_texts import evidence_for
from editor.site.finding_kinds import FIXED
from editor.site.findings import Finding
from editor.site.profile import SiteProfile
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.tick_lines import TickLines

_LINES_OF_DETAILS = 4
_MOST_SOURCES = 1000

Remember = Callable[[Callable[[SiteProfile], object]], object]  # makes a change to the site's stored profile


class PageListPane(QWidget):
    """Shows a PageList with check boxes. A search narrows the list, and with it Tick All and Tick None."""

    ticks_changed = Signal()

    def __init__(self, review: AuditReview, browse: Callable[[str], object], remember: Remember) -> None:
        super().__init__()
        self._review, self._list, self._browse = review, review.lists[0], browse
        self._remember = remember
        self._shown: Sequence[int] = ()
        self._is_an_audit = review.audit.crawl.follows_links  # or else it only offers dates
        self._advice = look.label()
        self._search = QLineEdit(placeholderText=tr("Find in these URLs"), clearButtonEnabled=True)
        self._search.setAccessibleName(tr("Find in these URLs"))
        self._search.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self._search.installEventFilter(self)
        self._all = look.button(tr("Tick &All"), lambda: self._tick_the_shown(True))
        self._none = look.button(tr("Tick &None"), lambda: self._tick_the_shown(False))
        self._accept = look.button(tr("A&ccept"), self._accept_the_selected)
        self._accept.setToolTip(
            look.tooltip(tr("An accepted finding stays out of later audits and reports. This counts at once."))
        )
        self._details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._details.setAccessibleName(tr("Details"))
        self._details.setPlaceholderText(tr("Select one line to see all that is known of it."))
        self._details.setMinimumHeight(_LINES_OF_DETAILS * self.fontMetrics().lineSpacing())
        self._open = look.button(tr("&Open in Browser"), self._open_the_page)
        self._lines = TickLines(tr("Pages"))
        tools = boxes.row(self._search, self._all, self._none, self._accept, self._open)
        stack = boxes.stack(self._advice, tools, self._lines, self._details, on=self, gap=theme.GAP)
        stack.setStretch(2, 3)
        stack.setStretch(3, 2)
        self._accept.setVisible(self._is_an_audit)
        self.setFocusProxy(self._lines)
        self._search.textChanged.connect(self._show_the_lines)
        self._lines.toggled.connect(
            lambda lines, is_ticked: self._tick([self._shown[line] for line in lines], is_ticked)
        )
        self._lines.selectionModel().selectionChanged.connect(self._show_the_selection)

    def show_list(self, pages: PageList) -> None:
        self._list = pages
        self._advice.setText(self._review.advice_for(pages))
        for button in (self._all, self._none):
            button.setEnabled(pages.can_be_ticked)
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
            finding = pages.findings[shown[number]]
            status = [self._review.status_of(pages, shown[number])] if self._is_an_audit else []
            return [self._review.briefly(finding.url), *pages.cells_of(finding), *status]

        pages, sought = self._list, self._search.text().strip().lower()
        shown = self._shown = range(len(pages.findings)) if not sought else _matching_places(pages, sought)
        is_ticked = (lambda number: shown[number] in pages.ticked) if pages.can_be_ticked else None
        headings = [tr("URL"), *pages.headings, *([tr("Status")] if self._is_an_audit else [])]
        self._lines.show_ticks(len(shown), line, headings, is_ticked)
        self._lines.select_the_first()
        self._show_the_selection()

    def _selected(self) -> list[int]:
        return [self._shown[line] for line in self._lines.selected_lines()]

    def _show_the_selection(self) -> None:
        pages, selected = self._list, self._selected()
        are_accepted = pages.accepted.issuperset(selected) if selected else pages.wording in (ACCEPTED, DECLINED)
        self._accept.setText(tr("&Reopen") if are_accepted else tr("A&ccept"))
        self._accept.setEnabled(bool(selected) and pages.can_be_accepted)
        self._open.setEnabled(bool(selected))
        self._details.setPlainText(_details_of(pages.findings[selected[0]], pages) if len(selected) == 1 else "")

    def _accept_the_selected(self) -> None:
        """It counts at once, so that a finding can be accepted without applying what is ticked."""
        pages, selected = self._list, self._selected()
        self._remember(partial(pages.reopen if pages.accepted.issuperset(selected) else pages.accept, selected))
        self._show_the_choices()

    def _show_the_choices(self) -> None:
        self._lines.viewport().update()
        self._show_the_selection()
        self.ticks_changed.emit()

    def _tick_the_shown(self, is_ticked: bool) -> None:
        self._tick(self._shown, is_ticked)

    def _tick(self, places: Iterable[int], is_ticked: bool) -> None:
        self._list.tick(places, is_ticked=is_ticked)
        self._show_the_choices()

    def _open_the_page(self) -> None:
        self._browse(self._list.findings[self._selected()[0]].page.url)


def _matching_places(pages: PageList, sought: str) -> list[int]:
    return [place for place, finding in enumerate(pages.findings) if sought in urls.readable(finding.url).lower()]


def _details_of(finding: Finding, pages: PageList) -> str:
    """What a line has no room for, such as a whole redirect chain or every page that has a broken link."""
    lines = [urls.readable(finding.url)]
    if pages.wording is not FIXED:
        lines += [finding.page.title or "", evidence_for(finding)]
    if sources := finding.page.linked_from:
        lines += [tr("Linked from:"), *map(urls.readable, sources[:_MOST_SOURCES])]
    if len(sources) > _MOST_SOURCES:
        lines.append(tr("The CSV and Excel reports have all {count}.", count=len(sources)))
    return "\n".join(printable(line) for line in lines if line)
