"""Gives single pages new URLs."""

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.checks.rules.extensions.language_sets import relink
from editor.model.edits import after, remove_rows, set_values
from editor.model.markup import as_value
from editor.model.values.page_key import page_key
from editor.operations.operation import Operation, Outcome, Run


class RenamePages(Operation, tag="rename-pages"):
    """Changes URLs all at once, with the language links to them. A page whose new URL is listed already is deleted."""

    urls_now: dict[str, str]

    def __post_init__(self) -> None:
        for old, new in self.urls_now.items():
            if not as_value(new):
                raise SitemapError(tr("{old} has no new address.", old=quoted(old)))

    @property
    def title(self) -> str:
        return trn("Rename {count} page", "Rename {count} pages", len(self.urls_now))

    def plan(self, run: Run) -> Outcome:
        document, keys = run.document, run.working.urls.keys
        wanted = {page_key(old): as_value(new) for old, new in self.urls_now.items()}
        renamed = {row: wanted[keys[row]] for row in run.rows if keys[row] in wanted}
        listed = {keys[row]: row for row in reversed(document.main_rows) if row not in renamed}
        heirs = {row: listed.setdefault(page_key(url), row) for row, url in renamed.items()}
        staying = [row for row, heir in heirs.items() if heir == row]
        merged = [row for row, heir in heirs.items() if heir != row]

        change = set_values(document, staying, "loc", [renamed[row] for row in staying], run.progress)
        links = {keys[row]: url for row, url in renamed.items()}
        change += relink(after(document, change), run.working.checker.links.linking_to(links), links)
        change += remove_rows(after(document, change), merged)
        note = trn(
            "{count} page is deleted, since its new address is listed already.",
            "{count} pages are deleted, since their new addresses are listed already.",
            len(merged),
        )
        return Outcome(change, [note] if merged else [])
