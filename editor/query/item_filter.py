"""A filter as it applies to the rows of the Images, Videos or News tab."""

from collections.abc import Iterator

from editor.base.progress import Progress, batches, stage
from editor.model.extensions.item_kinds import ItemKind
from editor.model.extensions.items import items_of, text_in
from editor.query.filter_text import terms_of
from editor.query.filters import Filter, choices_in, term_in, unquoted
from editor.query.item_terms import ItemTest, item_test
from editor.query.terms import Rows
from editor.working.working_copy import WorkingCopy


def matching_items(
    working: WorkingCopy, row_filter: Filter, kind: ItemKind, progress: Progress
) -> Iterator[tuple[int, int]]:
    """The row and number of each item that matches. A plain word may be in the item, or in its page's URL."""
    counts, words = working.items.counts(kind, stage(progress, 0, 0.2)), terms_of(row_filter.text)
    about_items = [word for word in words if term_in(word).key.startswith(f"{kind.name}.")]
    plain = [word for word in words if not term_in(word).key and word not in ("and", "AND")]
    of_pages = Filter(" ".join(word for word in words if word not in (*about_items, *plain)))
    rows = of_pages.rows(working, [row for row, count in enumerate(counts) if count], stage(progress, 0.2, 0.3))
    if not about_items and not plain:
        return ((row, number) for row in rows for number in range(counts[row]))
    tests, searches = list(map(_test_for, about_items)), [_Search(word, working, rows) for word in plain]
    return (
        (row, number)
        for batch in batches(rows, stage(progress, 0.3, 1))
        for row in batch
        for number, item in enumerate(items_of(working.document.entries[row], kind))
        if all(test(item) for test in tests) and all(search.passes(row, item) for search in searches)
    )


def _test_for(word: str) -> ItemTest:
    term, is_negated = term_in(word), word.startswith("-")
    tests = [item_test(term._replace(value=value)) for value in choices_in(term.key, term.value)]
    return lambda item: any(test(item) for test in tests) != is_negated


class _Search:
    def __init__(self, word: str, working: WorkingCopy, among: Rows) -> None:
        positive = term_in(word).value
        self._is_negated, self._text = positive != word, unquoted(positive).lower()
        self._pages = set(Filter(positive).rows(working, among))

    def passes(self, row: int, item: str) -> bool:
        return (row in self._pages or self._text in text_in(item).lower()) != self._is_negated
