"""Help ▸ Show Log."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from editor.base.log import log_path, read_log
from editor.base.translation import tr
from editor.ui.style import look


class LogDialog(QDialog):
    """Shows the log of unexpected errors, for copying into a report."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Log"))
        text = read_log().rstrip()
        self._view = QPlainTextEdit(readOnly=True, placeholderText=tr("Nothing has gone wrong, so the log is empty."))
        self._view.setAccessibleName(tr("Log"))
        if text:
            self._view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self._view.setPlainText(text)
            self._view.moveCursor(QTextCursor.MoveOperation.End)

        about = look.label(
            tr(
                "Errors in the program itself, the newest last. Passwords and keys are left out.\n{log_path}",
                log_path=log_path(),
            )
        )
        about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        buttons = QDialogButtonBox()
        self._copy = buttons.addButton(tr("&Copy All"), QDialogButtonBox.ButtonRole.ActionRole)
        self._copy.setEnabled(bool(text))
        self._copy.clicked.connect(self._copy_all)
        buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
        buttons.rejected.connect(self.reject)

        column = QVBoxLayout(self)
        for part in (about, self._view, buttons):
            column.addWidget(part)
        look.resize_within_screen(self, QSize(860, 520) if text else QSize(640, 240))

    def _copy_all(self) -> None:
        QGuiApplication.clipboard().setText(self._view.toPlainText())
        self._copy.setText(tr("&Copied"))
