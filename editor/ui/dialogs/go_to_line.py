"""Go to Line."""

from PySide6.QtWidgets import QWidget

from editor.base.translation import tr
from editor.base.words import printable
from editor.lines.typed_lines import LineAndColumn, line_and_column
from editor.model.document import Document
from editor.ui.dialogs.form_dialog import FormDialog


class LineDialog(FormDialog):
    """Asks for a line of the file on disk, and for the file if several are open."""

    def __init__(self, parent: QWidget, document: Document, file: int) -> None:
        super().__init__(parent, tr("Go to Line"), tr("Go"))
        self.setMinimumWidth(420)
        self._line = self.form.text(tr("&Line:"), "", tr("23, or 1:4567 for a line and a column"))
        self._file = self.form.choice(
            tr("&File:"), {number: printable(one.name) for number, one in document.present_files.items()}, file
        )
        self.form.rows.setRowVisible(self._file, len(document.files) > 1)
        self.form.note(tr("Lines count as they do in the file on disk, which is what Search Console reports."))
        self.require(self.place)

    @property
    def file(self) -> int:
        return self._file.value()

    def place(self) -> LineAndColumn:
        return line_and_column(self._line.text())
