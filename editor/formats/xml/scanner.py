"""Reads well-formed text into a Document that writes the same text again."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from editor.base.progress import Progress, no_progress, stage
from editor.base.translation import tr
from editor.formats.common import limits, utf8_text
from editor.formats.common.utf8_text import in_utf8, pieces_of
from editor.formats.xml.entry_reader import CutShort, EntryReader
from editor.formats.xml.judge import Damage, require_well_formed
from editor.formats.xml.runs import RunReader
from editor.model.document import Document, SitemapFile
from editor.model.edits import without_comments
from editor.model.entry import Entry, column
from editor.model.frame import Frame
from editor.model.layout import Layout
from editor.model.markup import ROOT, last_line_break, line_end_of, unescape
from editor.model.protocol import Kind

_KINDS = {kind.value: kind for kind in Kind}
_PIECES_AT_ONCE = 6
_WORTH_RUNS = 2**15  # bytes. A smaller file is read before their pattern is compiled.


def scan(data: bytes, progress: Progress = no_progress) -> Document:
    """Reads UTF-8. Raises Damage if the text needs repair."""
    window = _Window(data)
    while not (root := ROOT.match(window.text)) and window.extend():
        progress(0)
    kind = _KINDS.get(root["name"].rpartition(":")[2]) if root else None
    if root is None or kind is None:  # so a DOCTYPE's entities never reach the parser
        raise Damage(tr("The file does not begin with <urlset> or <sitemapindex>."), 1)
    require_well_formed(data, stage(progress, 0, 0.3))
    frame = replace(Frame.blank(kind), head=window.text[: root.start("tag")], root_tag=root["tag"])
    start, window.position = window.text, root.end()
    entries: list[Entry] = []
    if root["empty"]:
        frame = replace(frame, tail="", end_tag="")
    else:
        entries, frame = _read_body(window, frame, stage(progress, 0.3, 1))
    file = SitemapFile(_in_house_style(replace(frame, foot=window.rest()), entries, start), len(entries))
    file.entry_bytes = len(data) - file.size
    return Document([file], entries)


class _Window:
    """The part of the file's text that is being read, and how far the reading is in it."""

    def __init__(self, data: bytes) -> None:
        self.data, self._pieces = data, pieces_of(data)
        self.text, self.position = "", 0
        self.pieces_taken = 0

    def extend(self) -> bool:
        """Drops what was read, and at least doubles what is left. False at the end of the file."""
        left = self.text[self.position :]
        more = list(islice(self._pieces, _PIECES_AT_ONCE + len(left) // utf8_text.PIECE_BYTES))
        self.text, self.position = "".join([left, *more]), 0
        self.pieces_taken += len(more)
        return bool(more)

    def rest(self) -> str:
        return "".join([self.text[self.position :], *self._pieces])

    def lines_before(self) -> int:
        """The lines that were dropped. It uses the window up."""
        self.position = 0
        return self.data.count(b"\n") - self.rest().count("\n")


def _read_body(window: _Window, frame: Frame, progress: Progress) -> tuple[list[Entry], Frame]:
    reader = EntryReader(frame)
    runs = RunReader(frame) if len(window.data) > _WORTH_RUNS else None
    entries: list[Entry] = []
    while True:
        progress(min(1, window.pieces_taken * utf8_text.PIECE_BYTES / len(window.data)))
        limits.check_entries(len(entries))
        if len(window.text) - window.position < utf8_text.PIECE_BYTES // 2:
            window.extend()
        run, window.position = runs.read(window.text, window.position) if runs else ([], window.position)
        entries += run
        if run:
            continue
        try:
            found, end = reader.read(window.text, window.position)
        except CutShort:
            if not window.extend():
                raise Damage(tr("This markup can't be read."), window.lines_before() + 1) from None
            continue
        except Damage as damage:
            raise Damage(damage.reason, window.lines_before() + damage.line) from None
        start, window.position = window.position, end
        if not isinstance(found, Entry):
            _check_loose_urls(reader.loose_urls, entries, window.data)
            return entries, replace(frame, tail=window.text[start : found.start()], end_tag=found[0])
        entries.append(found)


def _check_loose_urls(urls: set[str], entries: list[Entry], data: bytes) -> None:
    """A URL between the entries is only stray text if one of them lists it anyway."""
    listed = set(column(entries, "loc")) if urls else ()
    if unlisted := min((url for url in urls if unescape(url) not in listed), default=None):
        raise Damage(tr("A URL stands outside any entry."), data.count(b"\n", 0, data.find(in_utf8(unlisted))) + 1)


def _in_house_style(frame: Frame, entries: list[Entry], text: str) -> Frame:
    """The frame, set to spell new entries as most of the first ones are spelt."""
    styles = Counter(
        (last_line_break(without_comments(entry.gap)), entry.layout.child_lead, last_line_break(entry.layout.end_lead))
        for entry in entries[:50]
    )
    newline = line_end_of(text)
    gap, lead, end_lead = max(
        styles, key=styles.__getitem__, default=(newline + "  ", newline + "    ", newline + "  ")
    )
    return replace(frame, gap=gap, layout=Layout.regular(frame.kind, frame.prefix, lead, end_lead))
