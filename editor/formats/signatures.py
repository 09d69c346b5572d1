"""What a text is, going by its content. File names are too often wrong."""

import re

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.common import templates
from editor.formats.common.utf8_text import first_text, in_utf8
from editor.formats.xml.tag_names import ROOT_NAMES, meant
from editor.model.markup import BYTE_ORDER_MARK, ROOT

_ZIP_MAGIC, _XLS_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_START = 2**16
# Tags as a sitemap has them. A page or a title may well mention <loc>.
_ENTRY = lazy_pattern(
    rb"(?:<|&lt;)(?:[\w\x80-\xff]{1,40}+:)?(?:loc|url|sitemap)\s?(?:>|&gt;)?"
    rb"(?:\s|\xc2\xa0|\xe3\x80\x80){0,200}+(?:https?:|<loc|<!\[CDATA)"  # no-break and ideographic spaces too
    rb"|</loc>\s*<",
    re.I,
)
_FRAME = lazy_pattern(
    r"<\s?(?:\w{1,20}:)?(?:urlset|sitemapindex)\s*xmlns|</(?:\w{1,20}:)?(?:url|urlset|sitemapindex)>", re.I
)
_FEED_TAG = lazy_pattern(r"<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_FIRST_ELEMENT = lazy_pattern(r"\s*(?:<\?xml[^>]*>\s*)?<(?!https?:)([^\W\d][\w.:-]*)")
_OTHER_THINGS = {
    tr("an error message or stack trace from the program that makes the sitemap"): lazy_pattern(
        r"^(?:Traceback \(most recent|(?:PHP |<b>)?(?:Fatal|Parse) error(?:</b>)?:|Stack trace:"
        r"|[ \t]++at [\w$.<>]++ ?\(.*\)\r?$|[\w.]{0,200}(?:Exception|Error): "
        r"|#\d++ (?:\{main\}|.{1,300}\.php\(\d++\)))",
        re.M,
    ),
    tr("an error message from the PHP program that makes the sitemap"): lazy_pattern(
        r"\A(?!(?s:.*?)(?:^|[,;\t])\"?https?://)(?s:.*?)\.php(?:</b>)?(?::| on line (?:<b>)?)\d", re.M
    ),
    tr("a spreadsheet in Excel's old XML format. Save it as .xlsx or CSV"): lazy_pattern("office:spreadsheet"),
    tr("an HTML web page. A site often sends one in place of a missing sitemap"): lazy_pattern(
        r"\A\s*<(?s:.*?)(?:(?<=<)|<)(?:!doctype html|html|head|body|div|h1|p|a|table|title|script)[\s>]", re.I
    ),
    tr("a robots.txt file. Its “Sitemap:” lines say where the sitemaps are"): lazy_pattern(
        r"^[ \t]*+(?:user-agent[ \t]*+:[ \t]*+\S|(?:dis)?allow[ \t]*+:[ \t]*+[/*])"
        r"|\A(?:\s*+#.*+)*+\s*+sitemap[ \t]*+:[ \t]*+\S++(?:\s*+(?:#|(?:sitemap|host)[ \t]*+:).*+)*+\s*+\Z",
        re.I | re.M,
    ),
    "JSON": lazy_pattern(r'\A\s*(?:\[\s*)?\{\s*"|\A\s*\[\s*"'),
    tr("a PDF document"): lazy_pattern(r"\A%PDF-"),
    tr("a binary file. If it is text after all, name its encoding"): lazy_pattern(
        r"\A(?:[^\0]*+\0){5}|(?:[\x01-\x08]\w?){4}"
    ),
}


def is_sitemap(data: bytes) -> bool:
    """Whether it is an XML sitemap, or what is left of one."""
    start = _start_of(data)
    if _has_a_sitemap_root(start):
        return True
    entry = _ENTRY.search(data) if b"<" in data or b"&lt;" in data else None  # saves searching a long plain list
    if re.search("<(?:!doctype html|html)", start[:2000], re.I):
        return entry is not None and not entry[0].startswith(b"&")  # a web page may quote a sitemap
    return entry is not None or bool(_FRAME.search(start))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_MAGIC, _XLS_MAGIC))


def is_feed(data: bytes) -> bool:
    start = _start_of(data)
    feed = _FEED_TAG.search(start)
    return feed is not None and not _has_a_sitemap_root(start) and not _ENTRY.search(in_utf8(start[: feed.start()]))


def refuse_other_things(text: str) -> None:
    """Raises a SitemapError that says what the text is, if it is plainly no table or list either."""
    start = text[:_START].removeprefix(BYTE_ORDER_MARK)
    if not text.strip("\ufeff\0 \t\r\n"):
        raise SitemapError(tr("The file is empty."))
    if start.lstrip().startswith(("<?php", "---", "{%", "{{")) and templates.holds_code(in_utf8(start)):
        templates.require_literal_urls(None)
    for what, pattern in _OTHER_THINGS.items():
        if pattern.search(start):
            raise SitemapError(tr("This is not a sitemap. It is {what}.", what=what))
    if element := _FIRST_ELEMENT.match(start):
        raise SitemapError(
            tr("This is not a sitemap. It is XML that begins with <{element}>, not <urlset>.", element=element[1][:40])
        )


def _start_of(data: bytes) -> str:
    return first_text(data, _START).removeprefix(BYTE_ORDER_MARK)


def _has_a_sitemap_root(start: str) -> bool:
    root = ROOT.match(start)
    return bool(root and meant(root["name"].rpartition(":")[2], ROOT_NAMES))
