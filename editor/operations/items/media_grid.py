"""Images, videos or news, with a row for each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.rules.extensions.addresses import faulty_addresses
from editor.checks.rules.rule import Context, Rule
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.edits import replace_extended
from editor.model.extensions.elements import parse
from editor.model.extensions.item_kinds import NEWS, Detail, ItemKind
from editor.operations.items.grid import Cells, Grid, Item, Problems
from editor.query.filters import Filter
from editor.query.item_filter import matching_items
from editor.working.working_copy import WorkingCopy

# The cells to mark for the rules that object to a whole item, unless it is for what the item lacks.
_CAUSES = {
    "video-expired": ("expiration_date",),
    "video-is-page": ("content_loc", "player_loc"),
    "news-stale": ("publication_date",),
    "extension-limit": (),
}


class MediaGrid(Grid):
    """The grid of one ItemKind."""

    def __init__(self, kind: ItemKind) -> None:
        self.kind, self.name, self.details, self.main_count = kind, kind.name, kind.details, kind.main_count

    def matching(self, working: WorkingCopy, row_filter: Filter, progress: Progress) -> Iterable[Item]:
        return matching_items(working, row_filter, self.kind, progress)

    def items_of(self, entry: Entry) -> Sequence[str]:
        return items.items_of(entry, self.kind)

    def value(self, item: str, detail: Detail) -> str:
        return items.detail_of(item, detail)

    def editing(self, document: Document, cells: Cells, progress: Progress = no_progress) -> Change:
        by_row: dict[int, dict[int, Mapping[Detail, str]]] = defaultdict(dict)
        for (row, number), values in cells.items():
            by_row[row][number] = values
        edited = {}
        for rows in batches(list(by_row), progress):
            for row in rows:
                old = self.items_of(entry := document.entries[row])
                new = {number: items.with_details(old[number], self.kind, one) for number, one in by_row[row].items()}
                edited[row] = items.with_items(entry, self.kind, new)
        return replace_extended(document, edited)

    def removing(self, document: Document, gone: Collection[Item]) -> Change:
        by_row: dict[int, dict[int, str]] = defaultdict(dict)
        for row, number in gone:
            by_row[row][number] = ""
        entries = {row: items.with_items(document.entries[row], self.kind, numbers) for row, numbers in by_row.items()}
        return replace_extended(document, entries)

    def adding(self, document: Document, rows: Sequence[int], values: Mapping[Detail, str]) -> Change:
        """Gives each of these pages one more item."""
        entries = {}
        for row, entry in zip(rows, document.at(rows), strict=True):
            item = items.new_item(entry, document.frame_of(entry), self.kind, values)
            entries[row] = items.with_items(entry, self.kind, {items.count_in(entry, self.kind): item})
        return replace_extended(document, entries)

    def problems(self, checker: Checker, entry: Entry, number: int) -> Problems:
        problems: Problems = {}
        for rule in dict.fromkeys(fault.rule for fault in checker.faults_of(entry) if fault.subject == "extensions"):
            if names := list(self._causes(rule, entry, number, checker.context)):
                for detail in {None, *map(self.kind.detail, names)}:
                    problems.setdefault(detail, []).append(rule)
        return problems

    def _causes(self, rule: Rule, entry: Entry, number: int, context: Context) -> Iterator[str]:
        """The names of the item's elements that the rule objects to."""
        own, item = items.elements_of(entry, self.kind)[number], self.items_of(entry)[number]
        addresses = faulty_addresses(entry, rule, context)
        yield from (detail.name for detail in self.details if self.value(item, detail) in addresses)
        for element in rule.pick(parse(entry, context.frame_of(entry))) if rule.pick else ():
            if element.run == own.run and own.start <= element.start < own.end:
                yield element.name
                if element.start == own.start:
                    yield from _CAUSES.get(rule.name, self._lacking_in(item))

    def _lacking_in(self, item: str) -> list[str]:
        filled = {detail.name for detail in self.details if self.value(item, detail)}
        return [group[0] for group in self.kind.required if filled.isdisjoint(group)]


def publication_in(document: Document) -> dict[Detail, str]:
    """The name and language of the last news item's publication, which a new one starts with."""
    last = next((item for entry in reversed(document.entries) for item in items.items_of(entry, NEWS)), "")
    return {detail: items.detail_of(last, detail) for detail in NEWS.details if detail.parent}
