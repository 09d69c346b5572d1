"""Editing a file's XML by hand. Only the edited segment is parsed, so every other entry stays as it is."""

import re
from dataclasses import replace
from itertools import repeat
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.common.utf8_text import in_utf8
from editor.formats.xml.judge import Damage
from editor.formats.xml.repair.declaration import other_declared_encoding
from editor.formats.xml.scanner import scan
from editor.lines.line_spans import line_spans
from editor.lines.segments import HEAD, Position, Segments
from editor.model.change import Change, Remove
from editor.model.document import Document
from editor.model.edits import after, insert_entries, replace_entries, replace_frame
from editor.model.entry import Entry, with_column
from editor.model.extensions.edits import declaring_markup
from editor.model.frame import Frame
from editor.model.markup import BYTE_ORDER_MARK, SPACE, line_end_of
from editor.model.protocol import Kind

_WHERE = lazy_pattern(r",? line \d+(?:, column \d+)?")


_LACKS_ITS_END = lazy_pattern("expected '>'|end of Start Tag|attribute name|attributes construct|value for attribute")
_ROOTS = tuple(kind.value for kind in Kind)


class XmlMistake(SitemapError):
    """The typed XML can't be accepted."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line  # in the typed text, from 1


class Excerpt(NamedTuple):
    """What is edited at once: an entry, or the text before, between or after the entries."""

    segment: int
    start: int
    end: int


def excerpt_at(segments: Segments, position: Position) -> Excerpt:
    """The excerpt at a position. It covers whole lines where it can, so that it is shown with its indentation."""
    segment, text, entry = position.segment, segments.text(position.segment), segments.entry(position.segment)
    if segment == HEAD:
        return Excerpt(segment, len(segments.preamble), len(text))
    first_line = next((span.start for span in line_spans(text)), 0)
    if entry is None:
        return Excerpt(segment, first_line, max(len(text.rstrip("\r\n")), first_line))
    above = entry.gap.rstrip(" \t")
    entry_start = len(above) if above.endswith("\n") or not above else len(entry.gap)
    if position.offset >= entry_start or first_line >= entry_start:
        return Excerpt(segment, entry_start, len(text))
    return Excerpt(segment, first_line, max(len(text[:entry_start].removesuffix("\n").removesuffix("\r")), first_line))


def retyped(segments: Segments, excerpt: Excerpt, typed: str) -> Change:
    """Replaces an excerpt with typed text, which has `\\n` for line ends and may hold any number of entries."""
    document, text = segments.document, segments.text(excerpt.segment)
    frame = document.files[segments.file].frame
    before = "" if excerpt.segment == HEAD else text[: excerpt.start]
    before = before if typed.strip() else before.rstrip(SPACE)
    edited = before + typed.replace("\n", line_end_of(text + frame.gap)) + text[excerpt.end :]
    try:
        if entry := segments.entry(excerpt.segment):
            return _with_entry_retyped(segments, entry, edited)
        return _with_head_retyped(segments, edited) if excerpt.segment == HEAD else _with_tail_retyped(segments, edited)
    except Damage as damage:
        line = min(max(_line_at_fault(damage, typed, before.count("\n")), 1), typed.count("\n") + 1)
        raise XmlMistake(_in_plain_words(damage.reason), line) from damage


def _with_entry_retyped(segments: Segments, old: Entry, text: str) -> Change:
    document, row = segments.document, segments.document.rows_by_id[old.id]
    frame = _declaring_for(document.frame_of(old), text)
    # The line end lets a comment after the end tag count as the entry's own.
    typed = _scanned(f"{_start_tag_of(frame)}{text}\n{_end_tag_of(frame)}")
    entries = with_column(typed.entries, "file", repeat(old.file))
    change = replace_frame(document, old.file, frame)
    change += _put_before(after(document, change) if change else document, old.file, row + 1, typed.frame.tail)
    if not entries:
        return change + Change((Remove([row], [old]),))
    same = max(range(len(entries)), key=lambda place: (entries[place].xml == old.xml, entries[place].loc == old.loc))
    if (entries[same].gap, entries[same].xml) != (old.gap, old.xml):
        change += replace_entries(document, [row], [entries[same]._replace(id=old.id)])
    return change + insert_entries(row + 1, entries[same + 1 :]) + insert_entries(row, entries[:same])


def _with_head_retyped(segments: Segments, text: str) -> Change:
    document, file = segments.document, segments.file
    old = document.files[file].frame
    if any(other_declared_encoding(text)):
        raise XmlMistake(tr("A sitemap is always saved as UTF-8, so it can't declare another encoding."))
    is_closed_in_the_head = not old.end_tag and not segments.rows
    mark = BYTE_ORDER_MARK if segments.preamble.startswith(BYTE_ORDER_MARK) else ""
    typed = _scanned(mark + text + ("" if is_closed_in_the_head else _end_tag_of(old)))
    if typed.kind is not old.kind:
        raise XmlMistake(tr("The root element must stay <{name}>.", name=old.kind.value))
    _require_namespaces(segments, typed.frame)
    if is_closed_in_the_head:
        change = replace_frame(document, file, replace(typed.frame, foot=typed.frame.foot + old.foot))
    else:
        explicit = old if old.end_tag else _scanned("".join(old.around(empty=False))).frame
        frame = replace(old, head=typed.frame.head, root_tag=typed.frame.root_tag)
        change = replace_frame(document, file, replace(frame, tail=explicit.tail, end_tag=explicit.end_tag))
        change += _put_before(after(document, change), file, segments.rows.start, typed.frame.tail)
    return change + insert_entries(segments.rows.start, with_column(typed.entries, "file", repeat(file)))


def _with_tail_retyped(segments: Segments, text: str) -> Change:
    document, file = segments.document, segments.file
    old = _declaring_for(document.files[file].frame, text)
    root_tag = replace(old, head="").around(empty=not segments.rows)[0]
    if "</" not in text and not root_tag.endswith("/>"):  # parser versions word this error differently
        raise XmlMistake(tr("<{name}> is not closed. It needs </{name}>.", name=old.prefix + old.kind.value))
    typed = _scanned(" ".join(root_tag.split()) + text)
    frame = replace(old, root_tag=root_tag, tail=typed.frame.tail, end_tag=typed.frame.end_tag, foot=typed.frame.foot)
    entries = with_column(typed.entries, "file", repeat(file))
    return replace_frame(document, file, frame) + insert_entries(segments.rows.stop, entries)


def _put_before(document: Document, file: int, row: int, text: str) -> Change:
    """Puts the text that follows an excerpt's last entry into the gap before `row`, or else into the file's tail."""
    text = text.rstrip(SPACE)
    if row in document.rows_of(file):
        entry = document.entries[row]
        return replace_entries(document, [row], [entry._replace(gap=text + entry.gap)])
    frame = document.files[file].frame
    if text and not frame.end_tag:
        frame = _scanned("".join(frame.around(empty=False))).frame
    return replace_frame(document, file, replace(frame, tail=text + frame.tail))


def _require_namespaces(segments: Segments, frame: Frame) -> None:
    for prefix in segments.document.files[segments.file].frame.namespaces.keys() - frame.namespaces.keys() - {""}:
        if segments.uses_prefix(prefix):
            raise XmlMistake(tr("Entries use the prefix “{prefix}”, so xmlns:{prefix} must stay.", prefix=prefix))


def _declaring_for(frame: Frame, text: str) -> Frame:
    """Declares the prefixes that `text` uses, so that an image or an alternate can be typed without its namespace."""
    return frame if "xmlns:" in text else declaring_markup(frame, text)


def _start_tag_of(frame: Frame) -> str:
    """The root's start tag on one line, so that the parser's line numbers match those of the typed text."""
    return " ".join(replace(frame, head="").around(empty=False)[0].split())


def _end_tag_of(frame: Frame) -> str:
    return f"</{frame.prefix}{frame.kind.value}>"


def _line_at_fault(damage: Damage, typed: str, lines_before: int) -> int:
    """The line of the mistake in the typed text. For an unclosed tag, the parser itself names a later line."""
    if _LACKS_ITS_END.search(damage.reason) and (tag := re.search(r"</?\w[^<>]*(?![^<])", typed)):
        return typed.count("\n", 0, tag.start()) + 1
    opened = re.match(r"Opening and ending tag mismatch: (\S+) line (\d+)", damage.reason)
    return (int(opened[2]) if opened and not opened[1].endswith(_ROOTS) else damage.line) - lines_before


def _in_plain_words(reason: str) -> str:
    if tags := re.match(r"Opening and ending tag mismatch: (\S+) line \d+ and ([^\s,]+)", reason):
        opened, closed = tags.groups()
        if opened.endswith(_ROOTS):
            return tr("</{name}> closes a tag that is not open.", name=closed)
        return tr("<{name}> is not closed. It needs </{name}>.", name=opened)
    if tag := re.match(r"Premature end of data in tag (\S+)", reason):
        return tr("<{name}> is not closed. It needs </{name}>.", name=tag[1])
    if "EntityRef" in reason or "Entity '" in reason:
        return tr("A bare & must be written as &amp;.")
    if _LACKS_ITS_END.search(reason):
        return tr("A tag lacks its closing >, or one of its attributes is incomplete.")
    if "invalid element name" in reason:
        return tr("A < that opens no tag must be written as &lt;.")
    if "Comment not terminated" in reason:
        return tr("A comment is not closed. It needs -->.")
    return _WHERE.sub("", reason).strip().removesuffix(".") + "."


def _scanned(text: str) -> Document:
    return scan(in_utf8(text))
