"""Rules for where a sitemap may point, given its public address."""

from collections.abc import Collection, Iterator

from editor.base.translation import tr
from editor.checks.rules.rule import REMOVE_ROW_BY_HAND, Context, Rule
from editor.model.document import SitemapFile
from editor.model.entry import Entry
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.page_key import is_within


def _outside_their_folder(entries: Collection[Entry], context: Context) -> Iterator[Entry]:
    if not any(file.address for file in context.files):
        return
    scopes = [_folders_for(file, context.files[0]) for file in context.files]
    for entry in entries:
        loc, folders = entry.loc or "", scopes[entry.file]
        is_plainly_inside = not folders or loc.startswith(folders)
        if not is_plainly_inside and urls.origin_of(loc) and not any(is_within(loc, folder) for folder in folders):
            yield entry


def _folders_for(file: SitemapFile, first: SitemapFile) -> tuple[str, ...]:
    """The folders that a file's pages may be in: its own, its index's, and the whole of a site that names it."""
    if not file.address:
        return ()
    index = first.address if first.frame.kind is Kind.INDEX else None
    return tuple(urls.folder_of(address) for address in (file.address, index, file.named_by) if address)


RULES = (
    Rule(
        "url-out-of-scope",
        Severity.WARNING,
        tr("URL is outside the sitemap's folder or host"),
        tr(
            "A sitemap counts for its own folder and below, unless it is submitted in Search Console, "
            "named in robots.txt or listed by an index above it."
        ),
        {"scope": _outside_their_folder},
        (REMOVE_ROW_BY_HAND,),
    ),
)
