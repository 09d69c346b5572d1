"""The three panes of the workbench, and which pages they show."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from editor.base.translation import tr, trn
from editor.moves.page_search import PageSearch
from editor.moves.pairing.page import Page
from editor.moves.site_move import OPEN
from editor.ui.moves.candidates import Candidates
from editor.ui.moves.move_state import MoveState
from editor.ui.moves.overview import STATE_TITLES, Overview
from editor.ui.moves.page_list import Folded, Line, PageList
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.notices import Notices

_KEYS = {
    "Enter": tr("accept"),
    "1 2 3": tr("choose"),
    "/": tr("search"),
    "G": tr("gone for good"),
    "L": tr("leave alone"),
    "Ctrl+Z": tr("undo"),
}


class Board(QSplitter):
    """Shows one group of pages at a time: those in one state, those of one pattern, or all that a search finds."""

    chosen_changed = Signal()
    search_ended = Signal()

    def __init__(self, state: MoveState) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._state = state
        counts = state.move.counts
        self._group: str = next((name for name in OPEN if counts[name]), "sure")
        self._wanted = ""
        self._search: PageSearch | None = None
        self._overview, self.pages, self.candidates = Overview(state), PageList(state), Candidates(state)
        self.notices = Notices()
        middle = QWidget()
        boxes.stack(self.pages, self.notices, _key_hints(), on=middle).setStretchFactor(self.pages, 1)
        for pane in (self._overview, middle, self.candidates):
            self.addWidget(pane)
        self.setSizes([270, 760, 340])
        self._overview.group_chosen.connect(self.show_group)
        self.pages.search_wanted.connect(self.candidates.field.setFocus)
        self.pages.pattern_opened.connect(self.show_group)
        self.pages.chosen_changed.connect(self._follow_the_selection)
        self.candidates.finished.connect(self.pages.setFocus)
        state.changed.connect(self._go_on)
        state.revisited.connect(self._reveal)
        self._show(0)

    def show_group(self, group: str) -> None:
        self._group, self._wanted = group, ""
        self.search_ended.emit()
        self._show(0)
        self.pages.setFocus()

    def find_pages(self, text: str) -> None:
        """Shows the old pages that have these words, or whose targets have, whatever has become of them."""
        self._wanted = text.strip()
        self._show(0)

    def end_the_search(self) -> None:
        self.show_group(self._group)

    def _go_on(self) -> None:
        """A page that has left the list makes room for the next, which is then selected."""
        self._search = None
        self._show(self.pages.first_chosen_place)

    def _reveal(self, pages: Sequence[Page]) -> None:
        if not pages:
            return
        if pages[0] not in self._lines():
            self.show_group(self._state.move.outcomes[pages[0]].state)
        lines = self._lines()
        self._show(lines.index(pages[0]) if pages[0] in lines else 0)

    def _show(self, place: int) -> None:
        self._overview.show_counts("" if self._wanted else self._group)
        self.pages.when_empty = self._about_an_empty_list()
        self.pages.show_lines(self._lines(), place)

    def _lines(self) -> Sequence[Line]:
        move = self._state.move
        if self._wanted:
            self._search = self._search or PageSearch(move.outcomes, lambda page: move.outcomes[page].target)
            return self._search.find(self._wanted)
        if self._group not in STATE_TITLES:
            return move.patterns[self._group].pages
        pages = [page for page, outcome in move.outcomes.items() if outcome.state == self._group]
        return self._folded(pages) if self._group == "sure" else pages

    def _folded(self, pages: Sequence[Page]) -> list[Line]:
        names = {page: name for name, pattern in self._state.move.patterns.items() for page in pattern.pages}
        sizes = Counter(names[page] for page in pages if page in names)
        return [*(Folded(*pattern) for pattern in sizes.most_common()), *(page for page in pages if page not in names)]

    def _about_an_empty_list(self) -> str:
        counts = self._state.move.counts
        if self._wanted:
            return tr("No old page has these words.")
        if not counts.total():
            return tr("No page has left its address.")
        if self._group == "doubtful" and counts["unmatched"]:
            return trn(
                "No suggestion is left. {count} page has no match.",
                "No suggestion is left. {count} pages have no match.",
                counts["unmatched"],
            )
        if not counts["doubtful"] and self._group in OPEN:
            return tr("All are decided. Export the redirects, load them into your server, and verify them.")
        return tr("No page is here.")

    def _follow_the_selection(self) -> None:
        self.candidates.show_pages(self.pages.chosen)
        self.chosen_changed.emit()


def _key_hints() -> QWidget:
    hints = look.label(
        "      ".join(f"{key}\xa0\xa0{meaning}".replace(" ", "\xa0") for key, meaning in _KEYS.items()), muted=True
    )
    hints.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    footer = look.frame("footer")
    boxes.row(hints, on=footer, margins=(18, theme.GAP + 2, theme.GAP, theme.GAP + 2))
    return footer
