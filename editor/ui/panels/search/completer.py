"""Completing the terms of a filter as they are typed."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit

from editor.query import filter_text


class TermCompleter(QCompleter):
    """Completes the last term of a filter."""

    def __init__(self, box: QLineEdit) -> None:
        super().__init__(box)
        self._box = box
        self.setModel(QStringListModel(filter_text.completions(), self))
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setWidget(box)
        self.activated[str].connect(self._insert)  # type: ignore[index]
        box.textEdited.connect(self._offer)

    def _last_term(self) -> str:
        return self._box.text().rpartition(" ")[2].removeprefix("-")

    def _offer(self) -> None:
        term = self._last_term()
        self.setCompletionPrefix(term)
        if len(term) > 1 and self.completionCount() and self.currentCompletion() != term:
            self.complete()
        elif popup := self.popup():
            popup.hide()

    def _insert(self, completion: str) -> None:
        self._box.setText(self._box.text().removesuffix(self._last_term()) + completion)
