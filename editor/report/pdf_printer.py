"""Prints HTML to a PDF with Qt, which finds a font for every script. It shows no window and needs no screen."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QRectF, Qt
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


class Section(NamedTuple):
    """Pieces of HTML, none of which is split between pages. The head is repeated on each page that has a piece."""

    head: str
    pieces: Iterable[str]
    begins_a_page: bool = False


def require_fonts() -> None:
    """Starts Qt if the command line has not, and raises unless there is a font. Call it first on the main thread."""
    if QCoreApplication.instance() is None:
        # Only on Linux does the platform without a screen find the system's fonts.
        QGuiApplication(["sitemap-cli", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    if not QFontDatabase.families():
        raise SitemapError(tr("A PDF needs a font, and this computer has none. Install one, such as DejaVu Sans."))


def printed(sections: Iterable[Section], style: str, title: str, footer: str) -> bytes:
    """Call `require_fonts` first."""
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setTitle(title)
    writer.setCreator("Sitemap Editor")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    below = QRectF(0, writer.height() - _FOOTER_HEIGHT, writer.width(), _FOOTER_HEIGHT)
    pages = _paginated(sections, partial(_laid_out, style=style, writer=writer), below.top())
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            _draw(painter, page)
            _draw_the_footer(painter, below, footer, f"{number} / {len(pages)}")
    return bytes(output.data().data())


def _paginated(
    sections: Iterable[Section], laid_out: Callable[[str], QTextDocument], height: float
) -> list[list[QTextDocument]]:
    """Qt's own pagination would cut through a table's rows."""
    pages: list[list[QTextDocument]] = []
    for section in sections:
        head = laid_out(section.head)
        for number, piece in enumerate(map(laid_out, section.pieces)):
            is_first = number == 0
            added = [head, piece] if is_first else [piece]
            if not pages or (is_first and section.begins_a_page) or _height_of([*pages[-1], *added]) > height:
                pages.append([head, piece])
            else:
                pages[-1] += added
    return pages


def _height_of(parts: Sequence[QTextDocument]) -> float:
    return sum(part.size().height() for part in parts)


def _laid_out(html: str, style: str, writer: QPdfWriter) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setDocumentMargin(0)
    document.setDefaultFont(_font())
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)  # a URL is one long word
    document.setDefaultTextOption(wrapping)
    document.setDefaultStyleSheet(style)
    document.setHtml(html)
    document.setTextWidth(writer.width())
    return document


def _font() -> QFont:
    """Without ligatures, which would spoil a URL that is copied from the PDF."""
    font = QFont()
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _draw(painter: QPainter, parts: Sequence[QTextDocument]) -> None:
    painter.save()
    for part in parts:
        part.drawContents(painter)
        painter.translate(0, part.size().height())
    painter.restore()


def _draw_the_footer(painter: QPainter, area: QRectF, text: str, page_number: str) -> None:
    font = _font()
    font.setPointSize(_FOOTER_POINTS)
    painter.setFont(font)
    painter.setPen(QColor(_FOOTER_COLOUR))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, round(area.width() * 0.9))
    painter.drawText(area, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, text)
    painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, page_number)
