"""What a publishing could harm on the site, though every file arrives whole."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.formats.common.compression import unpack
from editor.formats.common.utf8_text import first_text, in_utf8
from editor.formats.signatures import is_sitemap
from editor.model.document import Document
from editor.model.entry import column
from editor.model.values.page_key import without_punycode
from editor.model.values.urls import host_name
from editor.site.site_failures import is_a_collapse
from editor.web.transport.client import Client, Download

_WORDPRESS = re.compile(rb"wp-sitemap|/wp-content/plugins/|main-sitemap\.xsl|Yoast SEO|Rank Math|All in One SEO")
_REMARK = re.compile(rb"<[?!][^<>]*+>")
_START = 4096


HazardKind = Literal["unreadable", "other-site", "hides-generated", "collapse", "removals", "stale-twin"]


class Hazard(NamedTuple):
    """One possible harm. A person is asked about it; a script is stopped by the grave ones."""

    kind: HazardKind
    text: str


def hiding(address: str) -> Hazard:
    text = tr(
        "A program such as WordPress seems to make {address}. A file there would hide it, and new "
        "pages would no longer be listed by themselves.",
        address=shortened(address, 200),
    )
    return Hazard("hides-generated", text)


def is_a_sitemap(data: bytes) -> bool:
    return is_sitemap(in_utf8(first_text(unpack(data).data, _START)))


def is_generated(download: Download) -> bool:
    """Whether WordPress or a plugin seems to generate the sitemap, judging by its address, stylesheet and comments."""
    remarks = _REMARK.findall(download.data[:_START] + download.data[-_START:])
    return any(map(_WORDPRESS.search, [download.address.encode(), *remarks]))


def about_removals(going: int, live_pages: int) -> Iterator[Hazard]:
    if going * 3 > live_pages:
        text = tr(
            "{going} of the {live_pages} live URLs would go, which is {share}.",
            going=going,
            live_pages=live_pages,
            share=f"{going / live_pages:.0%}",
        )
        yield Hazard("collapse" if is_a_collapse(going, live_pages) else "removals", text)


def about_the_host(pages: Document, live_pages: Document, address: str) -> Iterator[Hazard]:
    """Warns if the URLs belong to another host, unless the live sitemap already lists that host's URLs."""
    host = _commonest_host(pages)
    if host and host not in (_host_of(address), _commonest_host(live_pages)):
        text = tr(
            "The URLs are those of {host}, but the sitemap is for {site}. It may be a local or a staging build.",
            host=shortened(host, 200),
            site=_host_of(address),
        )
        yield Hazard("other-site", text)


def _commonest_host(pages: Document) -> str | None:
    hosts = Counter(host for loc in column(pages.entries, "loc") if (host := _host_of(loc)))
    return hosts.most_common(1)[0][0] if hosts else None


def _host_of(url: str | None) -> str:
    """The URL's host with its port, and without `www.`."""
    return without_punycode(host_name(url or "")).removeprefix("www.")


def about_stale_twins(client: Client, uploads: Mapping[str, bytes], probed: list[str]) -> Iterator[Hazard]:
    """Warns if the `.gz` or plain variant goes stale. Generators write both, and search engines may know either."""
    for address in probed:
        twin = address.removesuffix(".gz") if address.endswith(".gz") else f"{address}.gz"
        if twin in uploads:
            continue
        with suppress(SitemapError):
            download = client.download(twin)
            is_there = download.address == twin and is_a_sitemap(download.data)
            if is_there and unpack(download.data).data != unpack(uploads[address]).data:
                text = tr(
                    "{twin} stays on the site with the old URLs. Publish it too, or delete it.",
                    twin=shortened(twin, 200),
                )
                yield Hazard("stale-twin", text)
