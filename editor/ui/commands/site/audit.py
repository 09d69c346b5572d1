"""Reviewing what a crawl has found, and applying it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_source import FileSource
from editor.model.change import Change
from editor.model.pages.findings import Findings
from editor.model.severity import Severity
from editor.operations.exchange.export import is_too_large
from editor.operations.site.audit import Audit, Group, Item
from editor.operations.site.audit_edits import Chosen, plan_audit
from editor.operations.site.audit_review import AuditReview
from editor.operations.site.audit_texts import review_in_words
from editor.operations.site.found_entries import as_an_index
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.site.audit import AuditDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.columns import CLICK_DEPTH, INLINKS
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web.crawl import history
from editor.working.working_copy import WorkingCopy

CRAWL_NOTICE = "crawl"  # the notice's key: there is one crawl notice at a time
_MOST_LINES = 3


class AuditCommands:
    """Lets the user tick a crawl's findings, and applies them as one step. `offers` are extra notice buttons."""

    def __init__(self, web: WebAccess, export_report: Callable[[], object]) -> None:
        self._web, self._context, self._state = web, web.context, web.context.state
        self._export_report = export_report

    def announce(self, audit: Audit, to_review: Counter[Group], offers: Sequence[Offer]) -> None:
        findings = audit.findings
        review: list[Offer] = [(tr("Review…"), partial(self.review, findings, offers))] if to_review else []
        result = audit.site_failures[0].in_words if audit.site_failures else review_in_words(findings, to_review)
        remarks = findings.remarks[:1] if review else findings.remarks  # the review has them all
        self._post(findings, [result, *remarks], [*review, *offers], has_failed=bool(audit.site_failures))

    def review_the_last(self) -> None:
        if findings := self._context.working.findings:
            self.review(findings, ())

    def review(self, findings: Findings, offers: Sequence[Offer]) -> None:
        def work(progress: Progress) -> AuditReview:
            working = self._context.working
            audit = Audit.of(working.document, findings, progress)
            return AuditReview(working, audit, history.declined_pages(findings.site))

        def show(review: AuditReview) -> None:
            if not review.lists:
                self.announce(review.audit, Counter(), offers)
            elif messages.run(AuditDialog(self._context.window, title, review, self._web.browse)):
                self._apply(title, findings, review.chosen, offers)
                self._remember_the_declined(review)

        title = tr("Found Pages") if findings.follows_links else tr("Dates from Pages")
        self._state.run(tr("Comparing with the site"), work, show)

    def add_all(self, findings: Findings, offers: Sequence[Offer]) -> None:
        self._apply(tr("Add the site's pages"), findings, {"missing": [*map(Item, findings.belonging())]}, offers)

    def _apply(self, title: str, findings: Findings, chosen: Chosen, offers: Sequence[Offer]) -> None:
        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            return PlannedEdit(*plan_audit(working, chosen, progress))

        def conclude() -> None:
            """Replaces the crawl notice. A new sitemap had no review, so its remarks are shown here."""
            self._context.notices.withdraw(CRAWL_NOTICE)
            if offers or (was_empty and findings.remarks):
                self._post(findings, findings.remarks, offers)

        def then(_: Change) -> None:
            working = self._context.working
            if working.sources == [FileSource()] and is_too_large(working.document):
                self._make_an_index(findings, conclude)
            else:
                conclude()

        was_empty = not self._context.working.document.entries
        self._context.views.focus()
        self._state.commit(title, plan, then)

    def _make_an_index(self, findings: Findings, then: Callable[[], object]) -> None:
        """Splits the document into an index. Only a never-saved sitemap is split without asking."""

        def show(working: WorkingCopy) -> None:
            self._state.open(working)
            self._state.stack.resetClean()
            self._state.set_findings(findings)
            self._context.columns.offer(CLICK_DEPTH, INLINKS)
            then()
            count = len(working.sources) - 1
            self._context.tell(
                trn(
                    "The pages are too many for one file, so this is an index of {count} sitemap.",
                    "The pages are too many for one file, so this is an index of {count} sitemaps.",
                    count,
                )
            )

        self._state.run(tr("Splitting"), partial(as_an_index, self._context.working, findings.site), show)

    def _remember_the_declined(self, review: AuditReview) -> None:
        try:
            history.set_declined_pages(review.audit.findings.site, review.declined())
        except SitemapError as refusal:
            text = tr("The pages that you declined will be offered again. {cause}", cause=refusal)
            self._context.notices.post("declined", text, severity=Severity.WARNING)

    def _post(self, findings: Findings, lines: list[str], offers: Sequence[Offer], *, has_failed: bool = False) -> None:
        report: list[Offer] = [(tr("Export Report…"), self._export_report)] if findings.follows_links else []
        text = "\n".join(shortened(line, 240) for line in lines[:_MOST_LINES])
        severity = Severity.WARNING if findings.unfinished or has_failed else Severity.NOTE
        self._context.notices.post(CRAWL_NOTICE, text, [*offers, *report], severity)
