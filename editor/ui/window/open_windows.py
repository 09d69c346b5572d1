"""The program's open windows."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from editor.base.collector import collector_paused
from editor.base.data_folder import data_folder
from editor.base.log import log_error, safe_traceback
from editor.base.translation import tr
from editor.base.words import shortened
from editor.files.disk import matching
from editor.lines.typed_lines import LineAndColumn
from editor.model.severity import Severity
from editor.ui.widgets import messages
from editor.ui.window.main_window import MainWindow
from editor.ui.window.menus import MENUS

if TYPE_CHECKING:
    from editor.ui.window.document_page import DocumentPage


class Windows(QObject):
    """The program's open windows. It makes them, and tells the user of an unexpected error."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[MainWindow] = []
        self._is_reporting = False

    def new(self, awaited: Path | None = None) -> MainWindow:
        window = MainWindow(MENUS, self.new)
        if awaited:
            window.await_file(awaited)
        else:
            window.offer_a_start()
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: self._forget(window))
        self.open.append(window)
        window.show()
        return window

    @collector_paused()
    def start(self, paths: Sequence[Path], line: LineAndColumn | None = None, address: str | None = None) -> None:
        """Offers crash recovery, then opens the files that were not restored, or else the sitemaps at `address`.

        `line` is in the first file.
        """

        def show_if_restored(page: "DocumentPage") -> None:
            if line and paths[0].absolute() == page.state.working.source.path:
                page.commands.lines.go_to(line)

        restored: list[Path | None] = []
        if matching(data_folder(), "recovery/*"):
            from editor.ui.window.crash_recovery import offer_orphans

            restored = offer_orphans(
                self.open[-1] if self.open else None, lambda: self._vacant().page, show_if_restored
            )
        if wanted := [path for path in paths if path.absolute() not in restored]:
            page = self._vacant().page
            page.commands.opener.load(
                wanted, then=lambda: page.commands.lines.go_to(line) if line and paths[0] in wanted else None
            )
        if address:
            self._vacant().page.commands.web.download.fetch(address)
        for window in self.open:
            window.offer_a_start()

    def report(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        """For `sys.excepthook`. The windows stay open, with their documents."""
        log_error(error)
        details = safe_traceback(error)
        if sys.stderr:
            sys.stderr.write(f"{details}\n")
        if not self._is_reporting:  # a fault in painting would come again with every repaint
            self._is_reporting = True
            explanation = tr(
                "Your sitemap is still open. To be safe, save it under a new name. Help ▸ Show Log has "
                "the details.\n\n{details}",
                details=shortened(details.splitlines()[-1], 300),
            )
            messages.ask(
                QApplication.activeWindow(),
                tr("Something went wrong in Sitemap Editor."),
                explanation,
                [tr("OK")],
                Severity.ERROR,
                details,
            )
            self._is_reporting = False

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._vacant().page.commands.opener.load([Path(event.file())])
        return False

    def _forget(self, window: MainWindow) -> None:
        self.open.remove(window)
        QTimer.singleShot(0, gc.collect)  # its widgets and document form cycles, and jobs pause the collector

    def _vacant(self) -> MainWindow:
        return next((window for window in self.open if window.is_vacant), None) or self.new()
