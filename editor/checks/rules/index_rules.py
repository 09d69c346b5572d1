"""Rules for what an index lists. A child on another site, or listed twice, is flagged like any such URL."""

from collections.abc import Collection

from editor.checks.rules.rule import REMOVE_ROW, Context, Finder, Rule
from editor.model.document import ChildState
from editor.model.entry import Entry
from editor.model.severity import Severity
from editor.model.urls import address_on_site


def _children_that_are(*states: ChildState) -> Finder:
    def find(entries: Collection[Entry], context: Context) -> list[Entry]:
        listed = {number: file.children for number, file in enumerate(context.files) if file.children}
        if not listed:
            return []
        return [
            entry
            for entry in entries
            if entry.file in listed and listed[entry.file].get(address_on_site(entry.loc)) in states
        ]

    return find


RULES = (
    Rule(
        "index-nested",
        Severity.ERROR,
        "Index lists an index, or itself",
        "An index may list only sitemaps of pages. List that index's sitemaps here instead.",
        {"listing": _children_that_are("index")},
        (REMOVE_ROW,),
    ),
    Rule(
        "child-unreadable",
        Severity.WARNING,
        "Listed sitemap can't be read",
        "Its pages are not checked. Open the file on its own to see why.",
        {"listing": _children_that_are("unreadable")},
    ),
    Rule(
        "child-missing",
        Severity.NOTE,
        "Listed sitemap is not in the index's folder",
        "Its pages are not checked. Put a copy beside the index, and open that again.",
        {"listing": _children_that_are("missing")},
    ),
)
