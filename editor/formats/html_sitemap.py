"""A plain HTML page that links to every page of a sitemap, for a site's visitors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from editor.base.progress import Progress, batches, in_stages
from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.formats.file_format import WriteOptions, Writer
from editor.model.document import Document
from editor.model.entry import column
from editor.model.values import urls
from editor.model.values.page_key import without_punycode

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.15rem; margin: 1.8rem 0 .4rem; padding-bottom: .2rem; border-bottom: 1px solid #8885 }
ul { columns: 22rem; margin: 0; padding: 0; list-style: none }
li { overflow-wrap: anywhere; break-inside: avoid; padding: .1rem 0 }
"""


def _chunks(document: Document, _: WriteOptions, progress: Progress) -> Iterator[bytes]:
    addresses = list(dict.fromkeys(filter(_can_be_linked, column(document.entries, "loc"))))
    hosts = list(dict.fromkeys(map(urls.host_of, addresses)))
    title = escape(tr("Sitemap of {site}", site=without_punycode(hosts[0])) if len(hosts) == 1 else tr("Sitemap"))
    yield (
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta name="color-scheme" content="light dark">\n<title>{title}</title>\n<style>{_STYLE}</style>\n'
        f"</head>\n<body>\n<h1>{title}</h1>\n"
    ).encode()
    for ((host, folder), pages), part in in_stages(sorted(_by_folder(addresses).items()), progress):
        heading = urls.readable(f"/{folder}/") if folder else "/"
        yield f"<h2>{_as_text(heading if len(hosts) == 1 else host + heading)}</h2>\n<ul>\n".encode()
        for batch in batches(pages, part):
            yield "".join(map(_list_item, batch)).encode()
        yield b"</ul>\n"
    yield b"</body>\n</html>\n"


def _by_folder(addresses: Sequence[str]) -> dict[tuple[str, str], list[str]]:
    """Groups by host and top folder. A folder's own page goes in its group, and top-level pages with the home page."""
    places = [(urls.host_of(url), *urls.path_of(url).rstrip("/").split("/")[1:3]) for url in addresses]
    folders = {place[:2] for place in places if len(place) == 3}
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for url, place in zip(addresses, places, strict=True):
        groups[place[0], place[1] if place[:2] in folders else ""].append(url)
    return groups


def _list_item(url: str) -> str:
    return f'<li><a href="{escape(url)}">{_as_text(urls.readable(urls.address_on_site(url)))}</a></li>\n'


def _as_text(text: str) -> str:
    return escape(printable(text))


def _can_be_linked(loc: str | None) -> bool:
    return urls.origin_of(loc) is not None


def _left_out(document: Document, _: WriteOptions) -> list[str]:
    count = sum(not _can_be_linked(entry.loc) for entry in document.entries)
    said = trn("Left out {count} row with no web address.", "Left out {count} rows with no web address.", count)
    return [said] if count else []


WRITER = Writer("html", ".html", tr("HTML sitemap page, for visitors"), _chunks, _left_out)
