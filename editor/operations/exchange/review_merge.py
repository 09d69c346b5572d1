"""A client's review, merged into the sitemap as it is now."""

import msgspec

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr, trn
from editor.checks.rules.extensions.language_sets import relink, renames_in
from editor.model.edits import after
from editor.model.net_change import change_between
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.operations.exchange.client_review import ClientReview, Remark
from editor.operations.merge.three_way import Choices, Merge
from editor.working.working_copy import WorkingCopy


class ReviewMerge:
    """In a conflict, `mine` is the client's side."""

    def __init__(
        self,
        working: WorkingCopy,
        review: ClientReview,
        choices: Choices | None = None,
        progress: Progress = no_progress,
    ) -> None:
        document = working.document
        _require_the_same_site(working, review)
        last_url = next((url for url in reversed(working.urls.texts) if url), "")
        edits = [msgspec.structs.replace(one, after=last_url) if one.action == "add" else one for one in review.edits]
        merge = Merge(document, edits, {}, choices, progress=progress)
        self.change = change_between(document, merge.document)
        links = renames_in(self.change)
        relinking = relink(after(document, self.change), working.checker.links.linking_to(links), links)
        following = len(relinking.touched_ids() - self.change.touched_ids())
        note = trn(
            "The language links of {count} other page follow the pages that moved or went.",
            "The language links of {count} other pages follow the pages that moved or went.",
            following,
        )
        self.change += relinking
        self.notes = [*review.notes, *([note] if following else [])]
        self.conflicts = merge.conflicts
        gone = dict.fromkeys(edits[number].url for number in sorted(merge.waiting))
        reason = tr("It is no longer in the sitemap, so the changes to it are left out.")
        self.doubts = [*review.doubts, *(Remark(url, reason) for url in gone)]
        self.title = trn("Import a review of {count} page", "Import a review of {count} pages", len(review.sent))


def _require_the_same_site(working: WorkingCopy, review: ClientReview) -> None:
    if working.document.kind is Kind.INDEX:
        raise SitemapError(tr("A review is of pages, and this is only an index of sitemaps."))
    if review.sent.keys().isdisjoint(working.urls.keys):
        host = urls.host_name(next(iter(review.sent), ""))
        raise SitemapError(tr("It is a review of other pages, on {host}. None of them is in this sitemap.", host=host))
