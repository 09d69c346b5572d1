"""Applies patches, and keeps the list of repairs with their lines in the file on disk."""

from bisect import bisect_right
from collections.abc import Sequence
from io import BytesIO
from operator import itemgetter

from editor.formats.common import limits
from editor.formats.common.chunked_text import ChunkedText
from editor.formats.common.read_result import Repair
from editor.formats.common.repair_trail import PatchedText
from editor.formats.common.utf8_text import in_utf8, whole_text
from editor.formats.xml.repair.abridgement import AbridgedText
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

    def apply(self, text: AbridgedText, patches: Sequence[Patch]) -> AbridgedText:
        """The patched text. Positions and lines in the log are those of the whole text, not of the abridged one."""
        limits.check_repairs(len(self.repairs) + len(patches))
        patches, old, whole = _in_order(patches), whole_text(text.data), ChunkedText(*text.parts())
        written, replacements = BytesIO(), []
        starts, shifts = [0], [0]
        position, line = 0, 1
        for (start, end, new, kind, message), left_out in zip(patches, text.left_out_before(patches), strict=True):
            kept = old[position:start]
            written.write(in_utf8(kept + new))
            line += kept.count("\n")
            whole_line = line + left_out.line_ends
            whole_start, whole_end = start + left_out.characters, end + left_out.characters
            replacements.append((whole_start, whole_end, new))
            if kind:
                self.repairs.append(
                    Repair(kind, self.disk_line(whole_line), message, whole, new, whole_start, whole_end)
                )
            removed, added = old.count("\n", start, end), new.count("\n")
            if removed or added:
                starts.append(whole_line + shifts[-1] + added)
                shifts.append(shifts[-1] + added - removed)
            position, line = end, line + removed
        written.write(in_utf8(old[position:]))
        self.passes.append(PatchedText(whole, replacements))
        if len(starts) > 1:
            self._shifts.append((starts, shifts))
        return text._replace(data=written.getvalue())


def _in_order(patches: Sequence[Patch]) -> list[Patch]:
    """Sorts the patches. A patch that overlaps an earlier one is dropped, and left for the next round."""
    ordered, position = [], 0
    for patch in sorted(patches, key=itemgetter(0, 1)):
        if patch.start >= position:
            ordered.append(patch)
            position = patch.end
    return ordered
