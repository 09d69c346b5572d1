"""The command palette: any menu item, found by typing a part of its name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from editor.base.translation import tr, without_mnemonic
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.lines import Lines

_WIDTH, _ROWS = 40, 10  # in lines of text
_TOP = 70


class PaletteItem(NamedTuple):
    """A command, and the menus that lead to it."""

    action: QAction
    name: str
    path: str


class CommandPalette(QWidget):
    """Lists the commands that can be used now, and runs the chosen one."""

    def __init__(self, window: QWidget, menus: Iterable[QMenu]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        submenus = {menu.menuAction(): menu for menu in window.findChildren(QMenu)}
        items: dict[QAction, PaletteItem] = {}
        for menu in menus:
            for item in _items_in(menu, [], submenus):
                items.setdefault(item.action, item)
        self._items = list(items.values())
        self._found: list[PaletteItem] = []
        self._field = QLineEdit(placeholderText=tr("Type a command, such as “replace” or “dark”"))
        self._field.setAccessibleName(tr("Command"))
        self._field.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self._list = Lines(tr("Commands"), ("", "", ""), selectable=True, prose=0)
        self._list.horizontalHeader().hide()
        self._list.setAlternatingRowColors(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setSelectionMode(Lines.SelectionMode.SingleSelection)
        look.styled(self._list, "quiet")
        self._nothing = look.label(tr("No command of that name can be used now."), muted=True)
        self._nothing.setIndent(theme.GAP)
        frame = look.frame("popup")
        boxes.stack(self._field, self._list, self._nothing, on=frame, margins=(theme.GAP,) * 4, gap=6)
        boxes.stack(frame, on=self)
        self._field.textChanged.connect(self._search)
        self._list.clicked.connect(self._run)
        self.setFixedWidth(min(_WIDTH * self.fontMetrics().height(), window.width()))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, _TOP)))
        self._field.setFocus()
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handles the keys that the search field ignores."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._list.keyPressEvent(event)
        elif is_enter(event) and self._found:
            self._run()
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        action = self._found[self._list.currentIndex().row()].action
        self.close()
        QTimer.singleShot(0, action, action.trigger)  # once the focus is back where it was

    def _search(self) -> None:
        """Lists the matching commands: first those whose own name has all the words, and shorter names first."""

        def rank(item: PaletteItem) -> tuple[bool, int]:
            name = item.name.casefold()
            return not all(word in name for word in words), len(name) if words else 0

        def line(number: int) -> tuple[str, str, str]:
            item = self._found[number]
            return item.name, item.path, item.action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)

        words = self._field.text().casefold().split()
        matching = (
            item for item in self._items if all(word in f"{item.name} {item.path}".casefold() for word in words)
        )
        self._found = sorted(matching, key=rank)
        self._list.show_lines(len(self._found), line)
        self._list.selectRow(0)
        self._list.setVisible(bool(self._found))
        self._nothing.setVisible(not self._found)
        self._list.setFixedHeight(
            min(max(len(self._found), 1), _ROWS) * self._list.verticalHeader().defaultSectionSize()
        )
        self.setFixedHeight(self._field.sizeHint().height() + self._list.height() + 3 * theme.GAP)


def _items_in(menu: QMenu, above: list[str], submenus: Mapping[QAction, QMenu]) -> Iterator[PaletteItem]:
    menu.aboutToShow.emit()  # some menus add their items on this signal
    path = [*above, without_mnemonic(menu.title())]
    for action in menu.actions():
        if action in submenus:
            yield from _items_in(submenus[action], path, submenus) if action.isEnabled() else ()
        elif action.isEnabled() and not action.isSeparator():
            yield PaletteItem(action, without_mnemonic(action.text()), " ▸ ".join(path))
