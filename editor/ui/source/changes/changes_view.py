"""What Save will change, as a card for each entry."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from editor.base.translation import tr
from editor.base.words import printable
from editor.lines.change_groups import ChangeGroup, Comparison, Member
from editor.lines.disk_files import is_saved_as_a_list
from editor.lines.pending_changes import FileChanges, Pair
from editor.lines.segments import HEAD, Position, Segments
from editor.model.pages.page_names import page_name
from editor.ui.source.block_view import BlockView
from editor.ui.source.changes.change_card import ChangeCard, repair_sentences
from editor.ui.source.changes.summary_line import SummaryLine
from editor.ui.state.document_state import DocumentState
from editor.ui.widgets.focus import is_enter, is_menu_key
from editor.ui.widgets.notices import Offer

_MOST_UNFOLDED = 5  # cards. More than these begin folded into the lines of the summary.


class ChangesView(BlockView[ChangeCard | SummaryLine]):
    """Shows each line of the summary, above its cards if it is unfolded. The arrow keys go from one to the next."""

    row_chosen = Signal(int)
    xml_requested = Signal(int, Position)  # in this file
    revert_requested = Signal(FileChanges, tuple)  # and the Pair

    def __init__(self, state: DocumentState) -> None:
        super().__init__(tr("Changes"))
        self._state = state
        self._changes: Sequence[FileChanges] = ()
        self._groups: Sequence[ChangeGroup] = ()
        self._starts = [0]  # the place of each group's line
        self._folds: dict[object, bool] = {}  # whether a group is open, where the user has said
        self.current = 0
        state.opened.connect(self._folds.clear)

    @property
    def card_count(self) -> int:
        return sum(len(group.members) for group in self._groups)

    def show_changes(self, comparison: Comparison | None, placeholder: str) -> None:
        (self._changes, self._groups), self.placeholder = comparison or ((), ()), placeholder
        self._arrange()

    def follow(self, row: int) -> None:
        """Goes to the card of a row, if it has one and that is unfolded."""
        document = self._state.working.document
        file = document.entries[row].file
        segment = Segments(document, file).segment_of(row)
        for start, group in zip(self._starts, self._groups, strict=False):
            places = [(changes.file, new) for changes, (_, new) in group.members] if self._is_open(group) else []
            if (file, segment) in places:
                self.current = start + 1 + places.index((file, segment))
                self.bring_into_view(self.current, centred=True)

    def copy(self) -> None:
        if self.block_count:
            QApplication.clipboard().setText(self.block(self.current).text)

    def make_block(self, place: int) -> ChangeCard | SummaryLine:
        group, member = self._at(place)
        if member is None:
            return SummaryLine(group.title, self.viewport().width(), is_open=self._is_open(group))
        changes, pair = member
        working, offers = self._state.working, list[Offer]()
        if pair[1] is not None and not is_saved_as_a_list(working, changes.file):
            offers.append((tr("Show in XML"), partial(self._show_in_xml, changes, pair)))
        if changes.is_edited(pair) and not self._is_made_by_saving(changes, pair):
            offers.append((tr("Revert"), partial(self.revert_requested.emit, changes, pair)))
        name = printable(working.document.files[changes.file].name) if len(working.sources) > 1 else ""
        return ChangeCard(changes, pair, self._title_of(changes, pair), name, self.viewport().width(), offers)

    def paint_block(self, painter: QPainter, place: int, block: ChangeCard | SummaryLine) -> None:
        block.paint(painter, is_current=place == self.current and self.hasFocus())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        link = self.link_at(point) if event.button() is Qt.MouseButton.LeftButton else None
        if found := self.block_at(point):
            self._choose(found[0])
            if event.button() is Qt.MouseButton.LeftButton and found[1].y() < self.block(found[0]).height:
                self._fold()
        if link:
            link.act()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """Ignores the second click, since the next card's Revert may be under the pointer by then."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at_links(event.position().toPoint(), Qt.CursorShape.ArrowCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = max(len(list(self.in_sight())) - 1, 1)
        steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_PageDown: page, Qt.Key.Key_End: self.block_count}
        steps |= {Qt.Key.Key_Up: -1, Qt.Key.Key_PageUp: -page, Qt.Key.Key_Home: -self.block_count}
        if self.block_count and event.key() in steps:
            self._choose(min(max(self.current + steps[event.key()], 0), self.block_count - 1))
            self.bring_into_view(self.current)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold(event.key() == Qt.Key.Key_Right)
        elif (is_enter(event) or event.key() == Qt.Key.Key_Space) and self._is_on_a_summary_line():
            self._fold()
        elif is_menu_key(event) or is_enter(event):
            self._show_menu(self.point_of(self.current))
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() is QContextMenuEvent.Reason.Keyboard
        self._show_menu(self.point_of(self.current) if is_by_key else event.globalPos())

    def _show_menu(self, point: QPoint) -> None:
        if self.block_count:
            menu = self.menu_of(self.current)
            menu.addAction(tr("&Copy the Lines"), self.copy)
            menu.popup(point)

    def _choose(self, place: int) -> None:
        self.current = place
        self.viewport().update()
        self.setAccessibleDescription(f"{self.block(place).title}\n{self.block(place).text}")
        _, member = self._at(place)
        if member and (entry := member[0].new.entry(member[1][1] or HEAD)):
            self.row_chosen.emit(self._state.working.document.rows_by_id[entry.id])

    def _at(self, place: int) -> tuple[ChangeGroup, Member | None]:
        """The group at a place, and its member if that is a card."""
        number = bisect_right(self._starts, place) - 1
        group, offset = self._groups[number], place - self._starts[number]
        return group, group.members[offset - 1] if offset else None

    def _is_on_a_summary_line(self) -> bool:
        return bool(self.block_count) and self._at(self.current)[1] is None

    def _is_open(self, group: ChangeGroup) -> bool:
        return self._folds.get(group.key, self._begin_unfolded)

    def _fold(self, is_open: bool | None = None) -> None:
        """Folds or unfolds the current line of the summary. Without `is_open`, it does whichever it can."""
        if self._is_on_a_summary_line():
            group, _ = self._at(self.current)
            self._folds[group.key] = not self._is_open(group) if is_open is None else is_open
            self._arrange()

    def _arrange(self) -> None:
        self._begin_unfolded = self.card_count <= _MOST_UNFOLDED
        sizes = (1 + len(group.members) * self._is_open(group) for group in self._groups)
        self._starts = list(accumulate(sizes, initial=0))
        self.block_count = self._starts[-1]
        self.current = min(self.current, self.block_count - 1) if self.block_count else self.current
        self.lay_out()

    def _show_in_xml(self, changes: FileChanges, pair: Pair) -> None:
        added = [line for run in changes.lines_of(pair) for line in run.added]
        self.xml_requested.emit(changes.file, Position(pair[1] or HEAD, added[0].start if added else 0))

    def _is_made_by_saving(self, changes: FileChanges, pair: Pair) -> bool:
        """Whether Save itself makes this change: an index's new date, or the head or tail of a new file."""
        document, entry = self._state.working.document, changes.new.entry(pair[1] or HEAD)
        if entry is None:
            return (
                pair[0] is not None
                and pair[0] in changes.disk.segments.respelt
                and not changes.disk.segments.text(pair[0])
            )
        own = document.entries[document.rows_by_id[entry.id]]
        return own != entry and pair[0] is not None and own == changes.disk.segments.entry(pair[0])

    def _title_of(self, changes: FileChanges, pair: Pair) -> str:
        old, new = pair
        if not changes.is_edited(pair):
            repairs = changes.repairs_in(pair)
            return repair_sentences(repairs[0])[0] if repairs else tr("Part of a repair that begins elsewhere")
        entry = changes.entry_of(pair)
        if entry is None:
            return tr("The beginning of the file") if new == HEAD else tr("The end of the file")
        page = page_name(entry.loc, self._state.working.site)
        if old is not None and new is not None:
            was = changes.disk.segments.entry(old)
            if was and was.xml == entry.xml and was.gap != entry.gap:
                return tr("Between entries")
            is_a_date = self._is_made_by_saving(changes, pair)
            return tr("{page} gets the time of saving as its date", page=page) if is_a_date else page
        if new is None:
            is_moved = entry.id in self._state.working.document.rows_by_id
            return tr("Moved away: {page}", page=page) if is_moved else tr("Deleted: {page}", page=page)
        is_moved = any(home.disk.segment_with(entry.id) for home in self._changes)
        return tr("Moved here: {page}", page=page) if is_moved else tr("Added: {page}", page=page)
