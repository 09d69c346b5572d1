"""The sitemap of the old URLs. Google advises submitting one during a move, so that it meets the redirects sooner."""

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.frame import Frame
from editor.moves.redirect_file import RedirectPlan


def old_sitemap_of(plan: RedirectPlan) -> Document:
    """It lists the pages that are redirected or gone for good."""
    sources = plan.redirects().targets
    if not sources:
        raise SitemapError(tr("No page has a redirect yet, so the sitemap of old URLs would be empty."))
    frame = Frame.blank()
    return Document.of(frame, new_entries(frame, [(url,) for url in sources]))
