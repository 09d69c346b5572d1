"""Runs the passes in order, for as long as the text still needs them."""

from collections.abc import Callable
from itertools import islice
from typing import Literal, TypeVar

from editor.base.progress import Progress
from editor.formats.common import limits
from editor.formats.common.read_result import Unrepairable
from editor.formats.common.utf8_text import first_text, whole_text
from editor.formats.xml.judge import Damage
from editor.formats.xml.repair.declaration import declared_encoding
from editor.formats.xml.repair.patches import Source
from editor.formats.xml.repair.repair_log import RepairLog

T = TypeVar("T")

_LONGEST_DECLARATION = 4096
_ROUNDS = 4  # one fault can hide another


def read_repairing(
    data: bytes, read: Callable[[bytes], T], kind: Literal["sitemap", "feed"], progress: Progress
) -> tuple[T, RepairLog]:
    """`read` raises Damage for as long as the text needs repair."""
    log = RepairLog()
    mended = data
    if patches := list(declared_encoding(first_text(data, _LONGEST_DECLARATION))):
        mended = log.apply(data, patches)
    try:
        return read(mended), log
    except Damage as damage:
        reason, line = damage.reason, damage.line  # the exception itself holds this frame, and so every text

    from editor.formats.xml.repair.pass_list import FEED_PASSES, SITEMAP_PASSES  # a sound file needs none

    passes = FEED_PASSES if kind == "feed" else SITEMAP_PASSES
    source: Source | None = None
    for _ in range(_ROUNDS):
        before_the_round = mended
        for number, mend in enumerate(passes):
            progress(number / len(passes))
            source = source or Source(mended)
            patches = list(islice(mend(source), limits.MAX_REPAIRS + 1))
            if not patches:
                continue
            source = None  # its text may be four times the file's size, so it goes before anything else is built
            patched = log.apply(mended, patches)
            del patches  # before the entries take their room
            if patched == mended:
                continue
            mended = patched
            try:
                return read(mended), log
            except Damage as damage:
                reason, line = damage.reason, damage.line
        if mended is before_the_round:
            break
    raise Unrepairable(reason, log.disk_line(line), whole_text(data))
