"""What a text is, going by its content. File names are too often wrong."""

import re
from typing import Literal

from editor.base.errors import SitemapError
from editor.formats import templates
from editor.formats.xml.scanner import ROOT
from editor.formats.xml.tag_names import ROOT_NAMES, meant

_START = 2**16
# Tags as a sitemap has them. A page or a title may well mention <loc>.
_ENTRY = re.compile(
    r"(?:<|&lt;)(?:\w{1,20}:)?(?:loc|url|sitemap)\s?(?:>|&gt;)?\s{0,200}+(?:https?:|<loc|<!\[CDATA)|</loc>\s*<", re.I
)
_FRAME = re.compile(
    r"<\s?(?:\w{1,20}:)?(?:urlset|sitemapindex)\s*xmlns|</(?:\w{1,20}:)?(?:url|urlset|sitemapindex)>", re.I
)
_FEED_TAG = re.compile(r"<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_FIRST_ELEMENT = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?!https?:)([^\W\d][\w.:-]*)")
_OTHER_THINGS = {
    "an error message or stack trace from the program that makes the sitemap": re.compile(
        r"^(?:Traceback \(most recent|(?:PHP |<b>)?(?:Fatal|Parse) error(?:</b>)?:|Stack trace:"
        r"|[ \t]++at [\w$.<>]++ ?\(.*\)\r?$|[\w.]{0,200}(?:Exception|Error): )",
        re.M,
    ),
    "a spreadsheet in Excel's old XML format. Save it as .xlsx or CSV": re.compile("office:spreadsheet"),
    "an HTML web page. A site often sends one in place of a missing sitemap": re.compile(
        r"\A\s*<(?s:.*?)(?:(?<=<)|<)(?:!doctype html|html|head|body|div|h1|p|a|table|title|script)[\s>]", re.I
    ),
    "a robots.txt file. Its “Sitemap:” lines say where the sitemaps are": re.compile(r"^user-agent: ?\S", re.I | re.M),
    "JSON": re.compile(r'\A\s*(?:\[\s*)?\{\s*"|\A\s*\[\s*"'),
    "a PDF document": re.compile(r"\A%PDF-"),
    "a binary file. If it is text after all, name its encoding": re.compile(
        r"\A(?:[^\0]*+\0){5}|(?:[\x01-\x08]\w?){4}"
    ),
}


def sniff(text: str) -> Literal["sitemap", "feed", "table"]:
    """Raises a SitemapError that says what the text is, if it is none of these."""
    start = text[:_START].removeprefix("\ufeff")
    root = ROOT.match(start)
    if root and meant(root["name"].rpartition(":")[2], ROOT_NAMES):
        return "sitemap"
    if not text.strip("\ufeff\0 \t\r\n"):
        raise SitemapError("The file is empty.")
    entry, feed = _ENTRY.search(text), _FEED_TAG.search(start)
    if feed and not (entry and entry.start() < feed.start()):
        return "feed"
    is_page = re.search("<(?:!doctype html|html)", start[:2000], re.I)
    if (entry and not (is_page and entry[0].startswith("&"))) or (_FRAME.search(start) and not is_page):
        return "sitemap"
    if start.lstrip().startswith(("<?php", "---", "{%", "{{")) and templates.holds_code(start):
        templates.require_literal_urls(None)
    for what, pattern in _OTHER_THINGS.items():
        if pattern.search(start):
            raise SitemapError(f"This is not a sitemap. It is {what}.")
    if element := _FIRST_ELEMENT.match(start):
        raise SitemapError(f"This is not a sitemap. It is XML that begins with <{element[1][:40]}>, not <urlset>.")
    return "table"
