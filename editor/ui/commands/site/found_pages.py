"""Applying a finished crawl's result to the document, without interrupting the user's editing."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from editor.base.progress import Progress
from editor.model.severity import Severity
from editor.operations.site.audit_review import counts_to_review
from editor.operations.site.audited_sitemap import as_audited
from editor.site.audit import Audit
from editor.site.audit_texts import nothing_found
from editor.site.crawl import Crawl
from editor.site.finding_kinds import FOR_THE_SITE, Kind
from editor.site.page_record import PageRecord
from editor.ui.commands.context import CommandContext
from editor.ui.commands.site.audit import CRAWL_NOTICE, AuditCommands
from editor.ui.state.jobs import Jobs
from editor.ui.table.columns import CLICK_DEPTH, INLINKS, STATUS, TITLE
from editor.ui.widgets.notices import Offer

_DELIVERY_MILLISECONDS = 20
_PAGES_AT_ONCE = 1000


class FoundPages(QObject):
    """Passes a crawl's result to the document and reports it. Opens the review if the user is waiting."""

    def __init__(self, context: CommandContext, audits: AuditCommands) -> None:
        super().__init__(context.window)
        self._context, self._state, self._audits = context, context.state, audits
        self._pages: deque[PageRecord] = deque()
        self._when_delivered: Callable[[], object] = lambda: None
        self._has_user_gone_on = False
        self._comparing = Jobs(self, patience=0.05)
        self._timer = QTimer(self, interval=_DELIVERY_MILLISECONDS)
        self._timer.timeout.connect(self._deliver)
        self._state.opened.connect(self.expect)
        table, views = context.table, context.views
        for signal in (self._state.changed, table.selection_changed, table.editor_opened, views.currentChanged):
            signal.connect(self._note_that_the_user_went_on)

    def expect(self) -> None:
        """Discards what is pending from the last crawl, before another begins."""
        self._timer.stop()
        self._comparing.drop()
        self._pages.clear()
        self._context.notices.withdraw(CRAWL_NOTICE)
        self._context.results.withdraw("result")
        self._has_user_gone_on = False

    def take(self, crawl: Crawl, offers: Sequence[Offer]) -> None:
        """Queues the result. Only the live site's pages become problems, since search engines see those."""
        self._pages.extend(crawl.pages if crawl.copy.is_live else ())
        self._after_delivery(partial(self._compare, crawl, offers))

    def _note_that_the_user_went_on(self) -> None:
        self._has_user_gone_on = True

    def _after_delivery(self, act: Callable[[], object]) -> None:
        self._when_delivered = act
        self._timer.start()

    def _deliver(self) -> None:
        """Passes on one small batch of pages, so that the window stays responsive.

        It does nothing while a job or a dialog's preview may be reading the problems.
        """
        if self._state.jobs.is_busy or QApplication.activeModalWidget():
            return
        if self._pages:
            count = min(len(self._pages), _PAGES_AT_ONCE)
            self._state.learn([self._pages.popleft() for _ in range(count)])
        else:
            self._timer.stop()
            self._when_delivered()

    def _compare(self, crawl: Crawl, offers: Sequence[Offer]) -> None:
        def work(progress: Progress) -> tuple[Audit, Counter[Kind]]:
            audit = Audit.of(sitemap, crawl, progress=progress)
            if sitemap.document.entries:  # for a new sitemap, every page would be a finding
                audit.remember()
            return audit, counts_to_review(audit)

        sitemap = as_audited(self._context.working)
        if crawl.follows_links:
            self._state.set_crawl(crawl)
            self._context.columns.offer(CLICK_DEPTH, INLINKS)
            self._context.columns.show_if_there_is_room(TITLE)
            if self._context.working.checker.pages:
                self._context.columns.offer(STATUS)
        self._comparing.run(
            "",
            work,
            lambda compared: self._after_delivery(partial(self._tell, *compared, offers)),
            lambda refusal: self._context.notices.post(CRAWL_NOTICE, str(refusal), severity=Severity.WARNING),
        )

    def _tell(self, audit: Audit, to_review: Counter[Kind], offers: Sequence[Offer]) -> None:
        crawl = audit.crawl
        is_empty = not self._context.working.document.entries
        if is_empty and not crawl.listable:
            self._context.notices.post(CRAWL_NOTICE, nothing_found(crawl), offers, Severity.WARNING)
            return
        self._audits.announce(audit, to_review, offers)
        if self._is_user_waiting() and is_empty:
            self._audits.add_all(crawl, offers)
        elif self._is_user_waiting() and set(to_review).difference(FOR_THE_SITE):
            self._audits.review(crawl, offers)

    def _is_user_waiting(self) -> bool:
        """Whether the user is idle. If not, a dialog that opens unasked would steal keys from a field or menu."""
        field = QApplication.focusWidget()
        is_typing = isinstance(field, QLineEdit) and field.isModified() and bool(field.text())
        return not (self._has_user_gone_on or is_typing or QApplication.activePopupWidget())
