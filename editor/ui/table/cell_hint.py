"""What is wrong with the value in a cell's editor, right beside it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from editor.checks.rules.rule import Rule
from editor.model.protocol import Field
from editor.model.severity import Severity
from editor.ui.style import boxes, look
from editor.ui.table.typed_values import is_finished
from editor.ui.widgets.value_editors import Editor

_WIDEST = 420


class CellHint(QFrame):
    """Shows one editor's problem. During typing it stays hidden, unless no more typing could fix the value."""

    def __init__(self, editor: Editor, field: Field, faults_of: Callable[[str], list[Rule]]) -> None:
        super().__init__(editor.parentWidget())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._editor, self._field, self._faults_of = editor, field, faults_of
        self._message, self._last_text = look.label(), editor.value()
        boxes.row(self._message, on=self, margins=(8, 5, 8, 5))
        editor.destroyed.connect(self.deleteLater)
        editor.edited.connect(self._judge)
        self.hide()

    def _judge(self) -> None:
        text = self._editor.value()
        was_pasted = len(text) > len(self._last_text) + 1
        self._last_text = text
        rules = self._faults_of(text) if was_pasted or is_finished(self._field, text) else []
        rule = next((rule for rule in rules if rule.severity > Severity.NOTE), None)
        self._message.setText(rule.message if rule else "")
        self._editor.setAccessibleDescription(self._message.text())
        if rule and (room := self.parentWidget()):
            look.styled(self, "toast", tint=rule.severity)
            width = min(_WIDEST, room.width(), self.fontMetrics().horizontalAdvance(rule.message) + 24)
            self.resize(width, self.heightForWidth(width))
            cell = self._editor.geometry()
            fits_below = cell.bottom() + self.height() + 2 < room.height()
            top = cell.bottom() + 2 if fits_below else cell.top() - self.height() - 2
            self.move(min(cell.left(), room.width() - width), top)
        self.setVisible(rule is not None)
