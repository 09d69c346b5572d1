"""Search Console's own pages, for what is done in the browser."""

from urllib.parse import quote

from editor.model import urls
from editor.web import services


def sitemaps_page(address: str) -> str:
    return (
        f"{services.address_of('SEARCH_CONSOLE')}/sitemaps?resource_id={quote(f'{urls.origin_of(address)}/', safe='')}"
    )


def new_property_page() -> str:
    return f"{services.address_of('SEARCH_CONSOLE')}/welcome"
