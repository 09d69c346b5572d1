"""Applies patches, and keeps the list of repairs with their lines in the file on disk."""

import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from io import BytesIO, TextIOWrapper
from operator import itemgetter

from editor.formats.common import limits
from editor.formats.common.pieced_text import PiecedText
from editor.formats.common.read_result import Repair
from editor.formats.common.repair_trail import PatchedText
from editor.formats.common.utf8_text import PIECE_BYTES, in_utf8
from editor.formats.xml.repair.abridgement import AbridgedText, RunNeeded
from editor.formats.xml.repair.patches import Patch


class RepairLog:
    """Applies the patches of each pass to a text, and lists them as Repairs."""

    def __init__(self) -> None:
        self.repairs: list[Repair] = []
        self.passes: list[PatchedText] = []
        # For each pass that moved lines: from which new line on, and by how much.
        self._shifts: list[tuple[list[int], list[int]]] = []

    def disk_line(self, line: int) -> int:
        for starts, shifts in reversed(self._shifts):
            line -= shifts[bisect_right(starts, line) - 1]
        return max(line, 1)

    def disk_lines(self, lines: list[int]) -> list[int]:
        return list(map(self.disk_line, lines)) if self._shifts else lines

    def apply(self, abridged: AbridgedText, patches: Sequence[Patch]) -> AbridgedText:
        """The patched text. What is logged is about the whole one. A patch that overlaps another waits a round."""
        limits.check_repairs(len(self.repairs) + len(patches))
        kept, cuts, written = PiecedText(*abridged.parts()), deque(abridged.cuts()), BytesIO()
        text = TextIOWrapper(BytesIO(abridged.data), "utf-8", "surrogatepass", newline="\n")  # never decoded whole
        starts, shifts = [0], [0]
        position, left_out, line = 0, 0, 1
        applied = []
        for start, end, new, kind, message in sorted(patches, key=itemgetter(0, 1)):
            if start < position:
                continue
            while cuts and cuts[0].start < end:
                cut = cuts.popleft()
                if start < cut.end:
                    raise RunNeeded
                left_out, line = left_out + cut.extra_characters, line + cut.extra_line_ends
            line += _copy(text, written, start - position)
            written.write(in_utf8(new))
            replaced, position = text.read(end - start), end
            # Adding 0 would make new numbers, which counts if every entry is patched.
            in_the_whole = (start + left_out, end + left_out) if left_out else (start, end)
            applied.append((*in_the_whole, new))
            if kind:
                on_disk = self.disk_line(line) if self._shifts else line
                self.repairs.append(Repair(kind, on_disk, message, kept, new, *in_the_whole))
            removed = replaced.count("\n")
            if removed or "\n" in new:
                added = new.count("\n")
                starts.append(line + shifts[-1] + added)
                shifts.append(shifts[-1] + added - removed)
                line += removed
        _copy(text, written)
        self.passes.append(PatchedText(kept, applied))
        if len(starts) > 1:
            self._shifts.append((starts, shifts))
        return abridged._replace(data=written.getvalue())


def _copy(text: TextIOWrapper, written: BytesIO, length: int = sys.maxsize) -> int:
    """Copies so many characters, or the rest, a piece at a time. Gives the number of line ends among them."""
    line_ends = 0
    while length and (piece := text.read(min(length, PIECE_BYTES))):
        written.write(in_utf8(piece))
        line_ends += piece.count("\n")
        length -= len(piece)
    return line_ends
