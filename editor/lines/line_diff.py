"""The lines in which two versions of one segment differ."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from editor.lines.file_text import TextLine


class ChangedLines(NamedTuple):
    """Removed lines, and the added lines that replace them."""

    removed: Sequence[TextLine]
    added: Sequence[TextLine]


def changed_lines(old: Sequence[TextLine], new: Sequence[TextLine]) -> list[ChangedLines]:
    steps = SequenceMatcher(None, [line.text for line in old], [line.text for line in new]).get_opcodes()
    return [
        ChangedLines(old[old_start:old_end], new[new_start:new_end])
        for kind, old_start, old_end, new_start, new_end in steps
        if kind != "equal"
    ]


def offset_after_editing(old: str, new: str, offset: int) -> int:
    """Maps an offset in a segment's old text to the new text: to the same line, or to the one that replaced it."""
    if old == new:
        return offset
    old_lines, new_lines = old.split("\n"), new.split("\n")
    line, column = old.count("\n", 0, offset), offset - old.rfind("\n", 0, offset) - 1
    steps = SequenceMatcher(None, old_lines, new_lines).get_opcodes()
    _, old_start, _, new_start, new_end = next(step for step in steps if step[1] <= line < step[2])
    line = min(new_start + line - old_start, max(new_end - 1, new_start), len(new_lines) - 1)
    return sum(map(len, new_lines[:line])) + line + min(column, len(new_lines[line]))
