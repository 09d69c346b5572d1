"""The undo history. Unlike QUndoView it only signals the chosen step, so that a large one can run as a job."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QListWidget

from editor.base.translation import tr
from editor.ui.style import look


class HistoryPanel(QListWidget):
    """Lists the steps that can be undone and redone."""

    step_chosen = Signal(int)

    def __init__(self, stack: QUndoStack) -> None:
        super().__init__()
        self.setAccessibleName(tr("History"))
        look.styled(self, "bare")
        self.setUniformItemSizes(True)
        self._stack = stack
        self.addItem(tr("As opened"))
        self.currentRowChanged.connect(self.step_chosen)
        stack.indexChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Updates the list from the stack. Only the last step can be new, so earlier items are left alone."""
        stack = self._stack
        with QSignalBlocker(self):
            while self.count() > stack.count() + 1:
                self.takeItem(self.count() - 1)
            self.addItems([stack.text(step) for step in range(self.count() - 1, stack.count())])
            if stack.count():
                self.item(stack.count()).setText(stack.text(stack.count() - 1))
            self.setCurrentRow(stack.index())
