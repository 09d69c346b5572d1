"""The open files as lines, kept current for the views that show them."""

from PySide6.QtCore import QObject

from editor.base.progress import Progress
from editor.lines.change_groups import Comparison, summarised
from editor.lines.disk_files import DiskFiles, PlacedRepair
from editor.lines.file_text import FileText
from editor.lines.line_counts import LineCounts
from editor.lines.line_diff import offset_after_editing
from editor.lines.pending_changes import pending_changes
from editor.lines.segments import HEAD, Segments
from editor.model.change import Change
from editor.ui.state.background_scan import BackgroundScan
from editor.ui.state.document_state import DocumentState

_MOST_FOLLOWED = 200  # entries. After a larger Change, the lines are counted again.
_MOST_COUNTED_AHEAD = 200_000  # entries. Up to here, the lines on disk are counted before anybody asks for them.


class FileLines(QObject):
    """Gives each file's text as it will be saved, and what Save will change. Both are worked out in the background."""

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self.state = state
        self.disks = DiskFiles(state.working)
        self.counts = BackgroundScan(state, self._count)
        self.changes = BackgroundScan(state, self._compare)
        self._are_changes_shown = False
        state.opened.connect(self.counts.forget)
        state.opened.connect(self.look_at_the_disk)
        state.saved.connect(self.look_at_the_disk)
        state.front_matter_changed.connect(self.look_at_the_disk)
        state.changed.connect(self._follow)

    def segments_of(self, file: int) -> Segments:
        working = self.state.working
        return Segments(working.document, file, working.sources[file].front_matter_to_keep)

    def text_of(self, file: int) -> FileText | None:
        """None until the lines are counted."""
        return FileText(self.segments_of(file), self.counts.result) if self.counts.result else None

    def repairs_in(self, segments: Segments, segment: int) -> list[PlacedRepair]:
        """Returns the segment's unsaved repairs, each with its offset in the segment's current text."""
        if not self.state.working.sources[segments.file].has_unsaved_repairs:
            return []
        disk, entry = self.disks.as_opened(segments.file), segments.entry(segment)
        head_or_tail = HEAD if segment == HEAD else disk.segments.tail
        origin = disk.segment_with(entry.id) if entry else head_or_tail
        if origin is None or origin not in disk.repairs:
            return []
        old, new = disk.repaired_text(origin), segments.text(segment)
        return [PlacedRepair(offset_after_editing(old, new, offset), repair) for offset, repair in disk.repairs[origin]]

    def look_at_the_disk(self) -> None:
        self.disks = DiskFiles(self.state.working)
        self._compare_again()

    def set_changes_shown(self, shown: bool) -> None:
        """While the changes are shown, they are computed at once, with their lines.

        Otherwise only their number is needed.
        """
        self._are_changes_shown = shown
        if shown:
            self.counts.stop()  # it would only slow the comparison down
            self._compare_again()

    def _follow(self, change: Change) -> None:
        if self.counts.result and change.size <= _MOST_FOLLOWED:
            self.counts.result.follow(change)
        else:
            self.counts.forget()
        self._compare_again()

    def _compare_again(self) -> None:
        self.changes.forget()
        if self._are_changes_shown:
            self.changes.hurry()
        else:
            self.changes.start_soon()

    def _count(self, progress: Progress) -> LineCounts:
        working = self.state.working
        for file, source in enumerate(working.sources):
            if source.has_unsaved_repairs:
                self.disks.as_opened(file, progress)  # so that `repairs_in` has nothing to wait for
        return LineCounts(working.document.entries, progress)

    def _compare(self, progress: Progress) -> Comparison:
        working = self.state.working
        if len(working.document.entries) <= _MOST_COUNTED_AHEAD:
            for file in range(len(working.sources)):
                self.disks.as_it_is(file, progress).text(progress)
        changes = pending_changes(working, self.disks, progress)
        return summarised(changes, working.site, progress) if self._are_changes_shown else Comparison(changes, ())
