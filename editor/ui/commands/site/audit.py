"""Reviewing what a crawl has found, and applying it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_source import FileSource
from editor.model.change import Change
from editor.model.severity import Severity
from editor.operations.exchange.export import is_too_large
from editor.operations.site.audit_edits import plan_audit
from editor.operations.site.audit_review import AuditReview
from editor.operations.site.audited_sitemap import as_audited
from editor.operations.site.found_entries import as_an_index
from editor.site.audit import Audit
from editor.site.audit_texts import changes_in_words, review_in_words
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.findings import Finding
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.site.audit import AuditDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.columns import CLICK_DEPTH, INLINKS, TITLE
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.working.working_copy import WorkingCopy

CRAWL_NOTICE = "crawl"  # the notice's key: there is one crawl notice at a time
_MOST_LINES = 3


class AuditCommands:
    """Lets the user tick a crawl's findings, and applies them as one step. `offers` are extra notice buttons."""

    def __init__(self, web: WebAccess, export_report: Callable[[], object]) -> None:
        self._web, self._context, self._state = web, web.context, web.context.state
        self._export_report = export_report

    def announce(self, audit: Audit, to_review: Counter[Kind], offers: Sequence[Offer]) -> None:
        crawl = audit.crawl
        has_lists = to_review or (crawl.follows_links and (audit.fixed or audit.accepted))
        review: list[Offer] = [(tr("Review…"), partial(self.review, crawl, offers))] if has_lists else []
        result = audit.site_failures[0].in_words if audit.site_failures else review_in_words(crawl, to_review)
        remarks = crawl.remarks[:1] if review else crawl.remarks  # the review has them all
        lines = [line for line in (result, changes_in_words(audit), *audit.notes, *remarks) if line]
        self._post(crawl, lines, [*review, *offers], has_failed=bool(audit.site_failures))

    def review_the_last(self) -> None:
        if crawl := self._context.working.crawl:
            self.review(crawl, ())

    def review(self, crawl: Crawl, offers: Sequence[Offer]) -> None:
        def work(progress: Progress) -> AuditReview:
            working = self._context.working
            audit = Audit.of(as_audited(working), crawl, progress=progress)
            return AuditReview(working, audit)

        def show(review: AuditReview) -> None:
            if not review.lists:
                self.announce(review.audit, Counter(), offers)
            elif messages.run(AuditDialog(self._context.window, title, review, self._web.browse, remember)):
                remember(review.note_in)
                if chosen := review.chosen:
                    self._apply(title, crawl, chosen, offers)
                else:
                    self._context.tell(review.declined_in_words())

        remember = partial(self._web.remember, crawl.site)
        title = tr("Found Pages") if crawl.follows_links else tr("Dates from Pages")
        self._state.run(tr("Comparing with the site"), work, show)

    def add_all(self, crawl: Crawl, offers: Sequence[Offer]) -> None:
        pages = self._web.profile_of(crawl.site).wanted_of(crawl.listable)
        self._apply(tr("Add the site's pages"), crawl, [Finding("missing", page) for page in pages], offers)

    def _apply(self, title: str, crawl: Crawl, chosen: Sequence[Finding], offers: Sequence[Offer]) -> None:
        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            return PlannedEdit(*plan_audit(working, chosen, progress))

        def conclude() -> None:
            """Replaces the crawl notice. A new sitemap had no review, so its remarks are shown here."""
            self._context.notices.withdraw(CRAWL_NOTICE)
            if offers or (was_empty and crawl.remarks):
                self._post(crawl, crawl.remarks, offers)

        def then(_: Change) -> None:
            working = self._context.working
            if working.sources == [FileSource()] and is_too_large(working.document):
                self._make_an_index(crawl, conclude)
            else:
                conclude()

        was_empty = not self._context.working.document.entries
        self._context.views.focus()
        self._state.commit(title, plan, then)

    def _make_an_index(self, crawl: Crawl, then: Callable[[], object]) -> None:
        """Splits the document into an index. Only a never-saved sitemap is split without asking."""

        def show(working: WorkingCopy) -> None:
            self._state.open(working)
            self._state.stack.resetClean()
            self._state.set_crawl(crawl)
            self._context.columns.offer(CLICK_DEPTH, INLINKS, TITLE)
            then()
            count = len(working.present_sources) - 1
            self._context.tell(
                trn(
                    "The pages are too many for one file, so this is an index of {count} sitemap.",
                    "The pages are too many for one file, so this is an index of {count} sitemaps.",
                    count,
                )
            )

        self._state.run(tr("Splitting"), partial(as_an_index, self._context.working, crawl.site), show)

    def _post(self, crawl: Crawl, lines: list[str], offers: Sequence[Offer], *, has_failed: bool = False) -> None:
        report: list[Offer] = [(tr("Export Report…"), self._export_report)] if crawl.follows_links else []
        text = "\n".join(shortened(line, 240) for line in lines[:_MOST_LINES])
        severity = Severity.WARNING if crawl.unfinished or has_failed else Severity.NOTE
        self._context.notices.post(CRAWL_NOTICE, text, [*offers, *report], severity, is_asked_for=True)
