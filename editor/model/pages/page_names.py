"""What a page is called in a heading or a message."""

from editor.base.translation import tr
from editor.base.words import printable
from editor.model.values import urls


def page_name(loc: str | None, site: str | None) -> str:
    """Returns the page's decoded path, or its full URL if it is on another host or scheme."""
    if not loc:
        return tr("(no URL)")
    origin = urls.origin_of(site)
    name = loc.removeprefix(origin) if origin and loc.startswith(f"{origin}/") else loc
    return urls.left_to_right(printable(urls.readable(name[:400])))
