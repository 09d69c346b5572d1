"""Sitemaps for tests, and independent ways to read them."""

import re
from pathlib import Path

from hypothesis import strategies as st
from lxml import etree

from editor.checks.fixes import fix_in_place
from editor.formats.common.read_result import ReadOptions
from editor.formats.loader import load_text, mapped
from editor.formats.writer import xml_bytes
from editor.model.protocol import FIELDS, FREQUENCIES, NAMESPACE, USUAL_NAMESPACES

SITE = "https://shop.test"
IMAGE = "http://www.google.com/schemas/sitemap-image/1.1"
HEAD = f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{NAMESPACE}">\n'
OFFICIAL_SCHEMAS = Path(__file__).parents[2] / "shared" / "reference" / "xsd"


def entry(loc, lastmod=None, changefreq=None, priority=None, extra=""):
    loc = SITE + loc if loc and loc.startswith("/") else loc
    values = zip(FIELDS, (loc, lastmod, changefreq, priority), strict=True)
    lines = [f"    <{name}>{value}</{name}>\n" for name, value in values if value is not None]
    return f"  <url>\n{''.join(lines)}{extra and f'    {extra}{chr(10)}'}  </url>\n"


def sitemap(*entries):
    body = "".join(entry(text) if text.startswith(("/", "http")) else text for text in entries)
    head = HEAD.replace('9">', f'9" xmlns:image="{IMAGE}">') if "<image:" in body else HEAD
    return f"{head}{body}</urlset>\n"


def image(loc):
    return f"<image:image><image:loc>{loc}</image:loc></image:image>"


def link(code, path):
    return f'<xhtml:link rel="alternate" hreflang="{code}" href="{SITE}{path}"/>'


def unprefixed(extension):
    """It names its namespace in place of a prefix, as .NET writes them."""
    prefix = extension[1 : extension.index(":")]
    bare = re.sub(f"(</?){prefix}:", r"\1", extension)
    return re.sub(r"\w+", rf'\g<0> xmlns="{USUAL_NAMESPACES[prefix]}"', bare, count=1)


def site_of(*entries):
    """A sitemap that declares every extension."""
    declared = "".join(
        f' xmlns:{prefix}="{USUAL_NAMESPACES[prefix]}"' for prefix in ("image", "video", "news", "xhtml")
    )
    return re.sub(r'0\.9"[^>]*>', f'0.9"{declared}>', sitemap(*entries), count=1)


def index_of(*names):
    return sitemap(*(f"/{name}" for name in names)).replace("urlset", "sitemapindex").replace("url>", "sitemap>")


def reading_of(text, **options):
    return mapped(load_text(text), ReadOptions(**options))


def document_of(*entries):
    return reading_of(sitemap(*entries)).document


def text_of(document):
    return xml_bytes(document).decode()


def rows_of(document):
    return [entry.values for entry in document.entries]


def paths_of(document):
    return [entry.loc and entry.loc.removeprefix(SITE) for entry in document.entries]


def stored(home):
    """All that the program has put in its data folder."""
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def write_text(path, text):
    """The same bytes on every system."""
    path.write_bytes(text.encode())


def rows_by_lxml(data):
    def value(element, name):
        child = element.find(f"{{{NAMESPACE}}}{name}")
        return None if child is None else child.xpath("string()").strip(" \t\r\n")

    root = etree.fromstring(data)
    return [tuple(value(url, name) for name in FIELDS) for url in root.iterchildren(f"{{{NAMESPACE}}}url")]


