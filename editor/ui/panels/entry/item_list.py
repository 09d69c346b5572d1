"""An entry's images or its language alternates, as lines of text boxes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.markup import as_value
from editor.model.pages.page_names import page_name
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.section import Section
from editor.ui.widgets.value_editors import TextEditor

_MOST_LISTED = 100


class ItemList(QWidget):
    """A titled list whose items are edited in place. Its Add link opens an empty line."""

    edited = Signal(int, object)  # an item's place, and its texts or None to remove it

    def __init__(self, title: str, adding: str, names: Sequence[str]) -> None:
        """`names` says what each of an item's texts is."""
        super().__init__()
        self._names = names
        self._items: Sequence[Sequence[str]] = ()
        self._owner: int | None = None
        self._site: str | None = None
        self._boxes: list[TextEditor] = []
        add = self._add_link = look.link(tr("+ Add"), self.add)
        add.setAccessibleName(adding)
        self._lines = boxes.stack(on=(body := QWidget()))
        boxes.stack(Section(title, body, beside=add), on=self)

    def show_items(self, owner: int, items: Sequence[Sequence[str]], site: str | None) -> None:
        """Shows the items. `owner` is the id of the entry that they belong to."""
        if owner == self._owner and list(map(list, items)) == list(map(list, self._items)):
            return
        self._owner, self._items, self._site = owner, items, site
        focused = next((place for place, box in enumerate(self._boxes) if box.hasFocus()), None)
        for box in self._boxes:
            box.blockSignals(True)
        if self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self._add_link.setFocus()  # or the focus would jump to a distant widget
        self._boxes = []
        boxes.empty(self._lines)
        for place, texts in enumerate(items[:_MOST_LISTED]):
            self._lines.addWidget(self._line(place, texts))
        if len(items) > _MOST_LISTED:
            self._lines.addWidget(look.label(tr("The rest are in the XML."), muted=True))
        if focused is not None and focused < len(self._boxes):
            self._boxes[focused].setFocus()

    def finish_editing(self) -> None:
        for box in self._boxes:
            if box.hasFocus():
                box.editingFinished.emit()

    def add(self) -> None:
        if self._lines.count() <= len(self._items[: _MOST_LISTED + 1]):
            self._lines.addWidget(line := self._line(len(self._items), None))
            line.show()
        if (item := self._lines.itemAt(self._lines.count() - 1)) and (last := item.widget()):
            last.setFocus()

    def _line(self, place: int, texts: Sequence[str] | None) -> QWidget:
        def commit() -> None:
            typed = [as_value(box.text()) or "" for box in fields]
            if all(typed) and any(box.isModified() for box in fields):
                for box in fields:
                    box.setModified(False)
                self.edited.emit(place, typed)
            elif texts is None and fields[0].hasFocus() and typed[0]:
                fields[-1].setFocus()

        line = QWidget()
        fields = [*(TextEditor() for _ in self._names[1:]), _AddressBox(self._site)]
        self._boxes += fields
        for box, name, text in zip(fields, self._names, texts or [""] * len(fields), strict=True):
            box.setText(text)
            box.setPlaceholderText(name)
            box.setAccessibleName(name)
            box.setToolTip(look.tooltip(text))
            box.editingFinished.connect(commit)
            look.styled(box, "quiet" if texts else None)
            if box is not fields[-1]:
                box.setFixedWidth(box.fontMetrics().horizontalAdvance("x-default") + 14)
        row = boxes.row(*fields, on=line, gap=2)
        line.setFocusProxy(fields[0])
        if texts:
            remove = look.icon_button("close", tr("Remove {address}", address=shortened(texts[-1], 200)))
            remove.setToolTip(tr("Remove"))
            remove.clicked.connect(lambda: self.edited.emit(place, None))
            row.addWidget(remove)
        return line


class _AddressBox(TextEditor):
    """Without the focus, it shows only the end of the URL, since URLs begin alike and the panel is narrow."""

    def __init__(self, site: str | None) -> None:
        super().__init__()
        self._site = site

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or not self.text():
            super().paintEvent(event)
            return
        room = self.rect().adjusted(4, 0, -2, 0)
        name = self.fontMetrics().elidedText(
            page_name(self.text(), self._site), Qt.TextElideMode.ElideLeft, room.width()
        )
        with QPainter(self) as painter:
            if self.underMouse():
                look.fill_rounded(painter, self.rect(), theme.colours().hover)
            look.draw_text(painter, room, name, theme.colours().text)
