"""Paints the table's cells, and runs their editors."""

from PySide6.QtCore import QAbstractItemModel, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygon
from PySide6.QtWidgets import QLabel, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.model import dates, priorities
from editor.model.markup import as_value
from editor.model.protocol import FIELD_TITLES, Field
from editor.model.severity import Severity
from editor.ui.table.columns import FILE, PRIORITY, URL, field_of
from editor.ui.table.table_model import TableModel
from editor.ui.widgets import look
from editor.ui.widgets.item_roles import EDIT, Index
from editor.ui.widgets.value_editors import EDITORS, Editor

_OPENED_WITH = "openedWith"
_CORNER = 7
_CURSOR_STATES = QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_Selected
_HINT_WIDTH = 420


def typed_value(field: Field, text: str) -> str | None:
    """A decimal comma and an unambiguous date are respelt. Anything else is taken as typed."""
    value = as_value(text)
    if value and field == "priority":
        return priorities.with_point(value)
    if value and field == "lastmod":
        return dates.now()[:10] if value.lower() == "today" else dates.to_w3c(value) or value
    return value


class CellDelegate(QStyledItemDelegate):
    """Paints priority bars and the marks of changed cells, and opens the editor for each field."""

    def __init__(self, model: TableModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.column() in (URL, FILE):  # their ends tell them apart
            option.textElideMode = Qt.TextElideMode.ElideLeft

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if option.state & _CURSOR_STATES == QStyle.StateFlag.State_HasFocus:
            look.draw_focus(painter, option.rect)
        if not self._model.has_field(index):
            return
        rect = option.rect
        is_selected = option.state & QStyle.StateFlag.State_Selected
        colour = option.palette.highlightedText().color() if is_selected else look.accent()
        if index.column() == PRIORITY:
            text = self._model.entry_at(index.row()).priority
            value = priorities.effective(text)
            left = (
                rect.left() + max(option.fontMetrics.horizontalAdvance(sample) for sample in ("(0.5)", text or "")) + 12
            )
            if value is not None and text != "" and (width := rect.right() - left - 8) > 12:
                track = QRectF(left, rect.center().y() - 2, width, 6)
                painter.fillRect(track, look.faded(colour, 0.15))
                track.setWidth(width * float(value))
                painter.fillRect(track, look.faded(colour, 0.9 if text else 0.3))
        if self._model.is_changed(index):
            corner = rect.topRight()
            painter.save()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon(
                QPolygon([corner + QPoint(1 - _CORNER, 0), corner + QPoint(1, 0), corner + QPoint(1, _CORNER)])
            )
            painter.restore()

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, entry = field_of(index.column()), self._model.entry_at(index.row())
        editor = EDITORS[field](parent)
        editor.setAccessibleName(FIELD_TITLES[field])
        editor.set_value(index.data(EDIT))
        editor.setProperty(_OPENED_WITH, editor.value())
        hint = _Hint(editor)

        def show_verdict() -> None:
            value = (
                entry.value(field)
                if editor.value() == editor.property(_OPENED_WITH)
                else typed_value(field, editor.value())
            )
            rules = self._model.state.working.checker.faults_if(entry, field, value)
            grave = [rule for rule in rules if rule.severity > Severity.NOTE]
            hint.say(grave[0].message if grave else "", grave[0].severity if grave else Severity.NOTE)

        def finish() -> None:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

        editor.edited.connect(show_verdict)
        editor.chosen.connect(finish)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _index: Index) -> None:
        editor.setGeometry(option.rect)
        if isinstance(editor, Editor):
            editor.edited.emit()

    def setEditorData(self, _editor: QWidget, _index: Index) -> None:
        """The editor is filled once, when it is made, so that a repaint can't wipe what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Editor) and editor.value() != editor.property(_OPENED_WITH):
            editor.setProperty(_OPENED_WITH, editor.value())
            model.setData(index, typed_value(field_of(index.column()), editor.value()))


class _Hint(QLabel):
    """What is wrong with the text being typed, right beside it."""

    def __init__(self, editor: QWidget) -> None:
        super().__init__(editor.parentWidget(), textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self.setObjectName("hint")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._editor = editor
        editor.destroyed.connect(self.deleteLater)

    def say(self, message: str, severity: Severity) -> None:
        self.setText(message)
        self._editor.setAccessibleDescription(message)
        room = self.parentWidget()
        if message and room:
            border = look.css(look.severity_colour(severity))
            self.setStyleSheet(
                f"background: palette(base); color: palette(text); border: 2px solid {border}; border-radius: 4px"
            )
            width = min(_HINT_WIDTH, room.width(), self.fontMetrics().horizontalAdvance(message) + 24)
            self.resize(width, self.heightForWidth(width))
            cell = self._editor.geometry()
            fits_below = cell.bottom() + self.height() + 2 < room.height()
            self.move(
                min(cell.left(), room.width() - width),
                cell.bottom() + 2 if fits_below else cell.top() - self.height() - 2,
            )
        self.setVisible(bool(message))
