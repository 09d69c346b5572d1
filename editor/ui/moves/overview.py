"""The left of the workbench: how far the move is, and the patterns that were found."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.moves.site_move import State
from editor.ui.moves.move_state import MoveState
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.lists.count_list import CountedLine, CountList
from editor.ui.widgets.lists.side_panel import SidePanel
from editor.ui.widgets.section import Section

STATE_TITLES: dict[State, str] = {
    "doubtful": tr("To decide"),
    "unmatched": tr("No match"),
    "accepted": tr("Accepted"),
    "gone": tr("Gone for good"),
    "left": tr("Left alone"),
    "sure": tr("Sure"),
}
_MOST_PATTERNS = 200


class Overview(SidePanel):
    """A click shows those pages. A group is a state, or a pattern's name."""

    group_chosen = Signal(str)

    def __init__(self, state: MoveState) -> None:
        self._heading = look.label(muted=True)
        self._heading.setFont(theme.font(0.88, bold=True))
        self._bar = look.styled(QProgressBar(textVisible=False), "done")
        self._bar.setAccessibleName(tr("Decided"))
        self._states = CountList(tr("Pages"), most=len(get_args(State)))
        self._patterns = CountList(tr("Patterns"), most=12)
        self._found = Section(tr("Patterns found"), self._patterns, indent=theme.GAP)
        progress = QWidget()
        boxes.stack(self._heading, self._bar, on=progress, margins=(theme.GAP, 0, theme.GAP, 0), gap=theme.GAP)
        super().__init__(tr("Overview"), progress, self._states, self._found, margin=theme.GAP)
        self._state = state
        self._states.chosen.connect(self.group_chosen)
        self._patterns.chosen.connect(self.group_chosen)
        self._patterns.ticked.connect(state.switch)

    def show_counts(self, group: str) -> None:
        move = self._state.move
        counts = move.counts
        total = counts.total()
        self._heading.setText(trn("{count} page left its address", "{count} pages left their address", total).upper())
        self._bar.setMaximum(max(total, 1))
        self._bar.setValue(total - move.open_count)
        self._states.show_lines(
            [
                CountedLine(state, title, counts[state], is_chosen=state == group)
                for state, title in STATE_TITLES.items()
                if state != "left" or counts[state] or group == state
            ]
        )
        patterns = [self._line_of(name, group) for name in list(move.patterns)[:_MOST_PATTERNS]]
        self._patterns.show_lines(patterns)
        self._found.setVisible(bool(patterns))

    def _line_of(self, name: str, group: str) -> CountedLine:
        move = self._state.move
        is_on = move.is_on(name)
        hint = tr("Untick it to decide on each page.") if is_on else tr("Tick it to accept all its pages.")
        size = len(move.patterns[name].pages)
        return CountedLine(name, printable(name), size, tip=f"{name}. {hint}", is_chosen=name == group, is_ticked=is_on)
