"""How repair moved a file's text about, so that a place on disk and a place in the repaired text can be matched."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from editor.base.words import differing_part
from editor.formats.common.chunked_text import ChunkedText
from editor.formats.common.utf8_text import in_utf8

Respelling = tuple[int, int, str]  # the start and end of some text, and what took its place


class _Spans(NamedTuple):
    """Where the patches of a pass lie in one of its two texts."""

    starts: Sequence[int]
    ends: Sequence[int]


class PatchedText:
    """The text that one repair pass was given, and the patches that it made, in order."""

    def __init__(self, text: ChunkedText, patches: Sequence[Respelling]) -> None:
        self.text, self._patches = text, patches

    def later(self, offset: int) -> int:
        old, new = self._spans
        return _mapped_offset(offset, old, new)

    def earlier(self, offset: int) -> int:
        old, new = self._spans
        return _mapped_offset(offset, new, old)

    @cached_property
    def _spans(self) -> tuple[_Spans, _Spans]:
        patches = self._patches
        if any("\n" in replacement for _, _, replacement in patches):
            patches = [line_patch for patch in patches for line_patch in self._line_by_line(patch)]
        old_starts, old_ends, new_starts, new_ends = [], [], [], []
        growth = 0  # of the text, by the patches so far
        for start, end, replacement in patches:
            old_starts.append(start)
            old_ends.append(end)
            new_starts.append(start + growth)
            growth += len(replacement) - (end - start)
            new_ends.append(end + growth)
        return _Spans(old_starts, old_ends), _Spans(new_starts, new_ends)

    def _line_by_line(self, patch: Respelling) -> Iterator[Respelling]:
        """Splits a patch into one for each line, if it keeps its number of lines, as when the file is unescaped."""
        start, end, replacement = patch
        old_lines, new_lines = self.text[start:end].split("\n"), replacement.split("\n")
        if len(old_lines) != len(new_lines):
            yield patch
            return
        for old, new in zip(old_lines, new_lines, strict=True):
            yield start, start + len(old.removesuffix("\r")), new.removesuffix("\r") if old.endswith("\r") else new
            start += len(old) + 1


class RepairTrail(NamedTuple):
    """The passes that changed a file's text, in the order in which they ran. A sound file has none."""

    passes: Sequence[PatchedText] = ()

    def on_disk(self, offset: int) -> int:
        """Maps an offset in the repaired text to its offset in the original text."""
        for patched in reversed(self.passes):
            offset = patched.earlier(offset)
        return offset

    def repaired(self, text: str | ChunkedText, offset: int) -> int | None:
        """Maps an offset in the text that a pass was given to the repaired text. None for any other text."""
        first = next((number for number, patched in enumerate(self.passes) if patched.text is text), None)
        if first is None:
            return None
        for patched in self.passes[first:]:
            offset = patched.later(offset)
        return offset

    def after_editing(self, original: str, edited: str) -> "RepairTrail":
        """This trail, extended back to `original`, which a person changed into `edited` before the passes ran."""
        start, end = differing_part(edited, original)
        patch = *differing_part(original, edited), edited[start:end]
        return RepairTrail([PatchedText(ChunkedText(in_utf8(original)), [patch]), *self.passes])


def _mapped_offset(offset: int, here: _Spans, there: _Spans) -> int:
    """Maps an offset from one text of a pass to the other. An offset inside a patch maps to the patch's start."""
    patch = bisect_left(here.ends, offset)
    if patch < len(here.ends) and here.starts[patch] <= offset:
        return there.ends[patch] if here.starts[patch] < offset == here.ends[patch] else there.starts[patch]
    return offset + (there.ends[patch - 1] - here.ends[patch - 1] if patch else 0)
