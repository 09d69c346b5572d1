"""The filter terms that go by the live pages: what they answered, their titles, their links and their clicks."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.model.pages.figures import Figures
from editor.model.values.page_key import page_key
from editor.query.terms import COMPARISONS, Rows, Term, Test, at_rows, require
from editor.site.verdict import STATE_TITLES, Verdict
from editor.working.working_copy import WorkingCopy

if TYPE_CHECKING:
    from editor.site.page_record import PageRecord


def status_test(term: Term) -> Test:
    wanted = term.value.lower()
    is_known = wanted in (*STATE_TITLES, "none") or re.fullmatch(r"[0-9]{3}", wanted)
    require(term, is_known, tr("status:404, or with one of {names} or none", names=", ".join(STATE_TITLES)))

    def matches(verdict: Verdict | None) -> bool:
        return wanted in (verdict.state, str(verdict.code)) if verdict else wanted == "none"

    return lambda working, rows: (
        matches(working.checker.pages.verdict_of(url)) for url in at_rows(working.urls.texts, rows)
    )


def title_test(term: Term) -> Test:
    """`title:none` is for pages that are known to have no title, so a page that was not read matches nothing."""
    require(term, term.value, tr("title:tea, title:none or title:duplicate"))
    wanted = term.value.casefold()

    def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
        if not working.checker.pages and not working.crawl:
            raise SitemapError(tr("Filtering by {term} needs a check of the live pages.", term=term.key))
        titles = map(working.title_of, at_rows(working.document.entries, rows))
        if wanted == "none":
            return (title == "" for title in titles)
        if wanted == "duplicate":
            shared = _shared_titles(working)
            return (title in shared for title in titles)
        return (title is not None and wanted in title.casefold() for title in titles)

    return test


def _shared_titles(working: WorkingCopy) -> set[str]:
    """The titles that several of the listed pages have."""
    by_page = {page_key(entry.loc): working.title_of(entry) for entry in working.document.entries}
    return {title for title, count in Counter(by_page.values()).items() if title and count > 1}


def figure_test(term: Term) -> Test:
    """A page that Search Console doesn't mention has no clicks, no impressions and no position to compare."""
    require(term, re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", term.value), f"{term.key}>10", COMPARISONS)
    compare, wanted = COMPARISONS[term.sign], float(term.value)

    def matches(figures: Figures | None) -> bool:
        if figures:
            return compare(getattr(figures, term.key), wanted)
        return term.key != "position" and compare(0, wanted)

    def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
        if not working.figures:
            raise SitemapError(
                tr("Filtering by {key} needs the search statistics: get them from the Site menu.", key=term.key)
            )
        return (matches(working.figures_of(entry)) for entry in at_rows(working.document.entries, rows))

    return test


def link_figure_test(name: str) -> Callable[[Term], Test]:
    """A page that the crawl didn't ask has neither figure, and one that no link leads to has no click depth."""

    def parse(term: Term) -> Test:
        is_none = term.value.lower() == "none"
        is_sound = is_none or re.fullmatch(r"[0-9]{1,9}", term.value)
        require(term, is_sound, tr("{key}>3 or {key}:none", key=term.key), ":=" if is_none else COMPARISONS)
        goes_by_absent_links = is_none or (name == "inlinks" and not term.sign.startswith(">"))

        def matches(page: "PageRecord | None") -> bool:
            figure = getattr(page, name, None)
            if is_none or figure is None:
                return is_none and figure is None
            return COMPARISONS[term.sign](figure, int(term.value))

        def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
            if not working.crawl:
                raise SitemapError(tr("Filtering by {term} needs a crawl: use Site ▸ Find Pages.", term=term.key))
            if goes_by_absent_links and not working.crawl.has_every_link:
                raise SitemapError(tr("Filtering by {term} needs a finished crawl.", term=quoted("".join(term))))
            return (matches(working.found_page_of(entry)) for entry in at_rows(working.document.entries, rows))

        return test

    return parse
