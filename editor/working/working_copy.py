"""The sitemap that is being worked on."""

import copy
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from editor.base.progress import Progress, no_progress, stage
from editor.checks.checker import Checker
from editor.files.file_set import FileSet
from editor.files.file_source import FileSource
from editor.model.change import Change
from editor.model.document import Document, SitemapFile
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.pages.figures import Figures
from editor.model.values.page_key import page_key
from editor.working.baseline import Baseline
from editor.working.date_columns import DateColumns
from editor.working.item_columns import ItemColumns
from editor.working.save_plan import Saved, SavePlan, index_dates
from editor.working.url_columns import UrlColumns

if TYPE_CHECKING:
    from editor.site.crawl import Crawl
    from editor.site.page_record import PageRecord


class Prepared(NamedTuple):
    """What a WorkingCopy will hold once a Change is applied. Its `prepare` makes it."""

    checker: Checker
    baseline: Baseline


class WorkingCopy:
    """A sitemap being worked on: its Document, where each file came from, its problems, and its state as saved.

    The window and the command line each hold one, and filters and operations are given one.
    """

    def __init__(self, checker: Checker, sources: Sequence[FileSource] = ()) -> None:
        """Without `sources`, the document has never been in a file."""
        self.checker = checker
        self.sources = list(sources) or [FileSource() for _ in self.document.files]
        self.baseline = Baseline()
        self._start_the_columns()
        self.figures: dict[str, Figures] = {}  # from Search Console, by the key of each page
        self.crawl: Crawl | None = None  # the last one
        self.ids_from_a_list: Collection[int] = ()  # of the entries that the user's last list of URLs named
        self.as_saved = self.document.copy()
        self._dates_of_saves: set[tuple[int, str | None]] = set()  # (id, date) that a save wrote or replaced

    @classmethod
    def open(
        cls, files: FileSet, site: str | None = None, ignored: Collection[str] = (), progress: Progress = no_progress
    ) -> Self:
        """Checks files that were read, by all rules but the `ignored`. Without a `site`, the URLs tell which it is."""
        return cls(Checker(files.document, site, ignored, progress), files.sources)

    @classmethod
    def blank(cls, site: str | None = None, ignored: Collection[str] = ()) -> Self:
        return cls(Checker(Document.of(Frame.blank()), site, ignored))

    @property
    def document(self) -> Document:
        return self.checker.document

    @property
    def site(self) -> str | None:
        """The site's address, as the user gave it or as the URLs suggest."""
        return self.checker.site

    @property
    def source(self) -> FileSource:
        """Where the first file came from. For a whole site, that is its index."""
        return self.sources[0]

    @property
    def address(self) -> str | None:
        """The public address of the first file."""
        return self.document.files[0].address

    @property
    def newly_removed_files(self) -> set[int]:
        """Those that the saved index still lists."""
        return self.as_saved.present_files.keys() - self.document.present_files.keys()

    @property
    def present_sources(self) -> list[FileSource]:
        """One for each file of `document.without_removed_files()`."""
        return [self.sources[number] for number in self.document.present_files]

    @property
    def paths(self) -> list[Path]:
        return [source.path for source in self.sources if source.path]

    @property
    def named_paths(self) -> list[Path]:
        """The files to open again. An index brings the sitemaps that it lists by then."""
        return [source.path for source in self.sources if source.path and not source.is_listed]

    @property
    def repair_count(self) -> int:
        return sum(len(source.repairs) for source in self.sources)

    @property
    def is_cut_off(self) -> bool:
        """Whether one of the files ended too early, so that entries may be missing."""
        return any(repair.kind == "cut-off" for source in self.sources for repair in source.repairs)

    @property
    def all_rows(self) -> range:
        """Every row, including those of an index, which the document's `main_rows` leaves out."""
        return range(len(self.document.entries))

    def figures_of(self, entry: Entry) -> Figures | None:
        return self.figures.get(page_key(entry.loc)) if self.figures else None

    def found_page_of(self, entry: Entry) -> "PageRecord | None":
        """The entry's page as the last crawl found it."""
        return self.crawl.page_at(entry.loc) if self.crawl else None

    def title_of(self, entry: Entry) -> str | None:
        """The title of the entry's page: '' if it has none, and None if that is not known."""
        page = self.checker.pages.record_of(entry.loc) or self.found_page_of(entry)
        return page.title if page else None

    def trial(self) -> Self:
        """A copy, to try changes on."""
        trial = copy.copy(self)
        trial.checker, trial.baseline = self.checker.trial(), self.baseline.copy()
        trial._start_the_columns()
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
        self._follow(change)

    def edited_files(self) -> list[int]:
        """The files that were edited or repaired. A repair alone doesn't count for a listed feed or template."""
        repaired = (
            file
            for file, source in enumerate(self.sources)
            if (source.needs_saving or source.front_matter_to_keep != source.front_matter)
            and (file == 0 or source.can_be_rewritten)
        )
        return sorted({*repaired, *self.document.files_unlike(self.as_saved)} & self.document.present_files.keys())

    def expect_a_file(self, file: SitemapFile) -> None:
        """Makes room for a new sitemap of the index. Nothing shows of it until a Change lists it."""
        self.as_saved = self.as_saved.with_a_file_to_come(file)
        self.document.files.append(replace(file, is_removed=True))
        self.sources = [*self.sources, FileSource(compressed=file.name.lower().endswith(".gz"), is_listed=True)]

    def pending_dates(self) -> Change:
        """The new dates that saving would give the edited files in their indexes."""
        return index_dates(self.document, self.sources, self.edited_files(), self._rows_dated_by_hand())

    def plan_save(self, path: Path) -> SavePlan:
        """The plan for saving the first file at `path`, with the others beside it."""
        return SavePlan(
            self.document, self.sources, self.edited_files(), path, self._rows_dated_by_hand(), self.newly_removed_files
        )

    def mark_saved(self, saved: Saved) -> None:
        self.sources, self.baseline = saved.sources, Baseline()
        for old, new in saved.index_dates.replacements():
            self._dates_of_saves.update((entry.id, entry.lastmod) for entry in (*old, *new))
        self.document.files[0].name = self.source.name
        for file, source in zip(self.document.files, self.sources, strict=True):
            file.index_path = file.index_path and source.path
        self.as_saved = self.document.copy()

    def _start_the_columns(self) -> None:
        entries = self.document.entries
        self.urls: UrlColumns = UrlColumns(entries)
        self.dates: DateColumns = DateColumns(entries)
        self.items: ItemColumns = ItemColumns(entries)

    def _follow(self, change: Change) -> None:
        self.urls = self.urls.after(self.document.entries, change.rows_replaced_in("loc"))
        self.dates = self.dates.after(self.document.entries, change.rows_replaced_in("lastmod"))
        self.items = self.items.after(self.document.entries, change.rows_replaced_in("extensions"))

    def _rows_dated_by_hand(self) -> set[int]:
        """An index's rows whose dates were edited since the last save. Undoing a save's own date is no edit."""
        index_rows = enumerate(self.document.entries[: self.document.main_rows.start])
        return {
            row
            for row, entry in index_rows
            if self.baseline.is_changed_in(entry, "lastmod") and (entry.id, entry.lastmod) not in self._dates_of_saves
        }
