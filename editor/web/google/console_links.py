"""Search Console's own pages, for what is done in the browser."""

from urllib.parse import quote

from editor.model.values import urls
from editor.web import services


def sitemaps_page(site: str) -> str:
    """The URL of the Sitemaps report for the property with this name."""
    return f"{services.address_of('SEARCH_CONSOLE')}/sitemaps?resource_id={quote(site, safe='')}"


def possible_properties(address: str) -> dict[str, str]:
    """The names that a sitemap's property may have, by their kind. Only a sign-in can tell which it is."""
    whole_site, folder = f"{urls.origin_of(address)}/", urls.folder_of(address)
    names = {"site": whole_site, "Domain": f"sc-domain:{urls.in_punycode(urls.host_of(address))}"}
    return names if folder == whole_site else names | {"folder": folder}


def new_property_page() -> str:
    return f"{services.address_of('SEARCH_CONSOLE')}/welcome"
