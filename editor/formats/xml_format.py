"""XML sitemaps and indexes: read with repairs if need be, and written as they were spelt."""

from collections.abc import Iterator
from functools import partial

from editor.base.progress import Progress, batches
from editor.formats.common import limits, templates
from editor.formats.common.read_result import ReadResult, Unrepairable
from editor.formats.common.repair_trail import RepairTrail
from editor.formats.file_format import TextReader, WriteOptions, Writer
from editor.formats.signatures import is_sitemap
from editor.formats.xml.repair.leftovers import FRONT_MATTER
from editor.formats.xml.repair.pipeline import SITEMAP_PASSES, read_repairing
from editor.formats.xml.repair.repair_log import RepairLog
from editor.formats.xml.scanner import scan
from editor.model.document import Document
from editor.model.entry_xml import xml_of
from editor.model.protocol import Kind

_SPELT_AT_ONCE = 1024  # entries, whose text then stays in the processor's cache until it is written


def _read(text: str, progress: Progress) -> ReadResult:
    _refuse_too_many_early(text)
    holds_code = templates.holds_code(text)
    try:
        document, log = read_repairing(text, partial(scan, progress=progress), SITEMAP_PASSES, progress)
    except Unrepairable:
        if holds_code and "<loc>http" not in text:
            templates.require_literal_urls(None)
        raise
    if holds_code:
        templates.require_literal_urls(document)
    front_matter = FRONT_MATTER.match(text)
    return ReadResult(
        document,
        "urlset" if document.kind is Kind.URLSET else "index",
        partial(_entry_lines, document, log),
        log.repairs,
        [templates.NOTICE] if holds_code else [],
        holds_code=holds_code,
        front_matter=front_matter["block"] if front_matter else "",
        trail=RepairTrail(log.passes),
    )


def _refuse_too_many_early(text: str) -> None:
    """Counting takes a moment too, so a sample says first whether it is worth it."""
    for tag in ("<url", "<sitemap", "<loc>"):
        if text.count(tag, 0, len(text) // 100) * 200 > limits.MAX_OPEN_ENTRIES:
            limits.check_entries(text.count(tag) - text.count(f"{tag}set") - text.count(f"{tag}index"))


def _entry_lines(document: Document, log: RepairLog) -> list[int]:
    line = document.frame.around(empty=False)[0].count("\n") + 1
    lines = []
    for entry in document.entries:
        line += entry.gap.count("\n")
        lines.append(log.disk_line(line))
        line += entry.xml.count("\n")
    return lines


def _chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    before, after = document.frame.around(empty=not document.entries)
    mark = "\ufeff" if before.startswith("\ufeff") else ""
    yield (mark + options.front_matter + before.removeprefix(mark)).encode()
    for batch in batches(document.entries, progress, _SPELT_AT_ONCE):
        yield xml_of(batch).encode()
    yield after.encode()


READER = TextReader(is_sitemap, _read)
WRITER = Writer("xml", ".xml", "XML sitemap, protocol 0.9", _chunks, left_out=lambda _document, _options: [])
