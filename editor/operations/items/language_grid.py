"""Language links, with a row for each page and a column for each language."""

from collections.abc import Collection, Iterable, Sequence

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.rules.extensions.addresses import faulty_addresses
from editor.checks.rules.rule import Rule
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.edits import replace_extended, with_links
from editor.model.extensions.elements import Link, href_among, links_in, links_of, parse
from editor.model.extensions.item_kinds import Detail
from editor.model.values.language_codes import X_DEFAULT
from editor.model.values.page_key import page_key
from editor.operations.items.grid import Cells, Grid, Item, Problems
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy

_MOST_LANGUAGES = 300


class LanguageGrid(Grid):
    """A page's one item is all its extensions."""

    name = "hreflang"

    def __init__(self, codes: Sequence[str]) -> None:
        self.details = [Detail(code.lower(), code, "address") for code in codes[:_MOST_LANGUAGES]]
        self.main_count = len(self.details)

    @property
    def codes(self) -> list[str]:
        return [detail.title for detail in self.details]

    def matching(self, working: WorkingCopy, row_filter: Filter, progress: Progress) -> Iterable[Item]:
        return ((row, 0) for row in row_filter.rows(working, working.document.main_rows, progress))

    def items_of(self, entry: Entry) -> Sequence[str]:
        return ["".join(entry.extensions)]

    def value(self, item: str, detail: Detail) -> str:
        return href_among(links_in(item), detail.name)

    def has_the_same_shape(self, _old: Entry, new: Entry) -> bool:
        return {link.code.lower() for link in links_of(new)} <= {detail.name for detail in self.details}

    def brought_up_to_date(self, working: WorkingCopy) -> Grid:
        return self.with_codes(working.items.languages())

    def with_codes(self, codes: Sequence[str]) -> "LanguageGrid":
        known = {detail.name for detail in self.details}
        return LanguageGrid([*self.codes, *(code for code in codes if code.lower() not in known)])

    def is_missing(self, item: str, detail: Detail) -> bool:
        return "hreflang" in item and detail.name != X_DEFAULT

    def editing(self, document: Document, cells: Cells, progress: Progress = no_progress) -> Change:
        edited = {}
        for batch in batches(list(cells), progress):
            for row, number in batch:
                entry, hrefs = document.entries[row], {one.title: href for one, href in cells[row, number].items()}
                edited[row] = with_links(entry, document.frame_of(entry), hrefs)
        return replace_extended(document, edited)

    def removing(self, document: Document, gone: Collection[Item]) -> Change:
        return self.editing(document, dict.fromkeys(gone, dict.fromkeys(self.details, "")))

    def problems(self, checker: Checker, entry: Entry, _number: int) -> Problems:
        problems: Problems = {}
        for rule in dict.fromkeys(fault.rule for fault in checker.faults_of(entry)):
            codes = {link.code.lower() for link in _faulty_links(rule, entry, checker)}
            if codes or rule.name.startswith("hreflang-"):
                for detail in (None, *(detail for detail in self.details if detail.name in codes)):
                    problems.setdefault(detail, []).append(rule)
        return problems


def _faulty_links(rule: Rule, entry: Entry, checker: Checker) -> list[Link]:
    extensions = parse(entry, checker.document.frame_of(entry))
    if rule.name == "hreflang-no-return":
        return [link for _, link in extensions.alternates if _is_one_way(link, entry, checker)]
    picked, addresses = rule.pick(extensions) if rule.pick else [], faulty_addresses(entry, rule, checker.context)
    return [link for element, link in extensions.alternates if element in picked or link.href in addresses]


def _is_one_way(link: Link, entry: Entry, checker: Checker) -> bool:
    document, own = checker.document, page_key(entry.loc)
    targets = document.at(document.rows_by_id[one] for one in checker.duplicates.with_key(page_key(link.href)))
    is_returned = any(page_key(href) == own for target in targets for _, href in links_of(target))
    return bool(targets) and not is_returned