def assert_valid(data):
    """Checks against the official schema where a copy is at hand, and the order of elements anywhere."""
    root = etree.fromstring(data)
    is_index = root.tag == f"{{{NAMESPACE}}}sitemapindex"
    assert is_index or root.tag == f"{{{NAMESPACE}}}urlset"
    for url in root.iterchildren(etree.Element):
        names = [etree.QName(child).localname for child in url.iterchildren(f"{{{NAMESPACE}}}*")]
        assert names[0] == "loc"
        assert names == [name for name in FIELDS if name in names]
    if OFFICIAL_SCHEMAS.exists():
        etree.XMLSchema(etree.parse(OFFICIAL_SCHEMAS / ("siteindex.xsd" if is_index else "sitemap.xsd"))).assertValid(
            root
        )


VALUES = {
    "loc": st.builds(
        str.__add__,
        st.sampled_from([SITE + "/", SITE + "/", "http://shop.test/", "http://localhost/", "/"]),
        st.text("ab/?&='\"<>%# é🍕]", max_size=4).map(str.strip),
    ),
    "lastmod": st.sampled_from(["2024-05-01", "2024-05-01T10:00:00+02:00", "2024-05", "14/03/2025", "2999-01-01"]),
    "changefreq": st.sampled_from([*FREQUENCIES, "Daily", "a&b"]),
    "priority": st.sampled_from(["0.5", "1.0", "0.80", "0,8", "high", "7"]),
}
_SPELLINGS = [
    lambda value: value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
    lambda value: value.replace("&", "&#38;").replace("<", "&#x3c;").replace(">", "&gt;").replace("'", "&apos;"),
    lambda value: f"<![CDATA[{value.replace(']]>', ']]]]><![CDATA[>')}]]>",
    lambda value: f"\n  {_SPELLINGS[0](value)} ",
    lambda value: f"{_SPELLINGS[0](value)}<!-- why -->",
]


_LINKS = (link("en", "/") + link("de", "/a")).replace("xhtml:link", 'x:link xmlns:x="http://www.w3.org/1999/xhtml"')


@st.composite
def odd_sitemaps(draw):
    """Well-formed files in every spelling. Entries may come often enough to be read by the fast path."""
    prefix = draw(st.sampled_from(["", "", "sm:"]))
    newline = draw(st.sampled_from(["\n", "\r\n", ""]))
    space = st.sampled_from(
        [newline + "  "] * 4 + ["", " ", newline + "\t", f"{newline}<!-- <url>old</url> -->{newline}", "<?page 2?>"]
    )
    body = ""
    for _ in range(draw(st.integers(0, 4))):
        names = [name for name in FIELDS if name == "loc" or draw(st.booleans())]
        names = draw(st.permutations(names)) if draw(st.integers(0, 5)) == 5 else names
        gap, lead, spell = draw(space), draw(space), draw(st.sampled_from(_SPELLINGS[:1] * 3 + _SPELLINGS))
        extra = draw(
            st.sampled_from(
                ["", "", lead + image("https://shop.test/a.jpg?a&amp;b"), "<odd/>", '";', *[lead + _LINKS] * 2]
            )
        )
        remark = draw(st.sampled_from(["", "", "", " <!-- new -->"]))
        spelt = []
        for _ in range(2):
            children = "".join(f"{lead}<{prefix}{name}>{spell(draw(VALUES[name]))}</{prefix}{name}>" for name in names)
            spelt.append(f"{gap}<{prefix}url>{children}{extra}{newline}</{prefix}url>{remark}")
        body += spelt[0] * draw(st.sampled_from([0, 1, 1, 26])) + spelt[1]
    body = body.replace("<odd/>", f"<{prefix}odd/>")
    declaration = draw(st.sampled_from(["", "<?xml version='1.0'?>" + newline, '\ufeff<?xml version="1.0"?>']))
    xmlns = "xmlns:sm" if prefix else "xmlns"
    return f'{declaration}<{prefix}urlset {xmlns}="{NAMESPACE}" xmlns:image="{IMAGE}">{body}{newline}</{prefix}urlset>'


def fix_unsafely(checker, order):
    """The Change that `fix --unsafe` would make."""
    trial = checker.trial()
    return fix_in_place(trial, trial.apply, unsafe=True, order=order)
