"""A Document with all that is kept current beside it. Filters and operations work on one."""

from typing import NamedTuple

from editor.base.progress import Progress, stage
from editor.checks.checker import Checker
from editor.model import urls
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.page_facts import Figures
from editor.working.baseline import Baseline
from editor.working.url_columns import UrlColumns


class Prepared(NamedTuple):
    """What a WorkingCopy will hold once a Change is applied."""

    checker: Checker
    baseline: Baseline


class WorkingCopy:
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

    def trial(self) -> "WorkingCopy":
        """A copy, to try changes on."""
        trial = WorkingCopy(self.checker.trial())
        trial.baseline, trial.figures = self.baseline.copy(), self.figures
        return trial

    def prepare(self, change: Change, progress: Progress) -> Prepared:
        """Does the work of applying a large Change, but changes nothing: it may be cancelled, on any thread."""
        baseline = self.baseline.copy()
        baseline.follow(change, stage(progress, 0, 0.1))
        return Prepared(self.checker.after(change, stage(progress, 0.1, 1)), baseline)

    def apply(self, change: Change, prepared: Prepared | None = None) -> None:
        if prepared:
            self.checker, self.baseline = prepared
        else:
            self.checker.apply(change)
            self.baseline.follow(change)
        self.urls = self.urls.after(self.document.entries, change.rows_replaced_in("loc"))
