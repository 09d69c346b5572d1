"""The API's one class, a thin front on WorkingCopy. Its names are a promise."""

import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from editor.api import inputs, records
from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.checks.fixes import fix_in_place
from editor.files.file_opener import open_together
from editor.files.file_set import FileSet
from editor.files.file_source import sources_at
from editor.formats.writer import format_of
from editor.model.change import Change
from editor.model.values.dates import DateOrder
from editor.model.values.urls import is_absolute
from editor.operations.exchange import comparison, unattended_save
from editor.operations.operation import Run, not_listed
from editor.operations.recipes.recipe_files import read_recipe, replay
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import AddRows
from editor.operations.rows.removal import DeleteRows
from editor.operations.scope import Scope
from editor.operations.values.fields import Set
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy

_log = logging.getLogger("editor")


class Sitemap:
    """A sitemap, or an index with all its sitemaps. Nothing is written before `save`."""

    def __init__(
        self,
        source: inputs.Source | None = None,
        *,
        site: str | None = None,
        encoding: str | None = None,
        date_order: DateOrder | None = None,
    ) -> None:
        """Opens a path, a web address or a file's bytes, and repairs it if need be. Without a source it is empty."""
        self._options = inputs.read_options(site, encoding, date_order)
        if source is None:
            self._working = WorkingCopy.blank(self._options.site)
        else:
            self._take(inputs.opened(source, self._options))

    def __iter__(self) -> Iterator[records.Page]:
        return iter(self.pages())

    def __len__(self) -> int:
        return len(self._working.document.main_rows)

    def __contains__(self, url: str) -> bool:
        return any(inputs.rows_by_url(url, self._working).values())

    def pages(self, where: str = "", *, urls: inputs.Pages | None = None) -> list[records.Page]:
        """The pages that match the filter `where`, among those with these `urls`."""
        document = self._working.document
        return [records.page_of(entry, document) for entry in document.at(self._scope(where, urls).rows)]

    def repairs(self) -> list[records.Repair]:
        return records.repairs_of(self._working)

    def problems(self) -> list[records.Problem]:
        return records.problems_of(self._working.checker)

    def set(self, where: str = "", *, urls: inputs.Pages | None = None, **values: object) -> int:
        """Sets `lastmod`, `changefreq` or `priority`; None clears one. Gives the number of pages that changed."""
        operations = [Set(field, text) for field, text in inputs.settings(values).items()]
        run, changed = Run(self._working, self._scope(where, urls)), set[int]()
        for operation in operations:
            changed |= self._apply(operation.plan(run).change).touched_ids()
        return len(changed)

    def add(self, pages: inputs.Pages) -> int:
        """Adds those that aren't listed yet, and gives their number. Each is a URL, a path, or a page's record."""
        before = len(self)
        self._apply(Step(AddRows(inputs.new_pages(pages, self._working))).plan(self._working).change)
        return len(self) - before

    def remove(self, where: str = "", *, urls: inputs.Pages | None = None) -> int:
        """Gives the number of pages that went."""
        if Filter(inputs.checked_filter(where)).is_empty and urls is None:
            raise SitemapError("Say which pages to remove, with a filter or with urls=.")
        if is_absolute(where) or where == "/":
            raise SitemapError("As a filter, that matches every URL that contains it. For one page, pass urls=.")
        scope = self._scope(where, urls)
        self._apply(DeleteRows().plan(Run(self._working, scope)).change)
        return len(scope.rows)

    def fix(self, *, unsafe: bool = False) -> dict[str, int]:
        """Applies the fixes of `sitemap-cli fix`. Gives the number of problems that went, by their rule's name."""
        working, checker = self._working, self._working.checker
        before, unfixed = checker.counts(), working.document.copy()
        change = fix_in_place(checker, working.apply, unsafe=unsafe, order=self._options.date_order)
        if emptied := unattended_save.emptied_files(unfixed, working.document):
            working.apply(change.inverse())
            raise SitemapError(f"The fixes would leave {emptied[0].name or 'the sitemap'} empty, so none was made.")
        return {rule.name: count for rule, count in (before - checker.counts()).items()}

    def apply_recipe(self, path: str | os.PathLike[str]) -> list[str]:
        """Gives a line for each step, which says what it did."""
        replayed = replay(self._working, read_recipe(inputs.existing_file(path)))
        self._apply(replayed.change)
        return replayed.report

    def compare(self, newer: "Sitemap | inputs.Source") -> list[records.Difference]:
        other = newer if isinstance(newer, Sitemap) else Sitemap(newer)
        old, new = self._working.document, other._working.document
        return [record for found in comparison.compare(old, new) for record in records.differences_of(found)]

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Writes over the file that was opened, or else to `path`, in the format that its ending names."""
        working = self._working
        target = working.source.path if path is None else Path(path).expanduser()
        if target is None:
            raise SitemapError("This sitemap did not come from a file, so save() needs a path.")
        is_its_own = bool(sources_at([target], [working.source]))
        file_format = "xml" if is_its_own and working.source.save_path else format_of(target)
        if file_format is None:
            raise SitemapError(f"The ending of “{target}” names no format. Use .xml, .xml.gz, .csv, .xlsx or .txt.")
        if not len(self):
            raise SitemapError("The sitemap has no pages, which search engines take for an error. Nothing was written.")
        for file in unattended_save.emptied_files(working.as_saved, working.document):
            _log.warning(unattended_save.about_an_emptied(file))
        for note in unattended_save.write_back(working, target, file_format):
            _log.warning(note)
        if is_its_own:  # from now on, this version is the one that another program may change
            self._take(open_together([target.absolute()], self._options))  # which reads UTF-8 as such

    def _take(self, files: FileSet) -> None:
        for notice in files.notices:
            _log.warning(notice)
        self._working = WorkingCopy.open(files, self._options.site)
        if repairs := self._working.repair_count:
            loss = " It looks cut off, so pages may be missing." if self._working.is_cut_off else ""
            _log.warning("It took %s to open the sitemap: see repairs().%s", counted(repairs, "repair"), loss)

    def _scope(self, where: str, urls: inputs.Pages | None) -> Scope:
        row_filter, working = Filter(inputs.checked_filter(where)), self._working
        among: Sequence[int] = working.document.main_rows
        if urls is not None:
            found = inputs.rows_by_url(urls, working)
            among = sorted({row for rows in found.values() for row in rows})
            if missing := [url for url, rows in found.items() if not rows]:
                _log.warning(not_listed(missing))
        return Scope.these_rows(row_filter.rows(working, among))

    def _apply(self, change: Change) -> Change:
        self._working.apply(change)
        return change
