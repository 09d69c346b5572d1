"""The form for the selected images, videos or news items."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from editor.base.translation import tr
from editor.model.extensions.item_kinds import Detail
from editor.model.pages.typed_details import shown_detail
from editor.model.severity import Severity
from editor.operations.items.grid import Problems
from editor.operations.items.media_grid import MediaGrid
from editor.ui.style import boxes, look
from editor.ui.widgets.detail_editors import DetailEditor, editor_for
from editor.ui.widgets.value_editors import NOT_SET, DateEditor, ListEditor

_USUAL = ("family_friendly",)


class ItemForm(QWidget):
    """Shows the details that are usual, needed or set. A link unfolds the others."""

    entered = Signal(object, object, str)  # whatever `show_items` was told is shown, the detail, and the text

    def __init__(self, grid: MediaGrid) -> None:
        super().__init__()
        self._grid, self._subject, self._is_unfolded = grid, object(), False
        self._editors = {detail: editor_for(detail) for detail in grid.details}
        self._shown: dict[Detail, str] = {}
        self._boxes = {detail: self._box_for(detail, editor) for detail, editor in self._editors.items()}
        self._more = look.link(tr("+ More details"), self._unfold)
        boxes.stack(*self._boxes.values(), boxes.row(self._more, None), on=self, gap=8)

    def show_items(self, subject: object, items: Sequence[str], problems: Problems) -> None:
        """A detail in which the items differ is blank, and unchanged until one is entered."""
        self._subject, needed = subject, [group[0] for group in self._grid.kind.required]
        for number, (detail, editor) in enumerate(self._editors.items()):
            first = self._grid.value(items[0], detail)
            is_mixed = any(self._grid.value(item, detail) != first for item in items)
            editor.setPlaceholderText(tr("Mixed") if is_mixed else detail.example or NOT_SET)
            editor.set_value("" if is_mixed else shown_detail(detail, first))
            if isinstance(editor, QLineEdit) and not editor.hasFocus():
                editor.setCursorPosition(0)
            elif isinstance(editor, ListEditor) and is_mixed:
                editor.setCurrentIndex(-1)
            self._shown[detail] = editor.value()
            severities = (rule.severity for rule in problems.get(detail, ()) if rule.severity > Severity.NOTE)
            look.styled(editor, severity=max(severities, default=None))
            is_wanted = number < self._grid.main_count or detail.name in (*needed, *_USUAL) or bool(first) or is_mixed
            self._boxes[detail].setVisible(is_wanted or self._is_unfolded or editor.hasFocus())
        self._more.setVisible(any(box.isHidden() for box in self._boxes.values()))

    def finish_editing(self) -> None:
        for detail in self._shown:
            self._finish(detail)

    def _finish(self, detail: Detail) -> None:
        if detail in self._shown and (text := self._editors[detail].value()) != self._shown[detail]:
            self._shown[detail] = text
            self.entered.emit(self._subject, detail, text)

    def _unfold(self) -> None:
        self._is_unfolded, hidden = True, [detail for detail, box in self._boxes.items() if box.isHidden()]
        for detail in hidden:
            self._boxes[detail].show()
        self._editors[hidden[0]].setFocus()
        self._more.hide()

    def _box_for(self, detail: Detail, editor: DetailEditor) -> QWidget:
        finish = partial(self._finish, detail)
        if isinstance(editor, ListEditor):
            editor.activated.connect(lambda: finish())
        else:
            editor.editingFinished.connect(finish)
        if isinstance(editor, DateEditor):
            editor.chosen.connect(finish)
        editor.setAccessibleName(detail.title)
        editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        boxes.stack(look.label(detail.title, wrap=False, muted=True), editor, on=(box := QWidget()), gap=2)
        return box
