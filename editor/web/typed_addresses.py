"""Addresses as people type them. This needs no network, so dialogs can use it while the user types."""

import ipaddress
import re

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.model.values import urls
from editor.model.values.url_parameters import is_a_token

_NAMES_OF_A_PAGE = (
    *("p", "q", "page", "page_id", "id", "mid", "cat", "title", "route", "option", "view"),
    *("lang", "language", "locale", "hl", "store"),
)


def web_address(text: str) -> str:
    """The typed address of a site or a sitemap, completed and checked."""
    if not (text := text.strip()):
        raise SitemapError(tr("Type the address."))
    url = urls.split(text if "://" in text else f"https://{text}")
    if url and "@" in url.authority:
        raise SitemapError(
            tr("Leave the user name and password out of the address. They are asked for if the site wants them.")
        )
    if url is None or url.origin is None or _is_mistyped_number(url.host or ""):
        raise SitemapError(
            tr(
                "{text} is not a web address. Only http and https work, as in https://www.example.com.",
                text=quoted(text),
            )
        )
    return url.origin + re.sub(r"\s", "%20", url.path + url.query)


def _is_mistyped_number(host: str) -> bool:
    """Whether the host is like `8080` or `192.168.1`, which the system would read as some other IP address."""
    try:
        ipaddress.IPv4Address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2].isdecimal()
    return False


def sitemap_address(text: str) -> str:
    address = web_address(text)
    if urls.address_on_site(address) == "/":
        raise SitemapError(
            tr("Give the sitemap's own address, such as {origin}/sitemap.xml.", origin=urls.origin_of(address))
        )
    return address


def apart_from_its_token(address: str) -> tuple[str, str]:
    """Splits an address into its public part and the parameters that may be secret. Any name may hold a secret."""
    path, _, query = address.partition("?")
    public, secret = [], []
    for pair in filter(None, query.split("&")):
        name, _, value = pair.partition("=")
        if name.lower() in _NAMES_OF_A_PAGE and not is_a_token(value):
            public.append(pair)
        else:
            secret.append(pair)
    return f"{path}?{'&'.join(public)}" if public else path, "&".join(secret)
