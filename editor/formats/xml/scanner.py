"""Reads well-formed text into a Document that writes the same text again."""

from collections import Counter
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, no_progress, stage
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.common.utf8_text import CHUNK_BYTES, first_text, in_utf8, line_at, whole_text
from editor.formats.xml.entry_reader import CutShort, EntryReader
from editor.formats.xml.judge import Damage, require_well_formed
from editor.formats.xml.runs import RunReader
from editor.model.document import Document, SitemapFile
from editor.model.edits import without_comments
from editor.model.entry import Entry, column
from editor.model.frame import Frame
from editor.model.layout import Layout
from editor.model.markup import PROLOG, ROOT, byte_length, last_line_break, line_end_of, unescape
from editor.model.protocol import Kind

_KINDS = {kind.value: kind for kind in Kind}
_UP_TO_THE_SECOND_TAG = lazy_pattern(f"{PROLOG}<[^<]*+".encode())
# A chunk ends at a line end, or before a tag in a very long line, so an entry stays with the comment after it.
_REST_OF_A_CHUNK = lazy_pattern(rb"[^\n]{0,4096}+\n|(?:[^<]*+<!)*+[^<]*+")
_SECTION_UP_TO_THE_NEXT = lazy_pattern(rb"<!\[CDATA\[(?:[^\]<]++|\](?!\]>)|<(?!!\[CDATA\[))*+(?=<)")
_TAG_BEFORE = lazy_pattern(rb"<([\w:.-]++)[^<>]*+>[^<]*+\Z")
_LONGEST_TAG = 1000
_SHORTEST_CHUNK, _LONGEST_CHUNK = 2**8, 2**17  # bytes. At 2**16, text with emoji fragments the heap.
_WORTH_RUNS = 2**15  # bytes. A smaller file takes less time to read than the RunReader's pattern to compile.


def scan(data: bytes, progress: Progress = no_progress) -> Document:
    """Reads UTF-8. Raises Damage if the text needs repair."""
    start = _UP_TO_THE_SECOND_TAG.match(data)
    root = ROOT.match(whole_text(start[0])) if start else None
    kind = _KINDS.get(root["name"].rpartition(":")[2]) if root else None
    if root is None or kind is None:  # so a DOCTYPE's entities never reach the parser
        raise Damage(tr("The file does not begin with <urlset> or <sitemapindex>."), 1)
    require_well_formed(data, stage(progress, 0, 0.3))
    _check_sections(data)
    frame = replace(Frame.blank(kind), head=root[0].removesuffix(root["tag"]), root_tag=root["tag"])
    position = byte_length(root[0])
    entries: list[Entry] = []
    if root["empty"]:
        frame = replace(frame, tail="", end_tag="", foot=whole_text(data[position:]))
    else:
        entries, frame = _read_body(data, position, frame, stage(progress, 0.3, 1))
    file = SitemapFile(_in_house_style(frame, entries, first_text(data, CHUNK_BYTES)), len(entries))
    file.entry_bytes = len(data) - file.size
    return Document([file], entries)


def _read_body(data: bytes, position: int, frame: Frame, progress: Progress) -> tuple[list[Entry], Frame]:
    """Reads the entries chunk by chunk. A chunk is twice as long as the last read, so little decoding is wasted."""
    reader = EntryReader(frame)
    runs = RunReader(frame) if len(data) > _WORTH_RUNS else None
    entries: list[Entry] = []
    size = _SHORTEST_CHUNK
    while True:
        progress(position / len(data))
        limits.check_entries(len(entries))
        end = next(_REST_OF_A_CHUNK.finditer(data, position + size)).end()
        chunk = whole_text(data[position:end])
        run, length = runs.read(chunk) if runs else ([], 0)
        if not run:
            try:
                found, length = reader.read(chunk)
            except CutShort:
                if end == len(data):
                    raise Damage(tr("This markup can't be read."), line_at(data, position)) from None
                size *= 2
                continue
            except Damage as damage:
                raise Damage(damage.reason, line_at(data, position) + damage.line - 1) from None
            if not isinstance(found, Entry):
                _check_loose_urls(reader.loose_urls, entries, data)
                foot = chunk[length:] + whole_text(data[end:])
                return entries, replace(frame, tail=chunk[: found.start()], end_tag=found[0], foot=foot)
            run = [found]
        entries += run
        size = min(2 * length + _SHORTEST_CHUNK, _LONGEST_CHUNK)
        position = end - byte_length(chunk[length:])


def _check_sections(data: bytes) -> None:
    """Raises Damage for unclosed CDATA. It passes as well-formed if a later section ends it, hiding all between."""
    for section in _SECTION_UP_TO_THE_NEXT.finditer(data):
        start = section.start()
        name = _TAG_BEFORE.search(data, max(start - _LONGEST_TAG, 0), start)
        holds_its_end_tag = name and b"</%s>" % name[1] in section[0]
        if holds_its_end_tag and data.rfind(b"<!--", 0, start) <= data.rfind(b"-->", 0, start):  # not in a comment
            raise Damage(tr("A CDATA section is not closed."), line_at(data, start))


def _check_loose_urls(urls: set[str], entries: list[Entry], data: bytes) -> None:
    """Raises Damage for a URL between the entries, unless an entry lists it too, which makes it mere stray text."""
    listed = set(column(entries, "loc")) if urls else ()
    if unlisted := min((url for url in urls if unescape(url) not in listed), default=None):
        raise Damage(tr("A URL stands outside any entry."), line_at(data, data.find(in_utf8(unlisted))))


def _in_house_style(frame: Frame, entries: list[Entry], text: str) -> Frame:
    """The frame, set to spell new entries as most of the first ones are spelt."""
    styles = Counter(
        (last_line_break(without_comments(entry.gap)), entry.layout.child_lead, last_line_break(entry.layout.end_lead))
        for entry in entries[:50]
    )
    newline = line_end_of(text)
    default_style = (newline + "  ", newline + "    ", newline + "  ")
    gap, lead, end_lead = max(styles, key=lambda style: styles[style], default=default_style)
    return replace(frame, gap=gap, layout=Layout.regular(frame.kind, frame.prefix, lead, end_lead))
