"""Addresses as people type them. This needs no network, so dialogs can use it as the typing goes on."""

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
    if url is None or url.origin is None:
        raise Refusal(f"{quoted(text)} is not a web address. Only http and https work, as in https://www.example.com.")
    return url.origin + re.sub(r"\s", "%20", url.path + url.query)


def sitemap_address(text: str) -> str:
    address = web_address(text)
    if urls.address_on_site(address) == "/":
        raise Refusal(f"Give the sitemap's own address, such as {urls.origin_of(address)}/sitemap.xml.")
    return address
