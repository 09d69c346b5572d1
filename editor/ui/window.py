"""The main window: its menus and its first view. All that a document needs is the Workbench, made on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from editor.ui import look
from editor.ui.actions import Actions, Need
from editor.ui.dialogs.messages import APPLICATION
from editor.ui.menus import MENUS
from editor.ui.panels.start import StartView
from editor.ui.settings import Settings

if TYPE_CHECKING:
    from editor.ui.workbench import Workbench


class MainWindow(QMainWindow):
    def __init__(self, new_window: Callable[[], object]) -> None:
        super().__init__()
        self.new_window: Callable[[], object] = new_window
        self.settings = Settings()
        self._bench: Workbench | None = None
        self._may_close = False
        self.commands = Actions(self, MENUS)
        self.commands.enable_for(Need.IDLE)
        self.commands.menus["recent"].aboutToShow.connect(self._list_recent)
        self.setCentralWidget(StartView(self.commands, self.settings.recent_files, self._open))
        self.setWindowTitle(f"{APPLICATION}[*]")
        self.setAcceptDrops(True)
        look.resize_within_screen(self, QSize(1280, 800))
        self.restoreGeometry(self.settings.layout("geometry"))

    @property
    def bench(self) -> "Workbench":
        if self._bench is None:
            from editor.ui.workbench import Workbench

            self._bench = Workbench(self)
        return self._bench

    @property
    def is_vacant(self) -> bool:
        return self._bench is None or not (self._bench.session.is_open or self._bench.space.jobs.is_busy)

    def finish_editing(self) -> None:
        if self._bench:
            self._bench.finish_editing()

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
        if self._bench and not self._may_close:
            self._bench.space.jobs.finish()
            self._bench.finish_editing()
            self._bench.saving.after_asking(close_for_good)
        is_event_over = True
        event.setAccepted(self._bench is None or self._may_close)
        if event.isAccepted():
            self.settings.set_layout("geometry", self.saveGeometry())
            if self._bench:
                self._bench.put_away()

    def _open(self, *paths: Path) -> None:
        self.bench.opening.open(paths)

    def _list_recent(self) -> None:
        menu, recent = self.commands.menus["recent"], self.settings.recent_files
        menu.clear()
        for path in recent:
            menu.addAction(look.menu_text(f"{path.name} – {path.parent}"), partial(self._open, path))
        menu.addSeparator()
        menu.addAction("Clear the List", self.settings.clear_recent).setEnabled(bool(recent))
