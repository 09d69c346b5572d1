"""What a page is called in a heading or a message."""

from editor.base.translation import tr
from editor.base.words import printable
from editor.model.values import urls


def page_name(loc: str | None, site: str | None) -> str:
    """Its path, decoded. A page on another host or scheme is named in full."""
    if not loc:
        return tr("(no URL)")
    origin = urls.origin_of(site)
    name = loc.removeprefix(origin) if origin and loc.startswith(f"{origin}/") else loc
    return urls.left_to_right(printable(urls.readable(name[:400])))
