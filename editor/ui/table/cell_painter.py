"""How the table's cells look."""

import re
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPolygon

from editor.model.severity import Severity
from editor.model.values import priorities, urls
from editor.ui.style import look, theme
from editor.ui.table.columns import DATE, FIELD_COLUMNS, FIGURE_COLUMNS, FILE, FREQUENCY, PRIORITY, STATE, URL
from editor.ui.table.model import TableModel
from editor.ui.widgets.lists.item_roles import Index

PADDING = 8
CONTROL_WIDTH = 24
CONTROL_ICONS = {DATE: "calendar", FREQUENCY: "chevron-down", PRIORITY: "steps", FILE: "chevron-down"}
_CORNER = 6
_USUAL_IN_FILE_NAMES = re.compile(r"sitemap[-_]|[-_]sitemap|\.xml|\.gz", re.I)
_NARROWEST_WITH_HOST = 52  # in characters. In a narrower column no row shows the site's address.


class CellState(NamedTuple):
    """What the view knows about a cell."""

    is_selected: bool
    is_in_current_row: bool
    is_in_pointed_row: bool
    has_focus: bool


class CellPainter:
    """Paints one cell. The delegate makes a new CellPainter for each cell."""

    def __init__(self, painter: QPainter, model: TableModel, index: Index, rect: QRect) -> None:
        self._painter, self._model, self._index, self._rect = painter, model, index, rect
        self._entry, self._column = model.entry_at(index.row()), index.column()
        self._colours = theme.colours()

    def paint(self, state: CellState) -> None:
        painter, rect, column = self._painter, self._rect, self._column
        severity = self._model.severity_at(self._entry, column)
        self._paint_ground(state, severity)
        if column == STATE:
            if severity:
                look.draw_icon(painter, look.severity_icon(severity), rect.center())
        else:
            has_control = column in CONTROL_ICONS and (state.is_in_pointed_row or state.is_in_current_row)
            self._paint_value(rect.adjusted(PADDING, 0, -CONTROL_WIDTH if has_control else -PADDING, 0), severity)
            if has_control:
                look.draw_icon(painter, look.icon(CONTROL_ICONS[column], "muted"), control_rect(rect).center(), 14)
        if column in FIELD_COLUMNS and self._model.is_changed(self._index):
            self._paint_corner()
        if state.has_focus:
            look.draw_focus(painter, rect)

    def _paint_ground(self, state: CellState, severity: Severity | None) -> None:
        painter, rect, colours = self._painter, self._rect, self._colours
        if ground := ground_of(state) or (self._model.was_revisited(self._entry) and colours.current_row):
            painter.fillRect(rect, ground)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.rule)
        if severity and self._column != STATE:
            look.fill_rounded(painter, rect.adjusted(2, 3, -2, -4), look.tint(severity), 4)

    def _paint_value(self, room: QRect, severity: Severity | None) -> None:
        painter, colours, column, entry = self._painter, self._colours, self._column, self._entry
        text = self._model.text(entry, column) or ""
        ink = look.severity_colour(severity) if severity else colours.text
        if column == URL and entry.loc:
            self._paint_url(room, text)
        elif column in FIELD_COLUMNS and not entry[column]:
            is_unset = column != URL and entry[column] is None
            look.draw_text(painter, room, "—" if is_unset else text, ink if severity else colours.muted)
        elif column == DATE and not severity:
            self._paint_date(room, text)
        elif column == FILE:
            self._paint_file(room, text)
        else:
            width = look.draw_text(painter, room, text, ink, on_the_right=column in FIGURE_COLUMNS)
            if column == PRIORITY:
                self._paint_bar(room.left() + max(width, painter.fontMetrics().horizontalAdvance("0.00")) + 4)

    def _paint_url(self, room: QRect, text: str) -> None:
        """Paints the site's own host dimmed, and shortens it first. Any other host or scheme is shown in full."""
        painter, metrics = self._painter, self._painter.fontMetrics()
        origin = urls.origin_of(self._model.state.working.site)
        if origin and text.startswith(f"{origin}/"):
            host, text = origin.partition("://")[2], text.removeprefix(origin)
            spare = room.width() - metrics.horizontalAdvance(text)
            if room.width() > _NARROWEST_WITH_HOST * metrics.averageCharWidth() and spare > 0:
                width = look.draw_text(
                    painter, QRect(room.topLeft(), QSize(spare, room.height())), host, self._colours.muted
                )
                room = room.adjusted(width, 0, 1, 0)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
        look.draw_text(painter, room, text, self._colours.text)

    def _paint_date(self, room: QRect, text: str) -> None:
        """Paints the time dimmed, and shortens it before the day."""
        day, time, width_of = text[:10], text[10:], self._painter.fontMetrics().horizontalAdvance
        room_left = room.adjusted(look.draw_text(self._painter, room, day, self._colours.text), 0, 0, 0)
        if time:
            shown = next((part for part in (time, f"{time[:6]}…") if width_of(part) < room_left.width()), "…")
            look.draw_text(self._painter, room_left, shown, self._colours.muted)

    def _paint_file(self, room: QRect, name: str) -> None:
        """Paints a file name. If it is too wide, common parts such as “sitemap-” and “.xml” are dropped first."""
        metrics = self._painter.fontMetrics()
        if metrics.horizontalAdvance(name) > room.width():
            name = _USUAL_IN_FILE_NAMES.sub("", name) or name
        name = metrics.elidedText(name, Qt.TextElideMode.ElideLeft, room.width())
        look.draw_text(self._painter, room, name, self._colours.muted)

    def _paint_bar(self, left: int) -> None:
        value, width = priorities.valid(self._entry.priority), self._rect.right() - CONTROL_WIDTH - left
        if value is not None and width > 16:
            track = QRectF(left, self._rect.center().y() - 2, width, 4)
            look.fill_rounded(self._painter, track, self._colours.rule, 2)
            track.setWidth(width * float(value))
            look.fill_rounded(self._painter, track, self._colours.accent, 2)

    def _paint_corner(self) -> None:
        corner, painter = self._rect.topRight() + QPoint(1, 0), self._painter
        painter.save()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colours.accent)
        painter.drawPolygon(QPolygon([corner - QPoint(_CORNER, 0), corner, corner + QPoint(0, _CORNER)]))
        painter.restore()


def ground_of(state: CellState) -> QColor | None:
    colours = theme.colours()
    if state.is_selected:
        return colours.selection
    if state.is_in_current_row:
        return colours.current_row
    return colours.window if state.is_in_pointed_row else None


def control_rect(cell: QRect) -> QRect:
    """Where a cell's calendar, list or spin box is opened with one click."""
    return cell.adjusted(cell.width() - CONTROL_WIDTH, 0, 0, 0)
