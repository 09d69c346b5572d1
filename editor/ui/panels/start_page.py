"""What the window shows while no file is open."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QCommandLinkButton, QGridLayout, QLabel, QScrollArea, QWidget

from editor.ui.widgets import look

_OFFERS = {
    "open": ("Open a sitemap", "Broken ones too. You can also drop a file on this window."),
    "open-web": ("Open from the web", "Give a site's address, and its sitemaps are found."),
    "import": ("Import URLs", "From a CSV file, a workbook, a crawl export, a list or a feed."),
    "new": ("New sitemap", "Start with an empty table."),
    "example": ("Try the example", "A small shop's sitemap, with things to fix."),
}
_LONGEST_FOLDER = 36


class StartPage(QScrollArea):
    """Offers the ways to begin, and the recent files."""

    def __init__(
        self, actions: Mapping[str, QAction], recent: Sequence[Path], open_file: Callable[[Path], object]
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        title = look.label("Sitemap Editor", wrap=False)
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 2)
        title.setFont(font)
        grid = QGridLayout(centre := QWidget())
        grid.addWidget(QLabel(pixmap=QApplication.windowIcon().pixmap(56)), 0, 0, 2, 1)
        grid.addWidget(title, 0, 1, 1, 2)
        grid.addWidget(look.label("Opens the broken file, and changes only what you change.", wrap=False), 1, 1, 1, 2)
        grid.setRowMinimumHeight(2, 12)
        grid.setColumnStretch(1, 1)
        for row, (name, (text, description)) in enumerate(_OFFERS.items(), 3):
            grid.addWidget(self._button(text, description, actions[name].icon(), actions[name].trigger), row, 0, 1, 2)
        self._recent: list[QWidget] = []
        for row, path in enumerate(recent[: len(_OFFERS)], 3):
            folder = (
                str(path.parent)
                if len(str(path.parent)) < _LONGEST_FOLDER
                else f"…{str(path.parent)[-_LONGEST_FOLDER:]}"
            )
            name = look.menu_text(path.name[:40])
            self._recent.append(self._button(name, folder, look.icon("recent"), lambda path=path: open_file(path)))
            grid.addWidget(self._recent[-1], row, 2)
        QGridLayout(page := QWidget()).addWidget(centre, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.setWidget(page)
        self._full_width = page.minimumSizeHint().width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, the recent files are in the File menu only."""
        for button in self._recent:
            button.setVisible(self.width() >= self._full_width + self.verticalScrollBar().sizeHint().width())
        super().resizeEvent(event)

    def _button(self, text: str, description: str, icon: QIcon, act: Callable[..., object]) -> QCommandLinkButton:
        button = QCommandLinkButton(text, description)
        button.setIcon(icon)
        button.setIconSize(QSize(24, 24))
        button.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, (text, description))) + 80)
        button.setMaximumHeight(2 * self.fontMetrics().height() + 28)
        button.clicked.connect(lambda: act())
        return button
