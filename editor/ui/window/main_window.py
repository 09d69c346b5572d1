"""The main window: its menus and its start page. What a document needs is in the DocumentPage, made on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QLabel, QMainWindow

from editor.base.collector import collector_paused
from editor.base.data_folder import data_folder
from editor.base.translation import tr
from editor.base.words import printable
from editor.files.disk import matching
from editor.ui.commands import help_menu
from editor.ui.state.settings import Settings
from editor.ui.style import look, theme
from editor.ui.style.theme import Theme
from editor.ui.widgets.messages import APPLICATION
from editor.ui.window.actions import Actions, Menu, Need

if TYPE_CHECKING:
    from editor.ui.window.command_groups import CommandGroups
    from editor.ui.window.document_page import DocumentPage


class MainWindow(QMainWindow):
    """One window. It shows the start page until a document is open."""

    file_dragged_over = Signal(bool)

    def __init__(self, menus: Sequence[Menu["MainWindow"]], new_window: Callable[[], object]) -> None:
        super().__init__()
        self.new_window: Callable[[], object] = new_window
        self.settings = Settings()
        theme.themes().choose(self.settings.theme)
        self._page: DocumentPage | None = None
        self._menus, self._may_close = menus, False
        self.menu_actions = Actions(self, menus, self.finish_editing)
        self.menu_actions.enable_for(Need.IDLE)
        self.menu_actions.menus["recent"].aboutToShow.connect(self._list_recent)
        self.menu_actions.menus["theme"].aboutToShow.connect(self._tick_the_theme)
        self.menu_actions.menus["language"].aboutToShow.connect(self._tick_the_language)
        self.setWindowTitle(f"{APPLICATION}[*]")
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's own lists the panels by other rules
        look.resize_within_screen(self, QSize(1360, 840))
        self.restoreGeometry(self.settings.layout("geometry"))

    @property
    def page(self) -> "DocumentPage":
        if self._page is None:
            with collector_paused():
                from editor.ui.window.document_page import DocumentPage

                self._page = DocumentPage(self, self.menu_actions, self.settings)
            # Queued, so that it runs after the job's result has been delivered.
            self._page.state.jobs.busy_changed.connect(self.offer_a_start, Qt.ConnectionType.QueuedConnection)
        return self._page

    @property
    def commands(self) -> "CommandGroups":
        return self.page.commands

    @property
    def is_vacant(self) -> bool:
        return self._page is None or not (self._page.state.is_open or self._page.state.jobs.is_busy)

    def await_file(self, path: Path) -> None:
        """Names the file that is about to open, which is quicker than making the start page."""
        label = look.label(tr("Opening {name}", name=printable(path.name)) + "…", muted=True, scale=1.25)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(label)

    def offer_a_start(self) -> None:
        """Shows the user's sites, or the ways to begin if there are none, unless a document is open or on its way."""
        if not self.is_vacant or not isinstance(self.centralWidget(), QLabel | None):
            return
        if matching(data_folder(), "sitemaps/*/history.json"):
            from editor.ui.panels.home.sites_page import SitesPage

            sites = SitesPage(self.menu_actions)
            sites.open_requested.connect(lambda sitemap: self.commands.open_known(sitemap))
            sites.put_back_requested.connect(lambda sitemap: self.commands.open_known(sitemap, puts_back=True))
            self.file_dragged_over.connect(sites.show_dragging)
            self.setCentralWidget(sites)
        else:
            from editor.ui.panels.home.start_page import StartPage

            start_page = StartPage(self.menu_actions, self.settings.recent_files, self._open)
            self.file_dragged_over.connect(start_page.show_dragging)
            self.setCentralWidget(start_page)

    def finish_editing(self) -> bool:
        """Commits whatever is being typed. Returns False if typed XML has a mistake."""
        return self._page is None or self._page.finish_editing()

    def choose_theme(self, choice: Theme) -> None:
        self.settings.theme = choice
        theme.themes().choose(choice)

    def choose_language(self, code: str) -> None:
        from editor.ui.commands import window_language

        window_language.choose(self, self.settings, code, self._page.state.working.source.path if self._page else None)

    def show_palette(self) -> None:
        help_menu.show_palette(self, (self.menu_actions.menus[menu.name] for menu in self._menus))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.menu_actions["open"].isEnabled() and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()
            self.file_dragged_over.emit(True)

    def dragLeaveEvent(self, _event: QDragLeaveEvent) -> None:
        self.file_dragged_over.emit(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.file_dragged_over.emit(False)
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
            self._page.commands.saver.after_asking(close_for_good)
        is_event_over = True
        event.setAccepted(self._page is None or self._may_close)
        if event.isAccepted():
            self.settings.set_layout("geometry", self.saveGeometry())
            if self._page:
                self._page.shut_down()

    def _tick_the_theme(self) -> None:
        self.menu_actions[f"theme-{theme.themes().choice}"].setChecked(True)

    def _tick_the_language(self) -> None:
        self.menu_actions[f"language-{self.settings.language}"].setChecked(True)

    def _open(self, *paths: Path) -> None:
        self.page.commands.opener.open(paths)

    def _list_recent(self) -> None:
        menu, recent = self.menu_actions.menus["recent"], self.settings.recent_files
        menu.clear()
        for path in recent:
            menu.addAction(look.menu_text(f"{path.name} – {path.parent}"), partial(self._open, path))
        menu.addSeparator()
        menu.addAction(tr("Clear the List"), self.settings.clear_recent).setEnabled(bool(recent))
