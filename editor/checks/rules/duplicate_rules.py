"""Rules for pages that are listed more than once."""

import re
from collections.abc import Callable, Sequence

from editor.checks.rules.leavings import has_odd_addresses
from editor.checks.rules.rule import AcrossRows, Context, Fix, Rule
from editor.model.change import Change
from editor.model.edits import remove_rows
from editor.model.entry import Entry
from editor.model.entry_merge import merge_rows, merged
from editor.model.extensions import count_of, links_of
from editor.model.page_key import page_key
from editor.model.severity import Severity

_SPACE_BETWEEN_TAGS = re.compile(r"(?<=>)\s++|\s++(?=<)")


def _is_taken(entry: Entry, typed: str, context: Context) -> bool:
    return page_key(typed) != page_key(entry.loc) and context.duplicates.is_listed(typed)


def _without_exact_copies(rows: Sequence[int], context: Context) -> Change:
    document, faulty = context.document, context.ids_with_errors()
    copies = set()
    for group in context.duplicates.groups:
        seen = set()
        for row in sorted(map(document.rows_by_id.__getitem__, group - faulty)):
            entry = document.entries[row]
            odd = tuple(child.opening for child in entry.layout.children if child.rank is None)
            content = (entry.values[1:], odd, _SPACE_BETWEEN_TAGS.sub("", "".join(entry.extensions)))
            if content in seen and "<!--" not in entry.xml.removesuffix(entry.layout.remark):
                copies.add(row)
            seen.add(content)
    return remove_rows(document, sorted(copies.intersection(rows)))


def _merging_into(ids_to_keep: Callable[[Entry, Context], set[int]]) -> Callable[[Sequence[int], Context], Change]:
    """Merges each row into the first of the entries that are given for it."""

    def change(rows: Sequence[int], context: Context) -> Change:
        document = context.document
        keepers: dict[str, int] = {}
        others: dict[int, list[int]] = {}
        for row, entry in zip(rows, document.at(rows), strict=True):
            if (key := page_key(entry.loc)) not in keepers:
                keepers[key] = min(map(document.rows_by_id.__getitem__, ids_to_keep(entry, context)), default=row)
            if keepers[key] != row:
                others.setdefault(keepers[key], []).append(row)
        return merge_rows(document, others)

    return change


def _would_not_merge(entry: Entry, context: Context) -> bool:
    """A page can have one news part, and one address for each language."""
    if has_odd_addresses(entry):
        return True
    if not count_of(entry, "news") and not count_of(entry, "hreflang"):
        return False
    document = context.document
    first = document.entries[min(map(document.rows_by_id.__getitem__, context.duplicates.listing(entry.loc or "")))]
    whole = merged(first, document.frame_of(first), [(entry, document.frame_of(entry))])
    links = {(code.lower(), page_key(href)) for code, href in links_of(whole)}
    return count_of(whole, "news") > 1 or len(dict(links)) < len(links)


RULES = (
    Rule(
        "url-duplicate",
        Severity.WARNING,
        "URL is listed twice",
        "An earlier row has the same address, perhaps in another spelling. Merge them.",
        across_rows=AcrossRows("loc", lambda context: context.duplicates.later, if_typed=_is_taken),
        fixes=(
            Fix("delete-copies", "Delete exact copies", together=_without_exact_copies, safe=True),
            Fix(
                "delete-row",
                "Merge the later row into the first",
                together=_merging_into(lambda entry, context: context.duplicates.listing(entry.loc or "")),
                needs_a_person=_would_not_merge,
            ),
        ),
    ),
    Rule(
        "url-slash-twin",
        Severity.WARNING,
        "URL is listed with and without a final slash",
        "One usually redirects to the other. Keep the one that the site uses.",
        across_rows=AcrossRows("loc", lambda context: context.duplicates.later_twins),
        fixes=(
            Fix(
                "merge",
                "Merge the later row into the first",
                together=_merging_into(lambda entry, context: context.duplicates.twins_of(entry.loc or "")),
                by_hand=True,
            ),
        ),
    ),
)
