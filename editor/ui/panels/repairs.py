"""What was changed to get the file open."""

from editor.model.words import printable, shortened
from editor.ui.panels.lines import Lines
from editor.ui.session import Session


class RepairsPanel(Lines):
    def __init__(self, session: Session) -> None:
        super().__init__("Repairs", ("Line", "Repair", "Before", "After"))
        self._session = session
        session.opened.connect(self._refresh)

    def _refresh(self) -> None:
        repairs = self._session.origin.repairs

        def line(number: int) -> list[str]:
            repair = repairs[number]
            return [
                f"{repair.line:,}",
                repair.message,
                *(printable(shortened(text, 500)) for text in (repair.before, repair.after)),
            ]

        self.show_lines(len(repairs), line)
