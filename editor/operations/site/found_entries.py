"""New entries for the pages that a crawl has found."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.checks.checker import Checker
from editor.files.file_set import joined
from editor.files.file_source import FileSource
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.entry import Entry, column
from editor.model.extensions.edits import appended, declaring, image_xml, link_xml
from editor.model.extensions.elements import Link
from editor.model.frame import Frame
from editor.model.protocol import FREQUENCIES, MAX_ENTRIES, Kind
from editor.model.values import priorities, urls
from editor.model.values.page_key import decoded, page_key
from editor.operations.exchange.export import Split, split
from editor.operations.rows.adoption import adopt_at_home
from editor.site.page_record import PageRecord
from editor.working.working_copy import WorkingCopy


def document_of(pages: Sequence[PageRecord]) -> Document:
    """A sitemap of these pages, with their dates, images and languages."""
    return _document_of(pages, [(None, None)] * len(pages))


def add_pages(working: WorkingCopy, pages: Sequence[PageRecord]) -> Change:
    """Adds the pages. Each gets its folder's usual frequency and priority, in the file with most of that folder."""
    if working.document.kind is Kind.INDEX:
        raise SitemapError(tr("None of the index's sitemaps is open, so there is no file to add pages to."))
    listed = set(working.urls.keys)
    pages = [page for page in pages if page_key(page.url) not in listed]
    habits = _FolderHabits(working)
    source = _document_of(pages, [habits.hints_for(page.url) for page in pages])
    return adopt_at_home(working.document, source, source.entries, lambda entry: habits.take_a_place(entry.loc or ""))


def require_every_sitemap(document: Document) -> None:
    """Raises unless every sitemap is open, as a closed one's pages would seem missing. Call it before adding unseen."""
    if absent := document.absent_sitemaps:
        raise SitemapError(
            trn(
                "The index lists {count} sitemap that can't be read ({names}), so its pages might be added twice.",
                "The index lists {count} sitemaps that can't be read ({names}), so their pages might be added twice.",
                len(absent),
                names=shortened(", ".join(absent), 200),
            )
        )


def as_an_index(working: WorkingCopy, site: str, progress: Progress) -> WorkingCopy:
    """Splits a new sitemap that is too large for one file into an index and its sitemaps, without writing them."""
    files = split(working.document, Path("sitemap.xml"), Split.as_the_protocol_allows(site), progress)
    *children, index = files.items()
    for path, document in (index, *children):
        document.files[0].name = path.name
    checker = working.checker
    whole = joined(document for _, document in (index, *children))
    sources = [FileSource(kind="index"), *(FileSource(is_listed=True) for _ in children)]
    return WorkingCopy(Checker(whole, checker.chosen_site, checker.ignored, progress), sources)


def with_extras(entry: Entry, frame: Frame, images: Iterable[str], languages: Iterable[Link]) -> Entry:
    return appended(entry, [*(image_xml(frame, one) for one in images), *(link_xml(frame, one) for one in languages)])


def _document_of(pages: Sequence[PageRecord], hints: Sequence[tuple[str | None, str | None]]) -> Document:
    frame = Frame.blank()
    values = [(page.url, page.date.value if page.date else None, *its) for page, its in zip(pages, hints, strict=True)]
    entries = [
        with_extras(entry, frame, page.images, page.languages)
        for entry, page in zip(new_entries(frame, values), pages, strict=True)
    ]
    return Document.of(declaring(frame, entries), entries)


class _Habits(NamedTuple):
    changefreq: str | None
    priority: str | None
    files: list[int]  # the most used first

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Self:
        """The commonest values among these entries. An absent value counts, but an invalid one doesn't."""
        return cls(
            _commonest(column(entries, "changefreq"), lambda text: text in FREQUENCIES),
            _commonest(column(entries, "priority"), lambda text: priorities.valid(text) is not None),
            [file for file, _ in Counter(column(entries, "file")).most_common()],
        )


class _FolderHabits:
    """What the listed pages of each folder have in common. The home page is like no other, and doesn't count."""

    def __init__(self, working: WorkingCopy) -> None:
        document = working.document
        self._within: dict[str, list[Entry]] = defaultdict(list)
        self._below: dict[str, list[Entry]] = defaultdict(list)
        for entry in document.at(document.main_rows):
            if folders := _folders_of(entry.loc or ""):
                self._within[folders[0]].append(entry)
                for folder in folders:
                    self._below[folder].append(entry)
        of_pages = list(document.files_of(Kind.URLSET))
        writable = [number for number in of_pages if working.sources[number].can_be_rewritten] or of_pages
        self._room = {number: MAX_ENTRIES - document.files[number].entry_count for number in writable}
        self._habits_within = cache(lambda folder: _Habits.of(self._within[folder]))
        self._habits_below = cache(lambda folder: _Habits.of(self._below.get(folder, [])))

    def hints_for(self, url: str) -> tuple[str | None, str | None]:
        return self._habits_for(url)[:2]

    def take_a_place(self, url: str) -> int:
        """Reserves a row in the folder's usual file, or else in any with room, and returns that file's number.

        If no file has room, the usual file takes the row, and a rule flags it as too long.
        """
        files = [file for file in (*self._habits_for(url).files, *self._room) if file in self._room]
        file = next((file for file in files if self._room[file] > 0), files[0])
        self._room[file] -= 1
        return file

    def _habits_for(self, url: str) -> _Habits:
        """The habits of the pages in the URL's folder, or else of all pages below the nearest folder that has any."""
        folders = _folders_of(url)
        if folders and folders[0] in self._within:
            return self._habits_within(folders[0])
        return self._habits_below(next((folder for folder in folders if folder in self._below), ""))


def _folders_of(url: str) -> tuple[str, ...]:
    """The folders above a URL, the nearest first: `/blog/2025/`, `/blog/` and `/` for `/blog/2025/post/`."""
    parts = [part for part in decoded(urls.without_index_file(urls.path_of(url))).split("/") if part]
    return tuple("/".join(["", *parts[:length], ""]) for length in reversed(range(len(parts))))


def _commonest(values: Iterable[str | None], is_valid: Callable[[str], bool]) -> str | None:
    return next((value for value, _ in Counter(values).most_common() if value is None or is_valid(value)), None)
