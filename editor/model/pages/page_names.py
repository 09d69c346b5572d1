"""What a page or a site is called in a heading or a message."""

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.values import urls
from editor.model.values.page_key import without_punycode


def page_name(loc: str | None, site: str | None) -> str:
    """Returns the page's decoded path, or its full URL if it is on another host or scheme."""
    if not loc:
        return tr("(no URL)")
    origin = urls.origin_of(site)
    name = loc.removeprefix(origin) if origin and loc.startswith(f"{origin}/") else loc
    return urls.left_to_right(printable(urls.readable(name[:400])))


def pages_in(count: int, folder: str) -> str:
    if folder == "/":
        return trn("{count} page", "{count} pages", count)
    return trn("{count} page in {folder}", "{count} pages in {folder}", count, folder=printable(urls.readable(folder)))


def site_name(site: str) -> str:
    """A site's host as a person reads it, with its port if it has one."""
    return printable(without_punycode(urls.host_name(site)))
