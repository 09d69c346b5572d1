"""A damaged file without its long runs of sound entries, so that repair takes time and memory for the damage alone."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress
from editor.formats.common.chunked_text import MeasuredText
from editor.formats.common.utf8_text import whole_text
from editor.formats.xml.judge import is_well_formed
from editor.formats.xml.repair.comments import END_OF_AN_ENTRY_OR_URL
from editor.formats.xml.repair.patches import Patch
from editor.model.protocol import USUAL_NAMESPACES

# The placeholder for a run that is left out: an entry that no pass has a reason to touch, and that no file holds.
_MARK = f"<url><loc>{os.urandom(16).hex()}</loc></url>".encode()
_FEWEST_IN_A_RUN, _MOST_IN_A_RUN = 8, 256
_LEAST_PASSED_OVER, _MOST_PASSED_OVER = 2**12, 2**18  # bytes, where no run is found
_START_TAG = lazy_pattern(rb"<((?:[A-Za-z][\w.-]{0,39}:)?)url[\s>]")
_DECLARED_PREFIX = lazy_pattern(rb"xmlns:([A-Za-z][\w.-]{0,39})=")
_DECLARATION = lazy_pattern(rb"xmlns:[\w.-]{1,40}+=[^<>\s]*+")
_LONGEST_HEAD = 2**16
_SPACE = r"[ \t\r\n]*+"
_COMMENT = r"<!--[^-]*+(?:-(?!-)[^-]*+)*+-->"  # one that is never closed is given up at the next
_GAP = f"{_SPACE}(?:{_COMMENT}{_SPACE})*+"


class RunNeeded(Exception):
    """A patch reaches into entries that were left out."""


class LeftOut(NamedTuple):
    """How much text was left out, up to some place."""

    characters: int
    line_ends: int


class AbridgedText(NamedTuple):
    """A text in UTF-8, with a mark for each run that is left out of it. Without runs, it is the whole text."""

    data: bytes
    runs: Sequence[MeasuredText] = ()

    def parts(self) -> list[bytes | MeasuredText]:
        """The kept bytes and the left-out runs in turn, which together are the whole text."""
        first, *others = self._between_the_runs()
        parts: list[bytes | MeasuredText] = [first]
        for run, following in zip(self.runs, others, strict=True):
            parts += run, following
        return parts

    def whole(self) -> bytes:
        return b"".join([part.data if isinstance(part, MeasuredText) else part for part in self.parts()])

    def left_out_before(self, patches: Sequence[Patch]) -> list[LeftOut]:
        """How much text is left out before each patch. Raises RunNeeded if a patch touches a mark."""
        totals, mark_ends = [LeftOut(0, 0)], [0]
        if not self.runs:
            return totals * len(patches)
        for part, run in zip(self._between_the_runs(), self.runs, strict=False):
            characters, line_ends = totals[-1]
            totals.append(LeftOut(characters + run.length - len(_MARK), line_ends + run.line_ends))
            mark_ends.append(mark_ends[-1] + len(whole_text(part)) + len(_MARK))
        found = []
        for patch in patches:
            next_mark = bisect_right(mark_ends, patch.start)
            if next_mark < len(mark_ends) and patch.end > mark_ends[next_mark] - len(_MARK):
                raise RunNeeded
            found.append(totals[next_mark - 1])
        return found

    def shortened(self, progress: Progress) -> "AbridgedText":
        """The same text, with every run left out that is sound by now."""
        finder = _RunFinder.for_text(self.data)
        if finder is None:
            return self
        kept, runs = [], []
        for part, following in zip_longest(self._between_the_runs(), self.runs):
            position = 0
            for start, end in finder.spans_in(part, progress):
                kept.append(part[position:start])
                runs.append(MeasuredText(memoryview(part)[start:end]))
                position = end
            kept.append(part[position:])
            if following is not None:
                runs.append(following)
        return AbridgedText(_MARK.join(kept), runs)

    def _between_the_runs(self) -> list[bytes]:
        return self.data.split(_MARK) if self.runs else [self.data]


class _RunFinder:
    """Finds entries that are well-formed and hold nothing but elements and comments.

    One such entry stays before each run and one after it, so that a fault has the same neighbours as in the whole text.
    """

    def __init__(self, prefix: str, other_prefixes: set[str]) -> None:
        entry = _entry_pattern(re.escape(prefix))
        run = f"(?:{_GAP}{entry}){{{_FEWEST_IN_A_RUN},{_MOST_IN_A_RUN}}}"
        self._run = re.compile(f"{entry}{_GAP}({run})(?={_GAP}{entry})".encode())
        self._declarations: set[bytes] = set()
        self._start_tag = f"<{prefix}url".encode()
        self._root = "".join(["<any", *(f' xmlns:{name}="urn:{name}"' for name in other_prefixes), ">"]).encode()

    @classmethod
    def for_text(cls, data: bytes) -> "_RunFinder | None":
        """A finder, or None. The usual prefixes count as declared, since declaring them changes only the root."""
        first = _START_TAG.search(data, 0, _LONGEST_HEAD)
        if first is None:
            return None
        declared = map(bytes.decode, _DECLARED_PREFIX.findall(data, 0, first.start()))
        return cls(first[1].decode(), {*declared, *USUAL_NAMESPACES})

    def spans_in(self, data: bytes, progress: Progress) -> Iterator[tuple[int, int]]:
        """Yields the span of each run. It skips further after each miss, since every entry may be damaged."""
        position, passed_over = 0, _LEAST_PASSED_OVER
        while (position := data.find(self._start_tag, position)) >= 0:
            progress(position / len(data))
            run = self._run.match(data, position)
            if run and is_well_formed(b"".join([self._root, run[1], b"</any>"])):
                if not self._declares_something_new(run[1]):
                    yield run.span(1)
                position, passed_over = run.end(), _LEAST_PASSED_OVER
            else:
                position = (run.end() if run else position) + passed_over
                passed_over = min(2 * passed_over, _MOST_PASSED_OVER)

    def _declares_something_new(self, run: bytes) -> bool:
        """Whether the run has a new xmlns declaration. It is then kept, since it may explain an undeclared prefix."""
        new = set(_DECLARATION.findall(run)) - self._declarations
        self._declarations |= new
        return bool(new)


def _entry_pattern(prefix: str) -> str:
    """A pattern for a sound entry. It is lax where lxml checks anyway, but rejects well-formed text that needs repair.

    That is text between the tags, a `>` in a value, a name in capitals, an entry in an entry, and CDATA that runs on.
    """
    runs_on = f"!|{END_OF_AN_ENTRY_OR_URL}"  # what follows a < in a section that was never closed
    cdata = rf"<!\[CDATA\[[^\]<]*+(?:(?:<(?!{runs_on})|\](?!\]>))[^\]<]*+)*+\]\]>"
    value = rf"[^<>&]*+(?:(?:&#?\w++;|{cdata})[^<>&]*+)*+"
    tag = rf"(?!{prefix}(?:url|urlset|sitemap)[\s/>])(?:[\w.-]++:)?[a-z_]++(?:[\s/][^<>]*+)?>"
    node = rf"<{tag}(?:(?<!/>){value}</[^<>]*+>)?+|</{tag}|{_COMMENT}"
    start_tag = rf"""<{prefix}url(?: xmlns[\w:]*+="[^"<>]*+")*+>"""
    return f"{start_tag}{_SPACE}(?:(?:{node}){_SPACE})++</{prefix}url>"
