"""What the window shows while no file is open."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCommandLinkButton, QGridLayout, QVBoxLayout, QWidget

from editor.ui import look
from editor.ui.actions import Actions

_OFFERS = {
    "open": ("Open a sitemap", "Broken ones too. You can also drop a file on this window."),
    "open-web": ("Open from the web", "Give a site's address, and its sitemaps are found."),
    "import": ("Import URLs", "From a CSV file, a workbook, a crawl export, a list or a feed."),
    "new": ("New sitemap", "Start with an empty table."),
    "example": ("Try the example", "A small shop's sitemap, with things to fix."),
}


class StartView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        title = look.label("Sitemap Editor")
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 2)
        title.setFont(font)
        column = QVBoxLayout()
        column.addWidget(title)
        column.addWidget(look.label("Opens the broken file, and changes only what you change.", wrap=False))
        column.addSpacing(16)
        for name, (text, description) in _OFFERS.items():
            button = QCommandLinkButton(text, description)
            button.setIcon(actions[name].icon())
            button.setIconSize(QSize(24, 24))
            button.setMinimumWidth(self.fontMetrics().horizontalAdvance(description) + 80)
            button.clicked.connect(actions[name].trigger)
            column.addWidget(button)
        QGridLayout(self).addLayout(column, 0, 0, Qt.AlignmentFlag.AlignCenter)
