"""A file's text in segments: its head, each entry with the gap before it, and its tail."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote

from editor.base.progress import Progress, batches, no_progress
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.entry_xml import texts_of
from editor.model.markup import BYTE_ORDER_MARK, escape, uses_prefix

HEAD = 0


class Position(NamedTuple):
    """A place in a file's text."""

    segment: int
    offset: int = 0


class Segments:
    """The text of one of a document's files, spelt out segment by segment on demand."""

    def __init__(
        self, document: Document, file: int = 0, front_matter: str = "", respelt: Mapping[int, str] | None = None
    ) -> None:
        """The segments in `respelt` have that text instead of what the document would write."""
        self.document, self.file, self.respelt = document, file, respelt or {}
        self.rows = document.rows_of(file)
        self.tail = len(self.rows) + 1
        head, self._tail_text = document.files[file].frame.around(empty=not self.rows)
        mark = BYTE_ORDER_MARK if head.startswith(BYTE_ORDER_MARK) else ""
        self.preamble = mark + front_matter  # what stands before the XML
        self._head_text = self.preamble + head.removeprefix(mark)

    def row_of(self, segment: int) -> int | None:
        return self.rows[segment - 1] if HEAD < segment < self.tail else None

    def segment_of(self, row: int) -> int:
        return row - self.rows.start + 1

    def entry(self, segment: int) -> Entry | None:
        row = self.row_of(segment)
        return None if row is None else self.document.entries[row]

    def text(self, segment: int) -> str:
        if segment in self.respelt:
            return self.respelt[segment]
        if entry := self.entry(segment):
            return entry.gap + entry.xml
        return self._head_text if segment == HEAD else self._tail_text

    def texts(self, wanted: range, progress: Progress = no_progress) -> Iterator[tuple[int, str]]:
        """Yields the number and text of each wanted segment, working in batches. The range may run backwards."""
        for batch in batches(wanted, progress, 1024):
            rows = [self.rows[segment - 1] for segment in batch if HEAD < segment < self.tail]
            spelt = iter(texts_of(self.document.at(rows)))
            for segment in batch:
                text = next(spelt) if HEAD < segment < self.tail else self.text(segment)
                yield segment, self.respelt.get(segment, text)

    def between(self, start: Position, end: Position) -> str:
        texts = [text for _, text in self.texts(range(start.segment, end.segment + 1))]
        texts[-1] = texts[-1][: end.offset]
        texts[0] = texts[0][start.offset :]
        return "".join(texts)

    def uses_prefix(self, prefix: str) -> bool:
        """Whether the prefix is used anywhere after the head, which declares it."""
        return any(uses_prefix(text, prefix) for _, text in self.texts(range(HEAD + 1, self.tail + 1)))

    def find(
        self, pattern: re.Pattern[str], start: Position, *, backwards: bool = False, progress: Progress = no_progress
    ) -> tuple[Position, Position] | None:
        """The nearest match at or after `start`, or before it if `backwards`. The search wraps around."""
        if backwards:
            order = range(start.segment, -1, -1), range(self.tail, start.segment - 1, -1)
        else:
            order = range(start.segment, self.tail + 1), range(start.segment + 1)
        for has_gone_round, segments in enumerate(order):
            for segment, text in self.texts(segments, progress):
                matches = list(pattern.finditer(text))
                if segment == start.segment and not has_gone_round:
                    matches = [match for match in matches if (match.start() < start.offset) == backwards]
                if matches:
                    nearest = matches[-1 if backwards else 0]
                    return Position(segment, nearest.start()), Position(segment, nearest.end())
        return None


def search_pattern(typed: str) -> re.Pattern[str]:
    """Finds the text in any letter case, also where XML has escaped it or a URL has percent-encoded its letters."""
    encoded = quote(typed, safe=bytes(range(128)))
    spellings = dict.fromkeys((escape(typed), escape(encoded), typed))
    return re.compile("|".join(map(re.escape, spellings)), re.I)
