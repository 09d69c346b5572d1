"""Addresses as people type them. This needs no network, so dialogs can use it as the typing goes on."""

import ipaddress
import re

from editor.model import urls
from editor.model.words import quoted
from editor.model.work import Refusal


def web_address(text: str) -> str:
    """Of a site or a sitemap."""
    if not (text := text.strip()):
        raise Refusal("Type the address.")
    url = urls.split(text if "://" in text else f"https://{text}")
    if url and "@" in url.authority:
        raise Refusal("Leave the user name and password out of the address. They are asked for if the site wants them.")
    if url is None or url.origin is None or _is_mistyped_number(url.host or ""):
        raise Refusal(f"{quoted(text)} is not a web address. Only http and https work, as in https://www.example.com.")
    return url.origin + re.sub(r"\s", "%20", url.path + url.query)


def _is_mistyped_number(host: str) -> bool:
    """The system would read `8080` or `192.168.1` as the address of some other machine."""
    try:
        ipaddress.IPv4Address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2].isdecimal()
    return False


def sitemap_address(text: str) -> str:
    address = web_address(text)
    if urls.address_on_site(address) == "/":
        raise Refusal(f"Give the sitemap's own address, such as {urls.origin_of(address)}/sitemap.xml.")
    return address
