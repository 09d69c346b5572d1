"""Prints HTML to a PDF with Qt, which finds a font for every script. It shows no window and needs no screen."""

import sys

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextOption,
)

from editor.base.errors import SitemapError
from editor.base.translation import tr

_DOTS_PER_INCH = 600
_MARGINS = QMarginsF(18, 16, 18, 10)  # in millimetres
_FOOTER_HEIGHT = _DOTS_PER_INCH * 0.4
_FOOTER_COLOUR, _FOOTER_POINTS = "#5b6575", 7


def require_fonts() -> None:
    """Starts Qt if the command line has not, and raises unless there is a font. Call it first on the main thread."""
    if QCoreApplication.instance() is None:
        # Only on Linux does the platform without a screen find the system's fonts.
        QGuiApplication(["sitemap-cli", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    if not QFontDatabase.families():
        raise SitemapError(tr("A PDF needs a font, and this computer has none. Install one, such as DejaVu Sans."))


def printed(html: str, style: str, title: str, footer: str) -> bytes:
    require_fonts()
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setTitle(title)
    writer.setCreator("Sitemap Editor")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    size = QSizeF(writer.width(), writer.height() - _FOOTER_HEIGHT)
    document = _laid_out(html, style, writer, size)
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            top = page * size.height()
            painter.save()
            painter.translate(0, -top)
            document.drawContents(painter, QRectF(0, top, size.width(), size.height()))
            painter.restore()
            below = QRectF(0, size.height(), size.width(), _FOOTER_HEIGHT)
            _draw_the_footer(painter, below, footer, f"{page + 1} / {document.pageCount()}")
    return bytes(output.data().data())


def _laid_out(html: str, style: str, writer: QPdfWriter, size: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setDocumentMargin(0)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)  # a URL is one long word
    document.setDefaultTextOption(wrapping)
    document.setDefaultStyleSheet(style)
    document.setHtml(html)
    document.setPageSize(size)
    return document


def _draw_the_footer(painter: QPainter, area: QRectF, text: str, page_number: str) -> None:
    font = QFont()
    font.setPointSize(_FOOTER_POINTS)
    painter.setFont(font)
    painter.setPen(QColor(_FOOTER_COLOUR))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, round(area.width() * 0.9))
    painter.drawText(area, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, text)
    painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, page_number)
