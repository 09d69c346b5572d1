"""Message boxes, file dialogs and pop-up menus. Their text is never taken for markup."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu, QMessageBox, QToolButton, QWidget

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.severity import Severity
from editor.ui.style import look

APPLICATION = "Sitemap Editor"
_ICON = 32
# For Qt's own file dialog, whose arrows can't be seen in the dark theme. The system's dialog has no such buttons.
_FILE_DIALOG_ICONS = {"backButton": "chevron-left", "forwardButton": "chevron-right", "toParentButton": "arrow-up"}
CANCEL = tr("Cancel")
SITEMAP_FILES = tr(
    "Sitemaps, tables and lists (*.xml *.gz *.csv *.tsv *.txt *.xlsx *.xls *.ods *.zip *.rss *.atom *.php)"
)
TABLE_FILES = tr("Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.zip)")
REPORT_FILES = ";;".join(["PDF (*.pdf)", "HTML (*.html)", tr("Excel workbook (*.xlsx)"), "CSV (*.csv)"])
RECIPE_FILES = tr("Recipes (*.toml)")


def ask(
    parent: QWidget | None,
    question: str,
    explanation: str,
    answers: Sequence[str],
    severity: Severity = Severity.NOTE,
    details: str = "",
    *,
    is_risky: bool = False,
) -> str:
    """Shows a message box and returns the answer.

    Enter picks the first answer, or the last if `is_risky`. Escape picks the last.
    """
    box = QMessageBox(parent, text=f"{question}\n\n{explanation}".strip())
    box.setWindowTitle(APPLICATION)
    box.setIconPixmap(look.severity_icon(severity).pixmap(QSize(_ICON, _ICON), box.devicePixelRatioF()))
    box.setTextFormat(Qt.TextFormat.PlainText)
    roles = [QMessageBox.ButtonRole.DestructiveRole] * len(answers)
    roles[0] = QMessageBox.ButtonRole.AcceptRole
    roles[-1] = QMessageBox.ButtonRole.RejectRole
    buttons = [box.addButton(text, role) for text, role in zip(answers, roles, strict=True)]
    for button in buttons:  # the style sheet's least width would let a short question squeeze them
        button.ensurePolished()
        button.setMinimumWidth(button.sizeHint().width())
    box.setDefaultButton(buttons[-1 if is_risky else 0])
    box.setEscapeButton(buttons[-1])
    box.setDetailedText(details)
    run(box)
    clicked = box.clickedButton()
    return next((text for text, button in zip(answers, buttons, strict=True) if button is clicked), answers[-1])


def refuse(parent: QWidget, what: str, refusal: SitemapError | str) -> None:
    ask(parent, what, str(refusal), [tr("OK")], Severity.WARNING)


def run(dialog: QDialog) -> bool:
    """Runs a dialog and returns whether it was accepted. It stays readable until the event loop resumes."""
    for name, icon in _FILE_DIALOG_ICONS.items() if isinstance(dialog, QFileDialog) else ():
        for button in dialog.findChildren(QToolButton, name):
            button.setIcon(look.icon(icon))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def file_to_open(parent: QWidget, title: str, beside: Path | None, kinds: str) -> Path | None:
    return next(iter(files_to_open(parent, title, beside, kinds, QFileDialog.FileMode.ExistingFile)), None)


def files_to_open(
    parent: QWidget,
    title: str,
    beside: Path | None,
    kinds: str,
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
) -> list[Path]:
    dialog = QFileDialog(parent, title, str(beside.parent if beside else ""), tr("{kinds};;All files (*)", kinds=kinds))
    dialog.setFileMode(mode)
    return list(map(Path, dialog.selectedFiles())) if run(dialog) else []


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, fileMode=QFileDialog.FileMode.Directory)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None


def file_to_write(parent: QWidget, title: str, suggested: Path, kinds: str, *, is_merged: bool = False) -> Path | None:
    """If what is written `is_merged` into a file that exists, nobody is asked whether to replace it."""
    dialog = QFileDialog(parent, title, str(suggested.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, is_merged)
    if suggested.suffix:
        dialog.setDefaultSuffix(".".join(suggested.name.split(".")[-2 if suggested.suffix == ".gz" else -1 :]))
    dialog.filterSelected.connect(lambda kind: _end_as(dialog, kind))
    dialog.selectFile(suggested.name)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None


def _end_as(dialog: QFileDialog, kind: str) -> None:
    """Gives a name that is typed without an ending that of the chosen kind, such as `PDF (*.pdf)`."""
    if ending := re.search(r"\(\*\.([\w.]+)", kind):
        dialog.setDefaultSuffix(ending[1])


def popup_menu(parent: QWidget) -> QMenu:
    """Returns a menu that deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
