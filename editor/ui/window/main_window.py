"""The main window: its menus and its start page. What a document needs is in the DocumentPage, made on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from editor.base.translation import tr
from editor.ui.commands import help_commands
from editor.ui.panels.start_page import StartPage
from editor.ui.state.settings import Settings
from editor.ui.widgets import look, theme
from editor.ui.widgets.messages import APPLICATION
from editor.ui.widgets.theme import Theme
from editor.ui.window.actions import Actions, Menu, Need

if TYPE_CHECKING:
    from editor.ui.window.document_page import DocumentPage


class MainWindow(QMainWindow):
    """One window. It shows the start page until a document is open."""

    def __init__(self, menus: Sequence[Menu["MainWindow"]], new_window: Callable[[], object]) -> None:
        super().__init__()
        self.new_window: Callable[[], object] = new_window
        self.settings = Settings()
        theme.themes().choose(self.settings.theme)
        self._page: DocumentPage | None = None
        self._menus, self._may_close = menus, False
        self.commands = Actions(self, menus, self.finish_editing)
        self.commands.enable_for(Need.IDLE)
        self.commands.menus["recent"].aboutToShow.connect(self._list_recent)
        self.commands.menus["theme"].aboutToShow.connect(self._tick_the_theme)
        self.commands.menus["language"].aboutToShow.connect(self._tick_the_language)
        self.setCentralWidget(StartPage(self.commands, self.settings.recent_files, self._open))
        self.setWindowTitle(f"{APPLICATION}[*]")
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's own lists the panels by other rules
        look.resize_within_screen(self, QSize(1360, 840))
        self.restoreGeometry(self.settings.layout("geometry"))

    @property
    def page(self) -> "DocumentPage":
        if self._page is None:
            from editor.ui.window.document_page import DocumentPage

            self._page = DocumentPage(self, self.commands, self.settings)
        return self._page

    @property
    def is_vacant(self) -> bool:
        return self._page is None or not (self._page.state.is_open or self._page.state.jobs.is_busy)

    @property
    def open_path(self) -> Path | None:
        return self._page.state.working.source.path if self._page else None

    def finish_editing(self) -> bool:
        """False if what is being typed can't be taken as it is."""
        return self._page is None or self._page.finish_editing()

    def choose_theme(self, choice: Theme) -> None:
        self.settings.theme = choice
        theme.themes().choose(choice)

    def show_palette(self) -> None:
        help_commands.show_palette(self, (self.commands.menus[menu.name] for menu in self._menus))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.commands["open"].isEnabled() and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()
            self._show_dragging(True)

    def dragLeaveEvent(self, _event: QDragLeaveEvent) -> None:
        self._show_dragging(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._show_dragging(False)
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

    def _show_dragging(self, is_dragging: bool) -> None:
        if isinstance(first_view := self.centralWidget(), StartPage):
            first_view.show_dragging(is_dragging)

    def _tick_the_theme(self) -> None:
        self.commands[f"theme-{theme.themes().choice}"].setChecked(True)

    def _tick_the_language(self) -> None:
        self.commands[f"language-{self.settings.language}"].setChecked(True)

    def _open(self, *paths: Path) -> None:
        self.page.opener.open(paths)

    def _list_recent(self) -> None:
        menu, recent = self.commands.menus["recent"], self.settings.recent_files
        menu.clear()
        for path in recent:
            menu.addAction(look.menu_text(f"{path.name} – {path.parent}"), partial(self._open, path))
        menu.addSeparator()
        menu.addAction(tr("Clear the List"), self.settings.clear_recent).setEnabled(bool(recent))
