"""What a publishing could harm on the site, though every file arrives whole."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.formats.common.compression import unpack
from editor.formats.common.utf8_text import first_text, in_utf8
from editor.formats.signatures import is_sitemap
from editor.web.client import Client, Download

_WORDPRESS = re.compile(rb"wp-sitemap|/wp-content/plugins/|main-sitemap\.xsl|Yoast SEO|Rank Math|All in One SEO")
_REMARK = re.compile(rb"<[?!][^<>]*+>")
_START = 4096


def hiding_warning(address: str) -> str:
    return tr(
        "A program such as WordPress seems to make {address}. A file there would hide it, and new "
        "pages would no longer be listed by themselves.",
        address=shortened(address, 200),
    )


def is_generated(download: Download) -> bool:
    """Going by the marks that WordPress and its plugins leave: in the address, the stylesheet or a comment."""
    remarks = _REMARK.findall(download.data[:_START] + download.data[-_START:])
    return any(map(_WORDPRESS.search, [download.address.encode(), *remarks]))


def about_removals(going: int, live_pages: int) -> Iterator[str]:
    if going * 3 > live_pages:
        yield tr(
            "{going} of the {live_pages} live URLs would go, which is {share}.",
            going=going,
            live_pages=live_pages,
            share=f"{going / live_pages:.0%}",
        )


def about_stale_twins(client: Client, uploads: Mapping[str, bytes], probed: list[str]) -> Iterator[str]:
    """Generators write `sitemap.xml` and `sitemap.xml.gz` together, and search engines may know either."""
    for address in probed:
        twin = address.removesuffix(".gz") if address.endswith(".gz") else f"{address}.gz"
        if twin in uploads:
            continue
        with suppress(SitemapError):
            download = client.download(twin)
            data = unpack(download.data).data
            is_there = download.address == twin and is_sitemap(in_utf8(first_text(data, _START)))
            if is_there and data != unpack(uploads[address]).data:
                yield tr(
                    "{twin} stays on the site with the old URLs. Publish it too, or delete it.",
                    twin=shortened(twin, 200),
                )
