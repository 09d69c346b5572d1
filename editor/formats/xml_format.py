"""XML sitemaps and indexes: read with repairs if need be, and written as they were spelt."""

from collections.abc import Iterator
from functools import partial

from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr
from editor.formats.common import limits, templates
from editor.formats.common.read_result import ReadResult, Unrepairable
from editor.formats.common.repair_trail import RepairTrail
from editor.formats.file_format import TextReader, WriteOptions, Writer
from editor.formats.signatures import is_sitemap
from editor.formats.xml.repair.pipeline import read_repairing
from editor.formats.xml.repair.repair_log import RepairLog
from editor.formats.xml.scanner import scan
from editor.model.document import Document
from editor.model.entry_xml import line_ends_in, xml_of
from editor.model.markup import BYTE_ORDER_MARK
from editor.model.protocol import Kind

_SPELT_AT_ONCE = 1024  # entries, whose text then stays in the processor's cache until it is written


def _read(data: bytes, progress: Progress) -> ReadResult:
    _refuse_too_many_early(data)
    holds_code = templates.holds_code(data)
    try:
        document, log = read_repairing(data, partial(scan, progress=progress), "sitemap", progress)
    except Unrepairable:
        if holds_code and b"<loc>http" not in data:
            templates.require_literal_urls(None)
        raise
    if holds_code:
        templates.require_literal_urls(document)
    return ReadResult(
        document,
        "urlset" if document.kind is Kind.URLSET else "index",
        partial(_entry_lines, document, log),
        log.repairs,
        [templates.NOTICE] if holds_code else [],
        holds_code=holds_code,
        front_matter=next((repair.old for repair in log.repairs if repair.kind == "front-matter"), ""),
        trail=RepairTrail(log.passes),
    )


def _refuse_too_many_early(data: bytes) -> None:
    """Refuses a file with too many entries before parsing it. Tags are counted only if a sample suggests too many."""
    for tag in (b"<url", b"<sitemap", b"<loc>"):
        if data.count(tag, 0, len(data) // 100) * 200 > limits.MAX_OPEN_ENTRIES:
            limits.check_entries(data.count(tag) - data.count(tag + b"set") - data.count(tag + b"index"))


def _entry_lines(document: Document, log: RepairLog) -> list[int]:
    lines, line = [], document.frame.around(empty=False)[0].count("\n") + 1
    for batch in batches(document.entries, no_progress, _SPELT_AT_ONCE):
        for entry, line_ends in zip(batch, line_ends_in(batch), strict=True):
            lines.append(log.disk_line(line + entry.gap.count("\n")))
            line += line_ends
    return lines


def _chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    before, after = document.frame.around(empty=not document.entries)
    mark = BYTE_ORDER_MARK if before.startswith(BYTE_ORDER_MARK) else ""
    yield (mark + options.front_matter + before.removeprefix(mark)).encode()
    for batch in batches(document.entries, progress, _SPELT_AT_ONCE):
        yield xml_of(batch).encode()
    yield after.encode()


READER = TextReader(is_sitemap, _read)
WRITER = Writer("xml", ".xml", tr("XML sitemap, protocol 0.9"), _chunks, left_out=lambda _document, _options: [])
