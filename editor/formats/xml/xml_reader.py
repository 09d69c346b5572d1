"""Reads the text of an XML sitemap, repairing it if need be."""

from functools import partial

from editor.base.progress import Progress
from editor.formats import limits, templates
from editor.formats.read_result import ReadResult, Unrepairable
from editor.formats.xml.repair.leftovers import FRONT_MATTER
from editor.formats.xml.repair.pipeline import SITEMAP_PASSES, read_repairing
from editor.formats.xml.repair.repair_log import RepairLog
from editor.formats.xml.scanner import scan
from editor.model.document import Document
from editor.model.protocol import Kind


def read_xml(text: str, progress: Progress) -> ReadResult:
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
