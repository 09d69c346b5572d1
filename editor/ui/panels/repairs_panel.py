"""What was changed to get the file open."""

from editor.base.words import printable, shortened
from editor.ui.state.document_state import DocumentState
from editor.ui.widgets.lines import Lines


class RepairsPanel(Lines):
    """Lists the repairs that the open files needed."""

    def __init__(self, state: DocumentState) -> None:
        super().__init__("Repairs", ("Line", "Repair", "Before", "After"), prose=1)
        self._state = state
        state.opened.connect(self._refresh)

    def _refresh(self) -> None:
        sources = self._state.working.sources
        repairs = [
            (f"{source.name}:" if len(sources) > 1 else "", repair) for source in sources for repair in source.repairs
        ]

        def line(number: int) -> list[str]:
            file, repair = repairs[number]
            texts = (printable(shortened(text, 500)) for text in (repair.before, repair.after))
            return [f"{file}{repair.line}", repair.message, *texts]

        self.show_lines(len(repairs), line)
