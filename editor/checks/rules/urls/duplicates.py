"""Rules for pages that are listed more than once."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.lookups.duplicates import Duplicates
from editor.checks.rules.hidden_addresses import has_odd_addresses
from editor.checks.rules.rule import AcrossRows, Context, Fix, Rule
from editor.model.change import Change
from editor.model.edits import remove_rows
from editor.model.entry import Entry
from editor.model.extensions.elements import links_of, parse
from editor.model.frame import Frame
from editor.model.pages.merge import content_of, merge_rows
from editor.model.severity import Severity
from editor.model.values.page_key import page_key

_SPACE_BETWEEN_TAGS = lazy_pattern(r"(?<=>)\s++|\s++(?=<)")


def _is_taken(entry: Entry, typed: str, context: Context) -> bool:
    return page_key(typed) != page_key(entry.loc) and context.duplicates.is_listed(typed)


def _without_exact_copies(rows: Sequence[int], context: Context) -> Change:
    document, faulty = context.document, context.ids_with_errors()
    copies: set[int] = set()
    for group in context.duplicates.groups:
        seen = set()
        for row in sorted(document.rows_by_id[entry_id] for entry_id in group - faulty):
            entry = document.entries[row]
            odd = tuple(child.opening for child in entry.layout.children if child.rank is None)
            content = (entry.values[1:], odd, _SPACE_BETWEEN_TAGS.sub("", "".join(entry.extensions)))
            if content in seen and "<!--" not in entry.xml.removesuffix(entry.layout.remark):
                copies.add(row)
            seen.add(content)
    return remove_rows(document, sorted(copies.intersection(rows)))


def _merging_into(keeper_of: Callable[[Duplicates, str], int | None]) -> Callable[[Sequence[int], Context], Change]:
    """Makes a fix function that merges each row into the entry whose id `keeper_of` returns for the row's URL."""

    def change(rows: Sequence[int], context: Context) -> Change:
        document = context.document
        others: dict[int, list[int]] = {}
        for row, entry in zip(rows, document.at(rows), strict=True):
            keeper = keeper_of(context.duplicates, entry.loc or "")
            if keeper is not None and keeper != entry.id:
                others.setdefault(document.rows_by_id[keeper], []).append(row)
        return merge_rows(document, others)

    return change


def _would_not_merge(entry: Entry, context: Context) -> bool:
    """Whether merging could lose data. A page can have only one news part, and one address for each language."""
    first_id = context.duplicates.first_of(entry.loc or "")
    if first_id is None or has_odd_addresses(entry):
        return True
    if not entry.extensions:
        return False
    first = context.document.entries[context.document.rows_by_id[first_id]]
    kept, own = (_single_parts(one, context.frame_of(one)) for one in (first, entry))
    return any(kept.get(name, content) != content for name, content in own.items())


@lru_cache(maxsize=16)  # the first row is compared with each of its duplicates
def _single_parts(entry: Entry, frame: Frame) -> dict[str, Hashable]:
    news: dict[str, Hashable] = {element.name: content_of(element) for element in parse(entry, frame).of("news")}
    return news | {f"link {code.lower()}": page_key(href) for code, href in links_of(entry)}


RULES = (
    Rule(
        "url-duplicate",
        Severity.WARNING,
        tr("URL is listed twice"),
        tr("An earlier row has the same address, perhaps in another spelling. Merge them."),
        across_rows=AcrossRows("loc", lambda context: context.duplicates.later, if_typed=_is_taken),
        fixes=(
            Fix("delete-copies", tr("Delete exact copies"), together=_without_exact_copies, safe=True),
            Fix(
                "delete-row",
                tr("Merge the later row into the first"),
                together=_merging_into(Duplicates.first_of),
                needs_a_person=_would_not_merge,
            ),
        ),
    ),
    Rule(
        "url-slash-twin",
        Severity.WARNING,
        tr("URL is listed with and without a final slash"),
        tr("One usually redirects to the other. Keep the one that the site uses."),
        across_rows=AcrossRows("loc", lambda context: context.duplicates.later_twins),
        fixes=(
            Fix(
                "merge",
                tr("Merge the later row into the first"),
                together=_merging_into(Duplicates.twin_of),
                by_hand=True,
            ),
        ),
    ),
    Rule(
        "url-index-twin",
        Severity.WARNING,
        tr("URL is listed with and without index.html"),
        tr("Both usually show one page. Keep the one that the site links to."),
        across_rows=AcrossRows("loc", lambda context: context.duplicates.index_twins),
        fixes=(
            Fix(
                "merge",
                tr("Merge it into its folder's row"),
                together=_merging_into(Duplicates.folder_of),
                by_hand=True,
            ),
        ),
    ),
)
