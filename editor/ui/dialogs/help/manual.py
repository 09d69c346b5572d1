"""The manual, offline."""

import re
from importlib.resources import files

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QDesktopServices, QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QTextBrowser, QWidget

from editor.base.translation import tr
from editor.ui.style import look

PAGES = {
    "guide.md": tr("Guide"),
    "extensions.md": tr("Images, videos, news and languages"),
    "clients.md": tr("Lists and reviews"),
    "kept-edits.md": tr("Kept edits and versions"),
    "finding-pages.md": tr("Finding pages"),
    "audits.md": tr("Audits and reports"),
    "live-site.md": tr("The live site"),
    "moves.md": tr("Site moves and redirects"),
    "recipes.md": tr("Filters and recipes"),
    "files.md": tr("Files"),
    "rules.md": tr("Rules"),
    "command-line.md": tr("Command line"),
    "python.md": tr("Python"),
    "changelog.md": tr("After an upgrade"),
}


class Manual(QDialog):
    """A window that shows the manual's pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Sitemap Editor Manual"))
        self._pages, self._text = QListWidget(), QTextBrowser(openLinks=False)
        self._find = QLineEdit(placeholderText=tr("Find on this page"), clearButtonEnabled=True)
        self._pages.addItems(list(PAGES.values()))
        self._pages.setSpacing(2)
        self._pages.setFixedWidth(self._pages.sizeHintForColumn(0) + 30)
        self._text.document().setDocumentMargin(14)
        for widget, name in ((self._pages, tr("Pages")), (self._find, tr("Find")), (self._text, tr("Manual"))):
            widget.setAccessibleName(name)
        grid = QGridLayout(self)
        grid.addWidget(self._pages, 0, 0, 2, 1)
        grid.addWidget(self._find, 0, 1)
        grid.addWidget(self._text, 1, 1)
        self.resize(parent.size() * 0.85)
        self._pages.currentRowChanged.connect(self._show_page)
        self._text.anchorClicked.connect(self._follow)
        self._find.textEdited.connect(lambda: self._search(self._text.textCursor().selectionStart()))
        self._find.returnPressed.connect(lambda: self._search(self._text.textCursor().selectionEnd()))
        QShortcut(QKeySequence.StandardKey.Find, self, self._find.setFocus)

    def open_at(self, link: str) -> None:
        page, _, section = link.partition("#")
        if page:
            self._pages.setCurrentRow(list(PAGES).index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self._text.setFocus()
        bar, top = self._text.verticalScrollBar(), self._top_of(section)
        bar.setMaximum(max(bar.maximum(), top))  # the page's end may not be laid out yet
        bar.setValue(top)

    def _top_of(self, section: str) -> int:
        document = self._text.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == section:
                return round(document.documentLayout().blockBoundingRect(block).top())
        return 0

    def _show_page(self, number: int) -> None:
        document = self._text.document()
        document.setMarkdown(
            files("editor.manual").joinpath(list(PAGES)[number]).read_text("utf-8"),
            QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML,
        )
        _add_spacing(document, look.faded(self.palette().text().color(), 0.25))
        self._text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self.open_at(link.toString())
        else:
            QDesktopServices.openUrl(link)

    def _search(self, start: int) -> None:
        found = (self._text.document().find(self._find.text(), place) for place in (start, 0))
        if cursor := next((cursor for cursor in found if not cursor.isNull()), None):
            self._text.setTextCursor(cursor)


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _add_spacing(document: QTextDocument, lines: QColor) -> None:
    """Pads headings and table cells, and wraps code. Qt's Markdown rendering does neither."""
    for block in map(document.findBlockByNumber, range(1, document.blockCount())):
        style = block.blockFormat()
        style.setNonBreakableLines(False)
        if style.headingLevel():
            style.setTopMargin(20)
            style.setBottomMargin(6)
        QTextCursor(block).setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            frame = table.format()
            frame.setCellPadding(5)
            frame.setBorderBrush(lines)
            frame.setBorderCollapse(True)
            frame.setTopMargin(6)
            frame.setBottomMargin(6)
            table.setFormat(frame)
