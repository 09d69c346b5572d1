"""Applies patches, and keeps the list of repairs with their lines in the file on disk."""

from bisect import bisect_right
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate, chain, compress, repeat
from operator import add, itemgetter

from editor.formats.common import limits
from editor.formats.common.pieced_text import PiecedText
from editor.formats.common.read_result import Repair
from editor.formats.common.repair_trail import PatchedText
from editor.formats.common.utf8_text import byte_positions, in_utf8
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

    def disk_lines(self, lines: list[int]) -> list[int]:
        return list(map(self.disk_line, lines)) if self._shifts else lines

    def apply(self, text: AbridgedText, patches: Sequence[Patch]) -> AbridgedText:
        """The patched text. The log tells of the whole one. It works by columns, as every entry may have a patch."""
        limits.check_repairs(len(self.repairs) + len(patches))
        patches = _in_order(patches)
        starts, ends, news, kinds, messages = (list(map(itemgetter(part), patches)) for part in range(5))
        data, lines, removed_line_ends = _patched(text.data, starts, ends, news)
        if text.runs:
            characters, line_ends = text.left_out_before(starts, ends)
            starts, ends = list(map(add, starts, characters)), list(map(add, ends, characters))
            lines = list(map(add, lines, line_ends))
        whole = PiecedText(*text.parts())
        repairs = zip(kinds, self.disk_lines(lines), messages, repeat(whole), news, starts, ends, strict=False)
        self.repairs += map(tuple.__new__, repeat(Repair), compress(repairs, kinds))
        self.passes.append(PatchedText(whole, list(zip(starts, ends, news, strict=True))))
        self._note_moved_lines(lines, removed_line_ends, list(map(str.count, news, repeat("\n"))))
        return text._replace(data=data)

    def _note_moved_lines(self, lines: list[int], removed: list[int], added: list[int]) -> None:
        """From each patch's line, and the line ends that it removed and added."""
        starts, shifts = [0], [0]
        for line, fewer, more in compress(zip(lines, removed, added, strict=True), map(add, removed, added)):
            starts.append(line + shifts[-1] + more)
            shifts.append(shifts[-1] + more - fewer)
        if len(starts) > 1:
            self._shifts.append((starts, shifts))


def _in_order(patches: Sequence[Patch]) -> list[Patch]:
    """One that overlaps an earlier one is left for the next round."""
    ordered, position = [], 0
    for patch in sorted(patches, key=itemgetter(0, 1)):
        if patch.start >= position:
            ordered.append(patch)
            position = patch.end
    return ordered


def _patched(data: bytes, starts: list[int], ends: list[int], news: list[str]) -> tuple[bytes, list[int], list[int]]:
    """The new text; and for each patch, the line on which it starts and the number of line ends in what it replaces."""
    borders = [0, *byte_positions(data, list(chain.from_iterable(zip(starts, ends, strict=True)))), len(data)]
    kept = map(memoryview(data).__getitem__, map(slice, borders[::2], borders[1::2]))
    written = BytesIO()
    written.writelines(chain.from_iterable(zip(kept, map(in_utf8, [*news, ""]), strict=True)))
    line_ends = list(map(data.count, repeat(b"\n"), borders, borders[1:-1]))  # in what is kept and replaced, in turn
    return written.getvalue(), list(accumulate(line_ends, initial=1))[1::2], line_ends[1::2]
