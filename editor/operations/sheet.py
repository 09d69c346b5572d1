"""A Document with all that is kept current beside it. Filters and operations work on one."""

from functools import cached_property

from editor.checks.checker import Checker
from editor.model import urls
from editor.model.baseline import Baseline
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.pages import Figures


class UrlColumns:
    """The forms of every row's URL that filters need, each worked out on first use."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    @cached_property
    def texts(self) -> list[str]:
        return [loc or "" for loc in column(self._entries, "loc")]

    @cached_property
    def lowered(self) -> list[str]:
        return list(map(str.lower, map(urls.readable, self.texts)))

    @cached_property
    def paths(self) -> list[str]:
        return list(map(urls.readable, map(urls.path_of, self.texts)))

    @cached_property
    def depths(self) -> list[int]:
        return list(map(urls.depth_of, self.paths))


class Sheet:
    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.baseline = Baseline()
        self.figures: dict[str, Figures] = {}  # from Search Console, by the plain spelling of each page's URL
        self.urls = UrlColumns(self.document.entries)

    @property
    def document(self) -> Document:
        return self.checker.document

    @property
    def all_rows(self) -> range:
        return range(len(self.document.entries))

    def figures_of(self, entry: Entry) -> Figures | None:
        return self.figures.get(urls.plain(entry.loc or "")) if self.figures else None

    def apply(self, change: Change) -> None:
        self.checker.apply(change)
        self.baseline.follow(change)
        if change.touches("loc"):
            self.urls = UrlColumns(self.document.entries)
