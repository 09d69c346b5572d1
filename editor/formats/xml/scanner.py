"""Reads well-formed text into a Document that writes the same text again."""

import re
from collections import Counter
from dataclasses import replace

from editor.base.progress import Progress, no_progress
from editor.formats.common import limits
from editor.formats.xml.entry_reader import EntryReader
from editor.formats.xml.judge import Damage, judged_meanwhile
from editor.formats.xml.runs import RunReader, can_repeat
from editor.model.document import Document, SitemapFile
from editor.model.edits import without_comments
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.layout import Layout
from editor.model.markup import COMMENT, INSTRUCTION, TAG, byte_length, last_line_break, line_end_of
from editor.model.protocol import Kind

# A DOCTYPE with an internal subset doesn't match, so its entities never reach the parser.
ROOT = re.compile(rf"\ufeff?(?:[ \t\r\n]++|(?>{COMMENT})|(?>{INSTRUCTION})|<!DOCTYPE[^>\[]*+>)*+(?P<tag>{TAG})")
_KINDS = {kind.value: kind for kind in Kind}
_SIGHTINGS_TO_COMPILE = 24  # compiling a pattern costs about as much as reading this many entries slowly
_PATTERNS_TRIED = 6
_PATTERNS_COMPILED = 200


def scan(text: str, progress: Progress = no_progress) -> Document:
    """Raises Damage if the text needs repair."""
    root = ROOT.match(text)
    kind = _KINDS.get(root["name"].rpartition(":")[2]) if root else None
    if root is None or kind is None:
        raise Damage("The file does not begin with <urlset> or <sitemapindex>.", 1)
    frame = replace(Frame.blank(kind), head=text[: root.start("tag")], root_tag=root["tag"])
    with judged_meanwhile(text, progress) as watching:
        if root["empty"]:
            entries: list[Entry] = []
            frame = replace(frame, tail="", end_tag="", foot=text[root.end() :])
        else:
            entries, frame = _Body(text, frame).read(root.end(), watching)
    file = SitemapFile(_in_house_style(frame, entries, text), len(entries))
    file.entry_bytes = byte_length(text) - file.size
    return Document([file], entries)


class _Body:
    """Reads entries one by one, and learns a pattern for each spelling that keeps coming back."""

    def __init__(self, text: str, frame: Frame) -> None:
        self._text, self._frame = text, frame
        self._reader = EntryReader(text, frame, file=0)
        self._sightings: Counter[Layout] = Counter()
        self._runs: dict[Layout, RunReader] = {}
        self._recent: list[RunReader] = []

    def read(self, position: int, progress: Progress) -> tuple[list[Entry], Frame]:
        text = self._text
        entries: list[Entry] = []
        while True:
            progress(position / len(text))
            limits.check_entries(len(entries))
            run, position = self._next_run(position)
            entries += run
            if run:
                continue
            token = self._reader.next_tag(position)
            gap = text[position : token.start()]
            if token["end"]:
                self._reader.check_loose_urls(entries)
                return entries, replace(self._frame, tail=gap, end_tag=token[0], foot=text[token.end() :])
            entry, position = self._reader.read(token, gap)
            entries.append(entry)
            self._learn(entry)

    def _next_run(self, position: int) -> tuple[list[Entry], int]:
        for place, reader in enumerate(self._recent):
            run, end = reader.read(self._text, position)
            if run:
                self._recent.insert(0, self._recent.pop(place))
                return run, end
        return [], position

    def _learn(self, entry: Entry) -> None:
        layout = entry.layout
        self._sightings[layout] += 1
        if self._sightings[layout] < _SIGHTINGS_TO_COMPILE or not can_repeat(entry):
            return
        if layout not in self._runs and len(self._runs) < _PATTERNS_COMPILED:
            self._runs[layout] = RunReader(entry, self._frame, self._reader.read_next)
        if (reader := self._runs.get(layout)) and reader not in self._recent:
            self._recent = [reader, *self._recent[: _PATTERNS_TRIED - 1]]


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
