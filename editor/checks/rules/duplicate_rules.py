"""Rules for pages that are listed more than once."""

from collections.abc import Sequence
from dataclasses import replace

from editor.checks.rules.rule import REMOVE_ROW, AcrossRows, Context, Fix, Rule
from editor.model.change import Change
from editor.model.edits import remove_rows
from editor.model.entry import Entry
from editor.model.page_key import page_key
from editor.model.severity import Severity


def _is_taken(entry: Entry, typed: str, context: Context) -> bool:
    return page_key(typed) != page_key(entry.loc) and context.duplicates.is_listed(typed)


def _without_exact_copies(rows: Sequence[int], context: Context) -> Change:
    document, faulty = context.document, context.ids_with_errors()
    copies = set()
    for group in context.duplicates.groups:
        seen = set()
        for row in sorted(map(document.rows_by_id.__getitem__, group - faulty)):
            entry = document.entries[row]
            content = (entry.values[1:], "".join("".join(entry.extensions).split()))
            if content in seen and "<!--" not in entry.xml.removesuffix(entry.layout.remark):
                copies.add(row)
            seen.add(content)
    return remove_rows(document, sorted(copies.intersection(rows)))


RULES = (
    Rule(
        "url-duplicate",
        Severity.WARNING,
        "URL is listed twice",
        "An earlier row has the same address, perhaps in another spelling. Keep one of them.",
        across_rows=AcrossRows("loc", lambda context: context.duplicates.later, if_typed=_is_taken),
        fixes=(
            Fix("delete-copies", "Delete exact copies", together=_without_exact_copies, safe=True),
            replace(REMOVE_ROW, label="Delete the later row"),
        ),
    ),
)
