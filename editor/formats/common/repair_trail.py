"""How repair moved a file's text about, so that a place on disk and a place in the repaired text can be matched."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import add, itemgetter, sub
from typing import NamedTuple

from editor.base.words import differing_part
from editor.formats.common.chunked_text import ChunkedText
from editor.formats.common.utf8_text import in_utf8

Respelling = tuple[int, int, str]  # the start and end of some text, and what took its place


class _Stretches(NamedTuple):
    """Where the patches of a pass lie in one of its two texts."""

    starts: Sequence[int]
    ends: Sequence[int]


class PatchedText:
    """The text that one repair pass was given, and the patches that it made, in order."""

    def __init__(self, text: ChunkedText, patches: Sequence[Respelling]) -> None:
        self.text, self._patches = text, patches

    def later(self, offset: int) -> int:
        old, new = self._stretches
        return _carried(offset, old, new)

    def earlier(self, offset: int) -> int:
        old, new = self._stretches
        return _carried(offset, new, old)

    @cached_property
    def _stretches(self) -> tuple[_Stretches, _Stretches]:
        patches = self._patches
        if "\n" in "".join(map(itemgetter(2), patches)):
            patches = list(chain.from_iterable(map(self._line_by_line, patches)))
        starts, ends, replacements = zip(*patches, strict=True)
        growths = list(accumulate(map(sub, map(len, replacements), map(sub, ends, starts)), initial=0))
        return _Stretches(starts, ends), _Stretches(list(map(add, starts, growths)), list(map(add, ends, growths[1:])))

    def _line_by_line(self, patch: Respelling) -> Iterator[Respelling]:
        """A patch that keeps its number of lines, such as one that unescapes the file, is followed line for line."""
        start, end, replacement = patch
        old_lines, new_lines = self.text[start:end].split("\n"), replacement.split("\n")
        if len(old_lines) != len(new_lines):
            yield patch
            return
        for old, new in zip(old_lines, new_lines, strict=True):
            yield start, start + len(old.removesuffix("\r")), new.removesuffix("\r") if old.endswith("\r") else new
            start += len(old) + 1


class RepairTrail(NamedTuple):
    """The passes that changed a file's text, the first of them first. A sound file has none."""

    passes: Sequence[PatchedText] = ()

    def on_disk(self, offset: int) -> int:
        """Where a place in the repaired text was before."""
        for patched in reversed(self.passes):
            offset = patched.earlier(offset)
        return offset

    def repaired(self, text: str | ChunkedText, offset: int) -> int | None:
        """Where a place in the text of one of the passes ended up. None for any other text."""
        first = next((number for number, patched in enumerate(self.passes) if patched.text is text), None)
        if first is None:
            return None
        for patched in self.passes[first:]:
            offset = patched.later(offset)
        return offset

    def after_editing(self, original: str, edited: str) -> "RepairTrail":
        """The trail from the `original`, if a person made `edited` of it before the passes began."""
        start, end = differing_part(edited, original)
        patch = *differing_part(original, edited), edited[start:end]
        return RepairTrail([PatchedText(ChunkedText(in_utf8(original)), [patch]), *self.passes])


def _carried(offset: int, here: _Stretches, there: _Stretches) -> int:
    """A place within a patch goes to that patch's start."""
    patch = bisect_left(here.ends, offset)
    if patch < len(here.ends) and here.starts[patch] <= offset:
        return there.ends[patch] if here.starts[patch] < offset == here.ends[patch] else there.starts[patch]
    return offset + (there.ends[patch - 1] - here.ends[patch - 1] if patch else 0)
