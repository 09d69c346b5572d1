"""The main window: its menus and its start page. What a document needs is in the DocumentPage, made on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from editor.ui.panels.start_page import StartPage
from editor.ui.state.settings import Settings
from editor.ui.widgets import look
from editor.ui.widgets.messages import APPLICATION
from editor.ui.window.actions import Actions, Need
from editor.ui.window.menus import MENUS

if TYPE_CHECKING:
    from editor.ui.window.document_page import DocumentPage


class MainWindow(QMainWindow):
    """One window. It shows the start page until a document is open."""

    def __init__(self, new_window: Callable[[], object]) -> None:
        super().__init__()
        self.new_window: Callable[[], object] = new_window
        self.settings = Settings()
        self._page: DocumentPage | None = None
        self._may_close = False
        self.commands = Actions(self, MENUS)
        self.commands.enable_for(Need.IDLE)
        self.commands.menus["recent"].aboutToShow.connect(self._list_recent)
        self.setCentralWidget(StartPage(self.commands, self.settings.recent_files, self._open))
        self.setWindowTitle(f"{APPLICATION}[*]")
        self.setAcceptDrops(True)
        look.resize_within_screen(self, QSize(1280, 800))
        self.restoreGeometry(self.settings.layout("geometry"))

    @property
    def page(self) -> "DocumentPage":
        if self._page is None:
            from editor.ui.window.document_page import DocumentPage

            self._page = DocumentPage(self)
        return self._page

    @property
    def is_vacant(self) -> bool:
        return self._page is None or not (self._page.state.is_open or self._page.state.jobs.is_busy)

    def finish_editing(self) -> None:
        if self._page:
            self._page.finish_editing()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.commands["open"].isEnabled() and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that a question about unsaved work doesn't hold up the program that the file came from.
        QTimer.singleShot(0, self, lambda: self._open(*paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        def close_for_good() -> None:
            self._may_close = True
            if is_event_over:  # a long save came between
                QTimer.singleShot(0, self, self.close)

        is_event_over = False
        if self._page and not self._may_close:
            self._page.state.jobs.finish()
            self._page.finish_editing()
            self._page.saver.after_asking(close_for_good)
        is_event_over = True
        event.setAccepted(self._page is None or self._may_close)
        if event.isAccepted():
            self.settings.set_layout("geometry", self.saveGeometry())
            if self._page:
                self._page.put_away()

    def _open(self, *paths: Path) -> None:
        self.page.opener.open(paths)

    def _list_recent(self) -> None:
        menu, recent = self.commands.menus["recent"], self.settings.recent_files
        menu.clear()
        for path in recent:
            menu.addAction(look.menu_text(f"{path.name} – {path.parent}"), partial(self._open, path))
        menu.addSeparator()
        menu.addAction("Clear the List", self.settings.clear_recent).setEnabled(bool(recent))
