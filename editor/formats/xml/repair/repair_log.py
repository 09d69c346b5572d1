"""Applies patches, and keeps the list of repairs with their lines in the file on disk."""

from bisect import bisect_right
from collections.abc import Iterable
from io import BytesIO
from itertools import chain, islice
from operator import itemgetter

from editor.formats.common import limits
from editor.formats.common.pieced_text import PIECE_LENGTH, PiecedText
from editor.formats.common.read_result import Repair
from editor.formats.common.repair_trail import PatchedText, Respelling
from editor.formats.common.utf8_text import in_utf8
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

    def apply(self, text: str, patches: Iterable[Patch]) -> bytes | None:
        """The patched text in UTF-8, or None without a patch. One that overlaps another is left for the next round."""
        ordered = sorted(islice(patches, limits.MAX_REPAIRS + 1), key=itemgetter(0, 1))
        if not ordered:
            return None
        limits.check_repairs(len(self.repairs) + len(ordered))
        kept = PiecedText(text)
        starts, shifts = [0], [0]
        position, line = 0, 1
        applied = []
        for start, end, new, kind, message in ordered:
            if start < position:
                continue
            applied.append((start, end, new))
            line += text.count("\n", position, start)
            if kind:
                on_disk = self.disk_line(line) if self._shifts else line
                self.repairs.append(Repair(kind, on_disk, message, kept, new, start, end))
            removed = text.count("\n", start, end) if end > start else 0
            if removed or "\n" in new:
                added = new.count("\n")
                starts.append(line + shifts[-1] + added)
                shifts.append(shifts[-1] + added - removed)
                line += removed
            position = end
        del ordered  # before the new text takes its room
        self.passes.append(PatchedText(kept, applied))
        if len(starts) > 1:
            self._shifts.append((starts, shifts))
        return _patched(text, applied)


def _patched(text: str, patches: Iterable[Respelling]) -> bytes:
    """It is encoded a little at a time, so that no second copy is as wide as the text's widest character."""
    written, position = BytesIO(), 0
    for start, end, new in chain(patches, [(len(text), len(text), "")]):
        while start - position > PIECE_LENGTH:
            written.write(in_utf8(text[position : position + PIECE_LENGTH]))
            position += PIECE_LENGTH
        written.write(in_utf8(text[position:start] + new))
        position = end
    return written.getvalue()
