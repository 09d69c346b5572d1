"""`sitemap-editor [FILE] [--line N]`: starts the program, and looks after its windows."""

import argparse
import gc
import sys
import threading
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from editor import __version__
from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.log import log_error, safe_traceback
from editor.base.words import shortened
from editor.files.disk import matching
from editor.lines.typed_lines import LineAndColumn, line_and_column
from editor.ui.widgets import messages
from editor.ui.window.main_window import MainWindow


class Windows(QObject):
    """The program's open windows. It makes them, and tells the user of an unexpected error."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[MainWindow] = []
        self._is_reporting = False

    def new(self) -> MainWindow:
        window = MainWindow(self.new)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: self._forget(window))
        self.open.append(window)
        window.show()
        return window

    def start(self, paths: Sequence[Path], line: LineAndColumn | None = None) -> None:
        """Offers back what a crash left, then opens the files that weren't among it."""
        restored: list[Path | None] = []
        if matching(data_folder(), "recovery/*"):
            from editor.ui.window.crash_recovery import offer_orphans

            restored = offer_orphans(self.open[-1] if self.open else None, lambda: self._vacant().page)
        if wanted := [path for path in paths if path.absolute() not in restored]:
            page = self._vacant().page
            page.opener.load(wanted, then=lambda: page.lines.go_to(line) if line else None)

    def report(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        """For `sys.excepthook`. The windows stay open, with their documents."""
        log_error(error)
        details = safe_traceback(error)
        if sys.stderr:
            sys.stderr.write(f"{details}\n")
        if not self._is_reporting:  # a fault in painting would come again with every repaint
            self._is_reporting = True
            explanation = (
                "Your sitemap is still open. "
                f"To be safe, save it under a new name. Help ▸ Show Log has the details.\n\n"
                f"{shortened(details.splitlines()[-1], 300)}"
            )
            messages.ask(
                QApplication.activeWindow(),
                "Something went wrong in Sitemap Editor.",
                explanation,
                ["OK"],
                QMessageBox.Icon.Critical,
                details,
            )
            self._is_reporting = False

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._vacant().page.opener.load([Path(event.file())])
        return False

    def _forget(self, window: MainWindow) -> None:
        self.open.remove(window)
        QTimer.singleShot(0, gc.collect)  # its parts hold each other and its document, and jobs put collections off

    def _vacant(self) -> MainWindow:
        return next((window for window in self.open if window.is_vacant), None) or self.new()


def main(arguments: Sequence[str] | None = None) -> int:
    application, _windows = start(arguments)
    return application.exec()


def start(arguments: Sequence[str] | None) -> tuple[QCoreApplication, Windows]:
    parser = argparse.ArgumentParser("sitemap-editor", description="Open, repair and bulk edit XML sitemaps.")
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="a sitemap, table, list or feed; several open together"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--line", metavar="N[:COLUMN]", type=_line, help="show this line of the first file")
    given = parser.parse_args(arguments)
    if given.line and not given.files:
        parser.error("--line needs a FILE")
    application = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("sitemap-editor")
    QApplication.setDesktopFileName("sitemap-editor")
    QApplication.setWindowIcon(QIcon(str(files("editor.resources") / "icon.svg")))
    windows = Windows()
    sys.excepthook = windows.report
    threading.excepthook = _log_failure_of_a_thread
    if sys.platform == "darwin":  # the Finder hands files over as events
        application.installEventFilter(windows)
    windows.new()
    QTimer.singleShot(0, lambda: windows.start(given.files, given.line))
    return application, windows


def _line(text: str) -> LineAndColumn:
    try:
        return line_and_column(text)
    except SitemapError as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from refusal


def _log_failure_of_a_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value:
        log_error(failure.exc_value)
