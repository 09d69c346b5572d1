"""A file's text in pieces: its head, each entry with the gap before it, and its tail."""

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

    piece: int
    offset: int = 0


class Pieces:
    """The text of one of a document's files, spelt out piece by piece on demand."""

    def __init__(
        self, document: Document, file: int = 0, front_matter: str = "", respelt: Mapping[int, str] | None = None
    ) -> None:
        """The pieces in `respelt` have that text instead of what the document would write."""
        self.document, self.file, self.respelt = document, file, respelt or {}
        self.rows = document.rows_of(file)
        self.tail = len(self.rows) + 1
        head, self._tail_text = document.files[file].frame.around(empty=not self.rows)
        mark = BYTE_ORDER_MARK if head.startswith(BYTE_ORDER_MARK) else ""
        self.preamble = mark + front_matter  # what stands before the XML
        self._head_text = self.preamble + head.removeprefix(mark)

    def row_of(self, piece: int) -> int | None:
        return self.rows[piece - 1] if HEAD < piece < self.tail else None

    def piece_of(self, row: int) -> int:
        return row - self.rows.start + 1

    def entry(self, piece: int) -> Entry | None:
        row = self.row_of(piece)
        return None if row is None else self.document.entries[row]

    def text(self, piece: int) -> str:
        if piece in self.respelt:
            return self.respelt[piece]
        if entry := self.entry(piece):
            return entry.gap + entry.xml
        return self._head_text if piece == HEAD else self._tail_text

    def texts(self, wanted: range, progress: Progress = no_progress) -> Iterator[tuple[int, str]]:
        """Many pieces at once, each with its number. The range may run backwards."""
        for batch in batches(wanted, progress, 1024):
            rows = [self.rows[piece - 1] for piece in batch if HEAD < piece < self.tail]
            spelt = iter(texts_of(self.document.at(rows)))
            for piece in batch:
                text = next(spelt) if HEAD < piece < self.tail else self.text(piece)
                yield piece, self.respelt.get(piece, text)

    def between(self, start: Position, end: Position) -> str:
        texts = [text for _, text in self.texts(range(start.piece, end.piece + 1))]
        texts[-1] = texts[-1][: end.offset]
        texts[0] = texts[0][start.offset :]
        return "".join(texts)

    def uses_prefix(self, prefix: str) -> bool:
        """Anywhere after the head, which declares it."""
        return any(uses_prefix(text, prefix) for _, text in self.texts(range(HEAD + 1, self.tail + 1)))

    def find(
        self, pattern: re.Pattern[str], start: Position, *, backwards: bool = False, progress: Progress = no_progress
    ) -> tuple[Position, Position] | None:
        """The nearest match that begins at `start` or later, or else before it. The search goes round the end."""
        if backwards:
            order = range(start.piece, -1, -1), range(self.tail, start.piece - 1, -1)
        else:
            order = range(start.piece, self.tail + 1), range(start.piece + 1)
        for has_gone_round, pieces in enumerate(order):
            for piece, text in self.texts(pieces, progress):
                matches = list(pattern.finditer(text))
                if piece == start.piece and not has_gone_round:
                    matches = [match for match in matches if (match.start() < start.offset) == backwards]
                if matches:
                    nearest = matches[-1 if backwards else 0]
                    return Position(piece, nearest.start()), Position(piece, nearest.end())
        return None


def search_pattern(typed: str) -> re.Pattern[str]:
    """Finds the text in any letter case, also where XML has escaped it or a URL has percent-encoded its letters."""
    encoded = quote(typed, safe=bytes(range(128)))
    spellings = dict.fromkeys((escape(typed), escape(encoded), typed))
    return re.compile("|".join(map(re.escape, spellings)), re.I)
