"""What was changed to get the file open."""

from editor.base.words import printable, shortened
from editor.ui.panels.lines import Lines
from editor.ui.session import Session


class RepairsPanel(Lines):
    def __init__(self, session: Session) -> None:
        super().__init__("Repairs", ("Line", "Repair", "Before", "After"), prose=1)
        self._session = session
        session.opened.connect(self._refresh)

    def _refresh(self) -> None:
        origins = self._session.origins
        repairs = [
            (f"{origin.name}:" if len(origins) > 1 else "", repair) for origin in origins for repair in origin.repairs
        ]

        def line(number: int) -> list[str]:
            file, repair = repairs[number]
            texts = (printable(shortened(text, 500)) for text in (repair.before, repair.after))
            return [f"{file}{repair.line}", repair.message, *texts]

        self.show_lines(len(repairs), line)
