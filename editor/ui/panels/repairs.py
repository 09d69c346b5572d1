"""What was changed to get the file open."""

from PySide6.QtCore import QModelIndex, Signal

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.formats.common.read_result import Repair
from editor.ui.state.document_state import DocumentState
from editor.ui.style import look
from editor.ui.widgets.lists.difference_delegate import DifferenceDelegate
from editor.ui.widgets.lists.lines import Lines

_BEFORE, _AFTER = 2, 3


class RepairsPanel(Lines):
    """Lists the repairs that the open files needed. Choosing one leads to its line."""

    repair_chosen = Signal(int, Repair)  # with its file

    def __init__(self, state: DocumentState) -> None:
        super().__init__(
            tr("Repairs"), (tr("Line on disk"), tr("Repair"), tr("Before"), tr("After")), selectable=True, prose=1
        )
        look.styled(self, "bare")
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setItemDelegateForColumn(_BEFORE, DifferenceDelegate(self, _AFTER))
        self.setItemDelegateForColumn(_AFTER, DifferenceDelegate(self, _BEFORE))
        self._state = state
        self._repairs: list[tuple[int, Repair]] = []
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)
        state.opened.connect(self._refresh)
        self._refresh()

    def choose_the_first(self) -> None:
        self.selectRow(0)
        self._choose(self.currentIndex())

    def _choose(self, index: QModelIndex) -> None:
        self.repair_chosen.emit(*self._repairs[index.row()])

    def _refresh(self) -> None:
        def line(number: int) -> list[str]:
            file, repair = self._repairs[number]
            texts = (printable(shortened(text, 500)) for text in (repair.before, repair.after))
            return [
                f"{sources[file].name}:{repair.line}" if len(sources) > 1 else str(repair.line),
                repair.message,
                *texts,
            ]

        sources = self._state.working.sources
        self._repairs = [(file, repair) for file, source in enumerate(sources) for repair in source.repairs]
        self.show_lines(len(self._repairs), line)
