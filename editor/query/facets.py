"""How a site's URLs divide by folder, priority, frequency and year, among all rows and among some."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

from editor.base.progress import Progress, batches, no_progress
from editor.model.entry import Entry, column
from editor.model.protocol import FREQUENCIES, Field
from editor.model.values import dates, priorities
from editor.working.working_copy import WorkingCopy

_LAST_CHARACTER = "\U0010ffff"
_MOST_FOLDERS, _MOST_BARS = 200, 40
UNSET, INVALID = "none", "invalid"  # as the filter language has them


class Folder(NamedTuple):
    """One folder of a site's URLs."""

    path: str  # with both slashes
    start: int  # its span among the sorted paths
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start


class Folders:
    """The tree of a site's folders. With the paths sorted, a folder is a span, and counting within it is one call."""

    def __init__(self, paths: list[str], progress: Progress) -> None:
        self._path_of = paths.__getitem__
        # The rows by path. A list would take long to walk through, and even to free.
        self._order = array("I", sorted(range(len(paths)), key=self._path_of))
        self.root = Folder("/", 0, len(paths))
        self._children: dict[Folder, list[Folder]] = {}
        for folder in self.children(self.root):
            progress(1)
            self.children(folder)

    def children(self, parent: Folder) -> list[Folder]:
        """The largest subfolders that hold more than one URL, sorted by name."""
        if parent not in self._children:
            found = []
            place = parent.start
            while (place := self._past_loose_pages(place, parent)) < parent.end:
                path = self._path_of(self._order[place])
                folder = path[: path.find("/", len(parent.path)) + 1]
                end = bisect_left(self._order, folder + _LAST_CHARACTER, place, parent.end, key=self._path_of)
                if end - place > 1:
                    found.append(Folder(folder, place, end))
                place = max(end, place + 1)
            largest = sorted(found, key=lambda child: -child.size)[:_MOST_FOLDERS]
            self._children[parent] = sorted(largest)
        return self._children[parent]

    def _past_loose_pages(self, place: int, parent: Folder) -> int:
        """The next place whose path lies in a subfolder. Most folders are long runs of pages."""
        while place < parent.end and self._path_of(self._order[place]).find("/", len(parent.path)) < 0:
            place += 1
        return place

    def counter(self, marks: bytearray) -> Callable[[Folder], int]:
        if 0 not in marks:
            return lambda folder: folder.size
        in_order = bytes([marks[row] for row in self._order])
        return lambda folder: in_order.count(1, folder.start, folder.end)


def marks_for(rows: Sequence[int], total: int) -> bytearray:
    """A byte for every row: 1 for those given."""
    if len(rows) == total:
        return bytearray(b"\1") * total
    marks = bytearray(total)
    for row in rows:
        marks[row] = 1
    return marks


def _priority(text: str) -> str:
    value = priorities.valid(text)
    return INVALID if value is None else priorities.spelt(value, places=20)


_BARS: dict[Field, Callable[[str], str]] = {
    "priority": _priority,
    "changefreq": lambda text: text if text in FREQUENCIES else INVALID,
    "lastmod": lambda text: text[:4] if dates.day_of(text) else INVALID,
}
CHARTED = tuple(_BARS)


def bar_of(field: Field, text: str | None) -> str:
    return _BARS[field](text) if text else UNSET


class Chart:
    """A field's values in groups, each named by the value that filters for it. The rarest of very many are left out."""

    def __init__(self, field: Field, working: WorkingCopy, progress: Progress) -> None:
        bar_for = cache(partial(bar_of, field))
        bars: list[list[str]] = []
        totals: Counter[str] = Counter()
        for values in _values_of_pages(field, working, progress):
            bars.append(list(map(bar_for, values)))
            totals.update(bars[-1])
        commonest = dict(totals.most_common(_MOST_BARS))
        self.totals = {bar: commonest[bar] for bar in in_chart_order(field, commonest)}
        numbers = {bar: number for number, bar in enumerate(self.totals)}
        self._numbers = bytes([numbers.get(bar, _MOST_BARS) for batch in bars for bar in batch])  # each page's bar

    def counts(self, marks: bytearray) -> dict[str, int]:
        if 0 not in marks:
            return self.totals
        marked = bytes(compress(self._numbers, marks))
        return {bar: marked.count(number) for number, bar in enumerate(self.totals)}


def _values_of_pages(field: Field, working: WorkingCopy, progress: Progress) -> Iterable[Iterable[str | None]]:
    """The field's value for every page, in batches. Dates are cut to the day, since only the year is needed."""
    first = working.document.main_rows.start
    if field == "lastmod":
        return batches(working.dates.days(progress)[first:], progress)
    return (column(batch, field) for batch in batches(working.document.entries[first:], progress))


def priority_counts(entries: Sequence[Entry]) -> Counter[str]:
    texts: Counter[str | None] = Counter()
    for batch in batches(entries, no_progress):
        texts.update(column(batch, "priority"))
    counts: Counter[str] = Counter()
    for text, amount in texts.items():
        counts[_priority(text) if text else UNSET] += amount
    return counts


def in_chart_order(field: Field, bars: Iterable[str]) -> list[str]:
    def place(bar: str) -> tuple[int, Decimal | int]:
        if bar in (UNSET, INVALID):
            return 1, bar == INVALID
        return 0, FREQUENCIES.index(bar) if field == "changefreq" else -Decimal(bar)

    return sorted(bars, key=place)
