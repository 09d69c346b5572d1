"""Rules for what an index lists. A child on another site, or listed twice, is flagged like any such URL."""

from collections.abc import Collection
from urllib.parse import unquote

from editor.base.translation import tr
from editor.checks.rules.rule import REMOVE_ROW_BY_HAND, Context, Finder, Rule
from editor.files.index_children import state_of_child
from editor.model.document import ChildState
from editor.model.entry import Entry, column
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.model.values.urls import looks_like_a_page, looks_like_a_sitemap


def _children_that_are(state: ChildState) -> Finder:
    def find(entries: Collection[Entry], context: Context) -> list[Entry]:
        indexes = {number: file for number, file in enumerate(context.files) if file.children or file.index_path}
        listed = (entry for entry in entries if entry.file in indexes) if indexes else ()
        found = [entry for entry in listed if state_of_child(indexes[entry.file], entry.loc) == state]
        return _without_the_open(found, context) if found and state == "missing" else found

    return find


def _without_the_open(entries: list[Entry], context: Context) -> list[Entry]:
    """A sitemap that was added in the editor is not in the folder until it is saved."""
    names = tuple(f"/{file.name}" for file in context.document.files_of(Kind.URLSET).values())
    return [entry for entry in entries if not unquote(entry.loc or "").endswith(names)]


def _pages_among_sitemaps(entries: Collection[Entry], context: Context) -> list[Entry]:
    indexes = {number for number, file in enumerate(context.files) if file.frame.kind is Kind.INDEX}
    listed = (entry for entry in entries if entry.file in indexes) if indexes else ()
    return [entry for entry in listed if looks_like_a_page(entry.loc or "")]


def _sitemaps_among_pages(entries: Collection[Entry], context: Context) -> list[Entry]:
    if ".xml" not in "".join(filter(None, column(entries, "loc"))):
        return []
    pages = (entry for entry in entries if context.frame_of(entry).kind is Kind.URLSET)
    return [entry for entry in pages if looks_like_a_sitemap(entry.loc or "")]


RULES = (
    Rule(
        "index-nested",
        Severity.ERROR,
        tr("Index lists an index, or itself"),
        tr("An index may list only sitemaps of pages. List that index's sitemaps here instead."),
        {"listing": _children_that_are("index")},
        (REMOVE_ROW_BY_HAND,),
    ),
    Rule(
        "index-lists-page",
        Severity.WARNING,
        tr("Index lists what looks like a page"),
        tr("An index may list only sitemaps. Put the page in one of them."),
        {"address": _pages_among_sitemaps},
        (REMOVE_ROW_BY_HAND,),
    ),
    Rule(
        "url-is-sitemap",
        Severity.WARNING,
        tr("URL looks like a sitemap, not a page"),
        tr("Search engines don't read a sitemap that is listed among pages. List it in an index."),
        {"address": _sitemaps_among_pages},
        (REMOVE_ROW_BY_HAND,),
    ),
    Rule(
        "child-unreadable",
        Severity.WARNING,
        tr("Listed sitemap can't be read"),
        tr("Its pages are not checked. Open the file on its own to see why."),
        {"listing": _children_that_are("unreadable")},
    ),
    Rule(
        "child-missing",
        Severity.NOTE,
        tr("Listed sitemap is not in the index's folder"),
        tr("Its pages are not checked. Put a copy beside the index, and open that again."),
        {"listing": _children_that_are("missing")},
    ),
)
