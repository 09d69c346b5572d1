"""The selected entries' date, frequency and priority, each in its editor."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from editor.base.translation import tr
from editor.checks.checker import Fault
from editor.model.entry import Entry, column
from editor.model.protocol import Field
from editor.ui.style import boxes, look
from editor.ui.table.columns import TITLES, column_of
from editor.ui.widgets.value_editors import NOT_SET, DateEditor, Editor, FrequencyEditor, PriorityEditor


class EntryFields(QWidget):
    """Edits the three fields. Its signal names the entries, since the selection may have changed by then."""

    entered = Signal(object, str, str)  # the entries, the field, and the text

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        date, frequency, priority = DateEditor(), FrequencyEditor(), PriorityEditor()
        self._editors: dict[Field, Editor] = {"lastmod": date, "changefreq": frequency, "priority": priority}
        self.last_editor: QWidget = priority
        self._shown: dict[Field, str] = {}
        self._boxes = {field: _under_its_title(editor, field) for field, editor in self._editors.items()}
        hints = boxes.row(self._boxes["changefreq"], self._boxes["priority"])
        hints.setStretch(0, 1)
        hints.setStretch(1, 1)
        boxes.stack(self._boxes["lastmod"], hints, on=self, gap=6)  # a date with its time needs the whole width
        for signal in (
            date.editingFinished,
            date.chosen,
            frequency.activated,
            priority.editingFinished,
            priority.stepped,
        ):
            signal.connect(lambda *_: self.finish_editing())

    def show_entries(self, entries: Sequence[Entry], faults: Sequence[Fault]) -> None:
        """Shows the entries' values. A field in which they differ is blank, and unchanged until one is entered."""
        self._entries, first = entries, entries[0]
        for field, editor in self._editors.items():
            first_value = first.value(field)
            is_mixed = any(value != first_value for value in column(entries, field))
            self._boxes[field].setVisible(field in first.layout.fields)
            editor.setPlaceholderText(tr("Mixed") if is_mixed else NOT_SET)
            editor.set_value("" if is_mixed else first_value or "")
            if is_mixed and isinstance(editor, FrequencyEditor):
                editor.setCurrentIndex(-1)
            self._shown[field] = editor.value()
            if line := editor if isinstance(editor, QLineEdit) else editor.findChild(QLineEdit):
                line.setCursorPosition(0 if not editor.hasFocus() else len(line.text()))
            gravest = max((fault.rule.severity for fault in faults if fault.subject == field), default=None)
            look.styled(editor, severity=gravest)

    def finish_editing(self) -> None:
        for field, editor in self._editors.items():
            if self._entries and editor.value() != self._shown[field]:
                self._shown[field] = editor.value()
                self.entered.emit(self._entries, field, editor.value())


def _under_its_title(editor: Editor, field: Field) -> QWidget:
    box, title = QWidget(), TITLES[column_of(field)]
    editor.setAccessibleName(title)
    editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
    boxes.stack(look.label(title, wrap=False, muted=True), editor, on=box, gap=2)
    return box
