"""Adding URLs that are typed or pasted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.formats.common.read_result import NeedsSite, ReadOptions, ReadResult
from editor.formats.file_format import Loaded
from editor.formats.loader import load_text, mapped
from editor.formats.tables.column_names import named_columns
from editor.formats.tables.table import Table, is_address
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import new_entries, set_values
from editor.model.entry import column
from editor.model.extensions.item_kinds import NEWS
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.pages.sites import completed_url, made_absolute
from editor.model.values import urls
from editor.operations.exchange.import_plan import Import, about_near_duplicates, check_kinds, plan_import
from editor.operations.items.grid_list import main_kind_of
from editor.operations.items.media_grid import MediaGrid, publication_in
from editor.operations.recipes.steps import for_import
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.exchange import import_into
from editor.ui.commands.problems.site_settings import SiteCommands
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.columns import FIRST_DETAIL, URL
from editor.ui.table.new_url_line import Ending
from editor.ui.table.pane import NewUrls

_ONE_WORD = re.compile(r"[^\s<\"',;#`|][^\s<\"',;]*")


class AdditionCommands:
    """Add URL, and adding the URLs from the new-URL line or the clipboard."""

    def __init__(self, context: CommandContext, site: SiteCommands) -> None:
        self._context, self._state, self._table, self._site = context, context.state, context.table, site

    def start_typing(self) -> None:
        self._context.views.switch_to("table")
        self._context.views.pane.start_typing()

    def add(self, new: NewUrls) -> None:
        """Adds one line or a plain list directly as URLs. Any other text is parsed by the format readers."""
        lines = [value for line in new.text.splitlines() if (value := as_value(line))]
        is_one_address = len(lines) == 1 and not re.search(r"^<|\t", lines[0])
        has_a_heading = "loc" in named_columns(lines[:1]) and not is_address(lines[0])
        if is_one_address or (all(map(_ONE_WORD.fullmatch, lines)) and not has_a_heading):
            self._add_addresses(lines, new)
        else:
            self._read(new)

    def _add_addresses(self, lines: Sequence[str], new: NewUrls) -> None:
        working = self._context.working
        known = chain(lines, column(reversed(working.document.entries[-50:]), "loc"))
        # The guessed site ignores local hosts, and these lines may hold the document's first full URL.
        origins = (urls.origin_of(completed_url(text or "", None)) for text in known)
        site = working.site or next(filter(None, origins), None)
        locs = [completed_url(line, site) for line in lines]
        if not all(locs):
            self._site.ask_for_the_site(
                lambda: self.add(new), lambda: self._context.views.pane.last_line.setText(lines[0])
            )
            return
        frame = Frame.blank()
        pages = Document.of(frame, new_entries(frame, [(loc,) for loc in locs]))
        if main_kind_of(working.document, new.file) is NEWS:
            pages.apply(MediaGrid(NEWS).adding(pages, pages.main_rows, publication_in(working.document)))
        self._insert(pages, [], new)

    def _read(self, new: NewUrls) -> None:
        context, site = self._context, self._context.working.site

        def work(progress: Progress) -> Loaded:
            loaded = load_text(new.text, progress)
            if isinstance(loaded, Table) and (loaded.is_list or is_for_an_index):
                with suppress(NeedsSite):
                    return _with_paths_completed(mapped(loaded, ReadOptions(site=site), progress), site)
            elif isinstance(loaded, ReadResult) and loaded.is_xml and not loaded.repairs and not is_for_an_index:
                check_kinds(context.working.document, loaded.document)
            return loaded

        def done(loaded: Loaded) -> None:
            if isinstance(loaded, Table) or loaded.repairs:
                import_into(context, tr("the clipboard"), loaded, new.row, new.file)
            else:
                self._insert(loaded.document, loaded.notices, new)

        is_for_an_index = context.working.document.files[new.file].frame.kind is not context.working.document.kind
        self._state.run(tr("Pasting"), work, done)

    def _insert(self, source: Document, notices: Sequence[str], new: NewUrls, *, as_they_are: bool = False) -> None:
        """Inserts the entries.

        A single URL is added even if it is a near duplicate. Among several, those are skipped and offered afterwards.
        """

        def show(change: Change) -> None:
            rows = working.document.rows_touched_by(change) or working.urls.rows_of([first]).get(first, [])
            if new.ending is not Ending.ELSEWHERE and (rows := self._table.uncover(rows)):
                if self._table.rows_model.item_cells:
                    self._table.setFocus()
                    self._table.go_to(rows[0], FIRST_DETAIL)
                    return
                self._table.reveal(change)
                if len(rows) == 1 or not change:
                    self._table.go_to(rows[0])
                if new.ending is Ending.TAB:
                    self._table.setFocus()
                    self._table.tab_into(rows[0])
                elif len(rows) > 1 and change:
                    self._table.scrollTo(self._table.rows_model.index(self._table.selected_spans()[-1][-1], URL))
            if result.added > 1 or result.skipped or notices or len(working.sources) > 1:
                self._context.tell(
                    " ".join([*self._outcome_of(result, new.file), *notices]), self._state.undo if change else None
                )
            if result.near_duplicates:
                offer = tr("Add Them Too"), lambda: self._insert(source, [], new, as_they_are=True)
                self._context.results.post("near-duplicates", about_near_duplicates(result.near_duplicates), [offer])

        working, first = self._context.working, next(column(source.entries, "loc"), None) or ""
        result = plan_import(
            working.document,
            source,
            "add",
            new.row,
            new.file,
            takes_near_duplicates=as_they_are or len(source.entries) == 1,
        )
        title = trn("Add {count} URL", "Add {count} URLs", result.added)
        self._state.commit(title, PlannedEdit(result.change, for_import(working, result.change), report=""), show)

    def _outcome_of(self, result: Import, file: int) -> Iterator[str]:
        files = self._context.working.document.files
        if result.added and len(files) > 1:
            yield trn(
                "{count} URL added to {file}.", "{count} URLs added to {file}.", result.added, file=files[file].name
            )
        elif result.added:
            yield trn("{count} URL added.", "{count} URLs added.", result.added)
        if result.skipped:
            yield trn(
                "Skipped {count} URL that the sitemap lists already.",
                "Skipped {count} URLs that the sitemap lists already.",
                result.skipped,
            )


def _with_paths_completed(reading: ReadResult, site: str | None) -> ReadResult:
    """Makes the remaining relative URLs absolute. The reader does so only for paths with a leading slash."""
    document = reading.document
    locs = (loc and (made_absolute(loc, site) or loc) for loc in column(document.entries, "loc"))
    document.apply(set_values(document, document.main_rows, "loc", locs))
    return reading
