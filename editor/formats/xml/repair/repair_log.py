"""Applies patches, and keeps the list of repairs with their lines in the file on disk."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice, repeat
from operator import itemgetter

from editor.formats.common import limits
from editor.formats.common.read_result import Repair
from editor.formats.common.repair_trail import PatchedText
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

    def apply(self, text: str, patches: Iterable[Patch]) -> str:
        """The patched text. A patch that overlaps an earlier one is left for the next round."""
        ordered = sorted(islice(patches, limits.MAX_REPAIRS + 1), key=itemgetter(0, 1))
        limits.check_repairs(len(self.repairs) + len(ordered))
        pieces: list[str] = []
        starts, shifts = [0], [0]
        position, line = 0, 1
        found, applied = [], []
        for start, end, new, kind, message in ordered:
            if start < position:
                continue
            kept = text[position:start]
            pieces += kept, new
            applied.append((start, end, new))
            line += kept.count("\n")
            if kind:
                found.append((kind, self.disk_line(line) if self._shifts else line, message, text, new, start, end))
            removed = text.count("\n", start, end) if end > start else 0
            if removed or "\n" in new:
                added = new.count("\n")
                starts.append(line + shifts[-1] + added)
                shifts.append(shifts[-1] + added - removed)
                line += removed
            position = end
        self.repairs += map(tuple.__new__, repeat(Repair), found)
        if applied:
            self.passes.append(PatchedText(text, applied))
        if len(starts) > 1:
            self._shifts.append((starts, shifts))
        return "".join([*pieces, text[position:]]) if pieces else text
