"""Runs the passes in order, for as long as the text still needs them."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Generic, Literal, TypeVar

from editor.base.progress import Progress
from editor.formats.common import limits
from editor.formats.common.read_result import Unrepairable
from editor.formats.common.utf8_text import first_text, whole_text
from editor.formats.xml.encoding_marks import REACH_OF_A_DECLARATION
from editor.formats.xml.judge import Damage
from editor.formats.xml.repair.abridgement import AbridgedText, RunNeeded
from editor.formats.xml.repair.declaration import other_declared_encoding
from editor.formats.xml.repair.patches import Pass, Source
from editor.formats.xml.repair.repair_log import RepairLog

T = TypeVar("T")

_ROUNDS = 4  # one fault can hide another
_WORTH_ABRIDGING = 2**17  # bytes


def read_repairing(
    data: bytes, read: Callable[[bytes], T], kind: Literal["sitemap", "feed"], progress: Progress
) -> tuple[T, RepairLog]:
    """Calls `read`, and repairs the text for as long as that raises Damage. Returns the result and the log."""
    attempt = _Attempt(data, read, progress)
    if (result := attempt.try_to_read()) is not None:
        return result, attempt.log

    from editor.formats.xml.repair.pass_list import FEED_PASSES, SITEMAP_PASSES  # a sound file needs none

    passes = FEED_PASSES if kind == "feed" else SITEMAP_PASSES
    is_worth_abridging = kind == "sitemap" and len(data) > _WORTH_ABRIDGING
    if is_worth_abridging and (repaired := _repaired_abridged(_Attempt(data, read, progress), passes)):
        return repaired
    if (result := attempt.repair(passes, abridging=False)) is not None:
        return result, attempt.log
    raise Unrepairable(attempt.reason, attempt.log.disk_line(attempt.line), whole_text(data))


class _Attempt(Generic[T]):
    """One attempt to read a text, with the log of its repairs and the last fault that was found in it."""

    def __init__(self, data: bytes, read: Callable[[bytes], T], progress: Progress) -> None:
        self._read, self._progress = read, progress
        self._text, self.log = AbridgedText(data), RepairLog()
        self.reason, self.line = "", 1
        if patches := list(other_declared_encoding(first_text(data, REACH_OF_A_DECLARATION))):
            self._text = self.log.apply(self._text, patches)

    def try_to_read(self) -> T | None:
        try:
            return self._read(self._text.whole())
        except Damage as damage:
            self.reason, self.line = damage.reason, damage.line  # keeping the exception would keep the texts alive
            return None

    def repair(self, passes: Sequence[Pass], *, abridging: bool) -> T | None:
        """Runs the passes, and tries to read after each one that changes the text. None if it stays unreadable."""
        source: Source | None = None
        for _ in range(_ROUNDS):
            has_changed = False
            for number, mend in enumerate(passes):
                self._progress(number / len(passes))
                if source is None:
                    if abridging:
                        self._text = self._text.shortened(self._progress)
                    source = Source(whole_text(self._text.data))
                patches = list(islice(mend(source), limits.MAX_REPAIRS + 1))
                if not patches:
                    continue
                source = None  # frees its copies of the text before anything else is built
                before, self._text = self._text.data, self.log.apply(self._text, patches)
                del patches  # frees their memory before the entries are built
                if self._text.data == before:
                    continue
                has_changed = True
                if (result := self.try_to_read()) is not None:
                    return result
            if not has_changed:
                break
        return None


def _repaired_abridged(attempt: _Attempt[T], passes: Sequence[Pass]) -> tuple[T, RepairLog] | None:
    """Repairs the abridged text. None if the whole is needed, as when a left-out run is patched or is damaged."""
    try:
        result = attempt.repair(passes, abridging=True)
    except RunNeeded:
        return None
    return None if result is None else (result, attempt.log)
