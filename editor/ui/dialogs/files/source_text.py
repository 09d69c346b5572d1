"""The last resort for XML that repair can't mend: its text, for a person to edit."""

from PySide6.QtGui import QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from editor.base.translation import tr
from editor.formats.common.read_result import Unrepairable
from editor.model.severity import Severity
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.style import look

_LINES_AROUND = 1000  # the view holds this much on either side, so that a huge file opens at once


class SourceDialog(FormDialog):
    """Shows XML that could not be repaired, for the user to mend."""

    def __init__(self, parent: QWidget, name: str, failure: Unrepairable) -> None:
        self._view = QPlainTextEdit(lineWrapMode=QPlainTextEdit.LineWrapMode.WidgetWidth)
        self._view.setAccessibleName(tr("Source"))
        super().__init__(parent, tr("Mend {name}", name=name), tr("Try Again"), self._view)
        lines = failure.text.split("\n")
        line = min(failure.line, len(lines)) - 1
        first, last = max(0, line - _LINES_AROUND), line + _LINES_AROUND
        self._before, self._after = lines[:first], lines[last:]
        self._line_end = "\r" if lines[0].endswith("\r") else ""
        self.form.say(str(failure))
        self.form.note(tr("Correct the marked line and try again. The file on disk stays as it is until you save."))
        self._view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._view.setPlainText("\n".join(text.removesuffix("\r") for text in lines[first:last]))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self._view.document().findBlockByNumber(line - first))
        mark.format.setBackground(look.tint(Severity.ERROR))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self._view.setExtraSelections([mark])
        self._view.setTextCursor(mark.cursor)
        self._view.centerCursor()
        self._view.setFocus()

    def text(self) -> str:
        # Unlike the plain text, the raw text keeps no-break spaces.
        edited = self._view.document().toRawText().replace("\u2029", self._line_end + "\n")
        return "\n".join([*self._before, edited + (self._line_end if self._after else ""), *self._after])
