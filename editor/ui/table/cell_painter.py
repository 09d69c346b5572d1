"""How the table's cells look."""

import re
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.base.translation import tr
from editor.model.severity import Severity
from editor.model.values import priorities, urls
from editor.ui.style import look, theme
from editor.ui.table.columns import (
    DATE,
    FIELD_COLUMNS,
    FIGURE_COLUMNS,
    FILE,
    FIRST_DETAIL,
    FREQUENCY,
    PRIORITY,
    STATE,
    URL,
)
from editor.ui.table.model import TableModel
from editor.ui.widgets.lists.item_roles import Index

PADDING = 8
CONTROL_WIDTH = 24
_CONTROLS = {DATE: "calendar", FREQUENCY: "chevron-down", PRIORITY: "steps", FILE: "chevron-down"}
_DETAIL_CONTROLS = {"date": "calendar", "flag": "chevron-down", "language": "chevron-down"}
_DOT = 5
_USUAL_IN_FILE_NAMES = re.compile(r"sitemap[-_]|[-_/]sitemap|\.xml|\.gz", re.I)
_USUAL_PATH = 44  # characters. If the site's address would leave less room than that, no row shows it.


class CellState(NamedTuple):
    """What the view knows about a cell."""

    is_selected: bool
    is_in_current_row: bool
    is_in_pointed_row: bool
    has_focus: bool


class CellPainter:
    """Paints one cell. The delegate makes a new CellPainter for each cell."""

    def __init__(self, painter: QPainter, model: TableModel, index: Index, rect: QRect) -> None:
        self._painter, self._model, self._place, self._rect = painter, model, index.row(), rect
        self._entry, self._column = model.entry_at(index.row()), index.column()
        self._colours = theme.colours()

    def paint(self, state: CellState) -> None:
        painter, rect, column = self._painter, self._rect, self._column
        severity = self._model.severity_at(self._place, column)
        self._paint_ground(state, severity)
        if column == STATE:
            if severity:
                look.draw_icon(painter, look.severity_icon(severity), rect.center())
        else:
            control = (state.is_in_pointed_row or state.is_in_current_row) and control_icon(self._model, column)
            self._paint_value(rect.adjusted(PADDING, 0, -CONTROL_WIDTH if control else -PADDING, 0), severity)
            if control:
                look.draw_icon(painter, look.icon(control, "muted"), control_rect(rect).center(), 14)
        if self._model.is_changed(self._place, column):
            dot = QRectF(rect.left() + 1, rect.center().y() - _DOT / 2 + 0.5, _DOT, _DOT)
            look.fill_rounded(painter, dot, self._colours.accent, _DOT / 2)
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
        text = self._model.text(self._place, column) or ""
        ink = look.severity_colour(severity) if severity else colours.text
        if (cells := self._model.item_cells) and column >= FIRST_DETAIL:
            if not text:
                is_missing = cells.is_missing(self._place, column)
                blank_ink = look.severity_colour(Severity.WARNING) if is_missing else colours.muted
                look.draw_text(painter, room, tr("missing") if is_missing else "—", ink if severity else blank_ink)
            elif cells.detail_in(column).type == "address":
                self._paint_url(room, text, ink)
            elif cells.detail_in(column).type == "date" and not severity:
                self._paint_date(room, text)
            else:
                look.draw_text(painter, room, text, ink)
        elif column == URL and entry.loc:
            is_a_repeat = cells and self._place and self._model.entry_at(self._place - 1) is entry
            self._paint_url(room, text, colours.muted if is_a_repeat else colours.text)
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

    def _paint_url(self, room: QRect, text: str, ink: QColor) -> None:
        """Paints the site's own host dimmed, in all rows or in none. Any other host or scheme is always shown."""
        painter, metrics = self._painter, self._painter.fontMetrics()
        origin = urls.origin_of(self._model.state.working.site)
        if origin and text.startswith(f"{origin}/"):
            host, text = origin.partition("://")[2], text.removeprefix(origin)
            left_over = room.width() - metrics.horizontalAdvance(host)
            if not self._model.item_cells and left_over > _USUAL_PATH * metrics.averageCharWidth():
                room = room.adjusted(look.draw_text(painter, room, host, self._colours.muted), 0, 1, 0)
        look.draw_text(painter, room, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room.width()), ink)

    def _paint_date(self, room: QRect, text: str) -> None:
        """Paints the time dimmed: whole, or as hours and minutes, or not at all. The tooltip and the editor have it."""
        day, time, width_of = text[:10], text[10:], self._painter.fontMetrics().horizontalAdvance
        room_left = room.adjusted(look.draw_text(self._painter, room, day, self._colours.text), 0, 0, 0)
        if time:
            spare = self._rect.right() - CONTROL_WIDTH - room_left.left()  # alike with and without the control
            shown = next((part for part in (time, f" {time[1:6]}") if width_of(part) < spare), "")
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


def control_icon(model: TableModel, column: int) -> str | None:
    """The icon of the calendar, list or spin box that the column's cells have."""
    if model.item_cells and column >= FIRST_DETAIL:
        return _DETAIL_CONTROLS.get(model.item_cells.detail_in(column).type)
    return _CONTROLS.get(column)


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
