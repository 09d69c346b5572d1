"""RSS and Atom, which the protocol accepts as sitemaps."""

from urllib.parse import urljoin

from lxml import etree

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.common.read_result import ReadResult
from editor.formats.file_format import TextReader
from editor.formats.signatures import is_feed
from editor.formats.xml.judge import parse_tree
from editor.formats.xml.repair.pipeline import read_repairing
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.values import dates

_DATE_TAGS = ("updated", "modified", "pubDate", "date", "published", "issued")  # the best first


def _read(data: bytes, progress: Progress) -> ReadResult:
    limits.check_entries(data.count(b"</item>") + data.count(b"</entry>"))
    root, log = read_repairing(data, parse_tree, "feed", progress)
    items = list(root.iter("{*}item", "{*}entry"))
    if not items:
        raise SitemapError(tr("This is an RSS or Atom feed with no items, so it holds no URLs."))
    frame = Frame.blank()
    document = Document.of(frame, new_entries(frame, [(_link(item), _date(item)) for item in items]))
    lines = [log.disk_line(item.sourceline or 1) for item in items]
    return ReadResult(document, "feed", lambda: lines, log.repairs, columns=("loc", "lastmod"))


def _link(item: etree._Element) -> str | None:
    for link in item.iterchildren("{*}link"):
        address = as_value(link.get("href") or link.text or "")
        if address and link.get("rel", "alternate") == "alternate":
            return _resolved(address, link.base)
    for guid in item.iterchildren("{*}guid", "{*}id"):
        address = as_value(guid.text or "")
        if address and address.startswith("http") and guid.get("isPermaLink") != "false":
            return address
    return None


def _resolved(address: str, base: str | None) -> str:
    try:
        return urljoin(base, address) if base and base.startswith("http") and "://" not in address else address
    except ValueError:
        return address


def _date(item: etree._Element) -> str | None:
    for tag in _DATE_TAGS:
        if text := as_value(item.findtext(f"{{*}}{tag}") or ""):
            return dates.to_w3c(text) or text
    return None


READER = TextReader(is_feed, _read)
