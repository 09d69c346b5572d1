"""A dialog for ticking items in a list."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.style import look


class Tick(NamedTuple):
    """One line of a checklist."""

    text: str
    ticked: bool | None  # None if the line is disabled
    tip: str = ""
    icon: QIcon | None = None


class ChecklistDialog(FormDialog):
    """Asks the user to tick items in a list."""

    def __init__(self, parent: QWidget, title: str, verb: str, note: str, ticks: Iterable[Tick]) -> None:
        self._list = QListWidget()
        self._list.setAccessibleName(title)
        self._list.setSpacing(1)
        super().__init__(parent, title, verb, self._list)
        self.resize(600, 480)
        self.form.note(note)
        for tick in ticks:
            item = QListWidgetItem(tick.icon or QIcon(), tick.text, self._list)
            item.setToolTip(look.tooltip(tick.tip))
            item.setCheckState(Qt.CheckState.Checked if tick.ticked else Qt.CheckState.Unchecked)
            if tick.ticked is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)

    def ticked(self) -> list[bool]:
        return [self._list.item(row).checkState() is Qt.CheckState.Checked for row in range(self._list.count())]
