"""Going to a line of the file on disk, and to the line of a repair."""

from bisect import bisect_right

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.formats.common.read_result import Repair
from editor.lines.disk_files import DiskFile
from editor.lines.file_text import FileText
from editor.lines.segments import HEAD, Position, Segments
from editor.lines.typed_lines import LineAndColumn
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.go_to_line import LineDialog
from editor.ui.widgets import messages


class LineCommands:
    """Go to Line."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._views = context, context.state, context.views

    def ask(self) -> None:
        context, row = self._context, self._context.table.current_row
        in_the_table = 0 if row is None else context.working.document.entries[row].file
        dialog = LineDialog(
            context.window,
            context.working.document,
            self._views.xml.file if self._views.name == "xml" else in_the_table,
        )
        if messages.run(dialog):
            self.go_to(dialog.place(), dialog.file)

    def go_to(self, place: LineAndColumn, file: int = 0) -> None:
        working = self._context.working

        def work(progress: Progress) -> tuple[tuple[int, Position] | None, FileText]:
            disk = self._context.lines.disks.as_opened(file, progress)
            if not disk.text(progress).line_count:  # it has never been saved
                disk = DiskFile(Segments(working.document.only(file)))
            text = disk.text(progress)
            segment, offset = text.position_of(min(place.line, text.last_number), place.column, progress)
            return disk.position_now(segment, disk.segments.text(segment), offset, working.document, file), text

        def done(result: tuple[tuple[int, Position] | None, FileText]) -> None:
            found, text = result
            self._show(found, place.line, is_there=place.line <= text.last_number)
            if text.last_number <= 2 < text.line_count - 2 and place.column is None:
                self._context.tell(
                    tr(
                        "This file is all on one line, so give the column too, as in {line}:4567.",
                        line=text.last_number,
                    )
                )
            elif place.line > text.last_number:
                self._context.tell(
                    trn(
                        "The file on disk has only {count} line.",
                        "The file on disk has only {count} lines.",
                        text.last_number,
                    )
                )

        if working.sources[file].entry_lines:
            self._go_to_row_of_a_table(place.line, file)
        else:
            self._state.run(tr("Finding the line"), work, done)

    def go_to_repair(self, file: int, repair: Repair) -> None:
        """Goes to a repair by its offset where possible, since a line number is no help in a one-line file."""
        working = self._context.working

        def work(progress: Progress) -> tuple[int, Position] | None:
            disk = self._context.lines.disks.as_opened(file, progress)
            for segment, placed in disk.repairs.items():
                for offset, other in placed:
                    if other is repair:
                        return disk.position_now(segment, disk.repaired_text(segment), offset, working.document, file)
            return file, Position(HEAD)

        source = working.sources[file]
        if source.has_unsaved_repairs and not source.entry_lines:
            self._state.run(tr("Finding the line"), work, lambda found: self._show(found, repair.line, is_there=False))
        else:
            self.go_to(LineAndColumn(repair.line, 1), file)

    def _show(self, found: tuple[int, Position] | None, line: int, *, is_there: bool) -> None:
        """Shows the position. If the line `is_there` on disk but has another number here, tells the user."""

        def compare_numbers(text: FileText) -> None:
            number = text.line(self._views.xml.view.caret.place).number
            if number != line:
                self._context.tell(
                    tr(
                        "Line {line} on disk is line {number} here, after the repairs and edits.",
                        line=line,
                        number=number,
                    )
                )

        if found is None:
            self._context.tell(tr("The entry on line {line} has been deleted since the file was saved.", line=line))
            return
        self._views.show_position(*found)
        if is_there and self._views.name == "xml":
            self._views.xml.when_counted(compare_numbers)

    def _go_to_row_of_a_table(self, line: int, file: int) -> None:
        """Shows the row for a line of a table, list or feed, whose lines differ from the XML made from it."""
        working = self._context.working
        place = max(bisect_right(working.sources[file].entry_lines, line) - 1, 0)
        entry = working.as_saved.entries[working.as_saved.rows_of(file)[place]]
        if (row := working.document.rows_by_id.get(entry.id)) is None:
            self._show(None, line, is_there=False)
        else:
            self._views.show_rows([row])
