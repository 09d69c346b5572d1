"""Import: the mapping of a table's columns, what to do with URLs that are listed already, and what will come in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import printable, quoted, shortened
from editor.checks.checker import Checker
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions, ReadResult
from editor.formats.file_format import Loaded
from editor.formats.tables.column_map import ColumnMap, guess_mapping
from editor.formats.tables.content_guess import with_guessed_columns
from editor.formats.tables.conversion import to_reading
from editor.formats.tables.crawl_columns import is_crawl
from editor.formats.tables.table import SAMPLE_ROWS, Table, cell
from editor.model.values.dates import DateOrder
from editor.model.values.urls import site_address
from editor.operations.exchange.import_plan import (
    Mode,
    about_near_duplicates,
    check_kinds,
    plan_import,
    with_hosts_completed,
)
from editor.operations.operation import Outcome
from editor.operations.recipes.steps import for_import
from editor.ui.dialogs.files.source_grid import SourceGrid
from editor.ui.dialogs.form import Form
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.working.working_copy import WorkingCopy

_MODES: dict[Mode, str] = {
    "add": tr("Add &new URLs only"),
    "update": tr("&Update existing ones too"),
    "replace": tr("&Replace all"),
}
ORDERS: dict[DateOrder | None, str] = {
    None: tr("Choose…"),
    "dmy": tr("Day first: 03/04 is 3 April"),
    "mdy": tr("Month first: 03/04 is 4 March"),
}


def column_name(table: Table, mapping: ColumnMap, place: int) -> str:
    first = next(filter(None, (cell(row, place) for row in table.rows[mapping.first_row :][:SAMPLE_ROWS])), "")
    name = shortened(cell(mapping.header, place), 24) or tr("Column {place}", place=place + 1)
    return printable(f"{name}: {shortened(first, 32)}" if first else name)


class _TableSettings:
    """The guessed mapping, for the user to correct."""

    def __init__(self, form: Form, table: Table, site: str | None) -> None:
        named = guess_mapping(table)
        self._form, self._table, self._guess = form, table, with_guessed_columns(table, named)
        self._grid = SourceGrid(table, self._guess)
        self._grid.changed.connect(form.changed)
        guessed = [
            cell(named.header, place) for meaning, place in self._guess.columns.items() if meaning not in named.columns
        ]
        advice = [tr("Say above each column what it holds.")]
        if names := ", ".join(map(quoted, filter(None, guessed))):
            advice.append(tr("Guessed from the cells, so worth a look: {names}.", names=names))
        form.note(" ".join(advice))
        form.rows.addRow(self._grid)
        self._first_row = QSpinBox(
            minimum=1, maximum=max(len(table.rows), self._guess.first_row + 1), value=self._guess.first_row + 1
        )
        self._first_row.valueChanged.connect(self._begin_elsewhere)
        form.add(tr("&Data begins in row:"), self._first_row)
        self._order = form.choice(tr("Date &order:"), ORDERS)
        self._site = form.text(tr("&Site address:"), site or "", "https://www.example.com")
        self._all_rows: QCheckBox | None = None
        if is_crawl(self._guess):
            (self._all_rows,) = form.flags("", {tr("Also take redirects, errors, images and no&index pages"): False})
        for question in (self._order, self._site):
            form.rows.setRowVisible(question, False)

    def ask_about(self, refusal: SitemapError) -> None:
        if isinstance(refusal, NeedsDateOrder | NeedsSite):
            question: QWidget = self._order if isinstance(refusal, NeedsDateOrder) else self._site
            if question.isHidden():
                self._form.rows.setRowVisible(question, True)
                question.setFocus()

    def reader(self) -> Callable[[Progress], ReadResult]:
        mapping = self._grid.cells.mapping
        if "loc" not in mapping.columns:
            raise SitemapError(tr("Choose “URL” above the column that holds the addresses."))
        all_rows = bool(self._all_rows and self._all_rows.isChecked())
        options = ReadOptions(site=site_address(self._site.text()), date_order=self._order.value(), all_rows=all_rows)
        return partial(to_reading, self._table, mapping, options)

    def _begin_elsewhere(self, number: int) -> None:
        header = self._guess.header if number > self._guess.first_row else []
        self._grid.cells.read_as(replace(self._grid.cells.mapping, first_row=number - 1, header=header))
        self._form.changed.emit()


class ImportDialog(PreviewDialog):
    """Asks how to read a table and what to do with listed URLs, and previews the import."""

    def __init__(
        self, parent: QWidget, name: str, loaded: Loaded, working: WorkingCopy, row: int | None = None, file: int = 0
    ) -> None:
        """Raises a SitemapError if nothing in `loaded` could go into the working copy."""
        if isinstance(loaded, Table):
            guess_mapping(loaded)
        elif loaded.is_xml:
            check_kinds(working.document, loaded.document)
        super().__init__(parent, tr("Import from {name}", name=name), tr("Import"))
        self._name, self._working, self._row = name, working, row
        self._source = _TableSettings(self.form, loaded, working.site) if isinstance(loaded, Table) else loaded
        self._mode = self.form.radios(tr("Import:"), _MODES, "add")
        self.form.rows.setRowVisible(self._mode, bool(working.document.entries))
        self._near = QCheckBox(
            tr("Also take URLs that differ from listed ones only in a slash, www, https or tracking")
        )
        self._near.toggled.connect(self.form.changed)
        self.form.rows.addRow("", self._near)
        document = working.document
        names = {number: printable(one.name) for number, one in document.files_of(document.kind).items()}
        self._file = self.form.choice(tr("New URLs &go into:"), names, file if file in names else max(names))
        self.form.rows.setRowVisible(self._file, len(document.files) > 1)
        self.reading: ReadResult | None = None
        if isinstance(loaded, Table):
            self.resize(900, 680)

    def planning(self) -> Planning:
        source, working, mode, file = self._source, self._working, self._mode.value(), self._file.value()
        takes_near_duplicates = self._near.isChecked()
        self.form.rows.setRowVisible(self._near, bool(working.document.entries))
        read = (lambda _: source) if isinstance(source, ReadResult) else source.reader()

        def plan(progress: Progress) -> Plan:
            reading = read(progress)
            if not reading.is_xml:
                reading = replace(reading, document=with_hosts_completed(reading.document, working.site))
            self.reading, is_empty = reading, not working.document.entries
            result = plan_import(
                working.document,
                reading.document,
                "replace" if is_empty else mode,
                self._row,
                file,
                columns=None if is_empty else reading.columns,
                details=reading.details,
                takes_near_duplicates=takes_near_duplicates,
            )
            summary = trn(
                "{count} URL will be added, {updated} updated and {skipped} skipped.",
                "{count} URLs will be added, {updated} updated and {skipped} skipped.",
                result.added,
                updated=result.updated,
                skipped=result.skipped,
            )
            if result.removed:
                summary += trn(
                    " {count} row of the sitemap will be deleted.",
                    " {count} rows of the sitemap will be deleted.",
                    result.removed,
                )
            notes = [*reading.notices, *dict.fromkeys(repair.message for repair in reading.repairs)]
            if result.near_duplicates:
                notes.append(about_near_duplicates(result.near_duplicates))
            elif result.skipped:
                notes.append(tr("Skipped URLs are listed already, or come twice."))
            checker = Checker(reading.document, working.site, working.checker.ignored, progress)
            if errors := len(checker.ids_with_errors()):
                notes.append(
                    trn(
                        "{count} row has an error. It comes in as it is, and is flagged.",
                        "{count} rows have errors. They come in as they are, and are flagged.",
                        errors,
                    )
                )
            steps = for_import(working, result.change) if mode != "replace" else []
            return Plan(
                tr("Import from {name}", name=shortened(self._name, 40)), Outcome(result.change, notes), steps, summary
            )

        return plan

    def refused(self, refusal: SitemapError) -> None:
        super().refused(refusal)
        if isinstance(self._source, _TableSettings):
            self._source.ask_about(refusal)
