"""Where a link, a redirect or any other reference leads, by the URL standard that browsers follow."""

import string
from urllib.parse import quote

from ada_url import join_url


def resolved(base: str, reference: str, charset: str = "utf-8") -> str:
    """The absolute address, without its fragment. A reference that can't be parsed is returned as it is.

    Browsers send a query in the `charset` of the page that links to it, unless that is UTF-16.
    """
    address, mark, query = reference.partition("#")[0].partition("?")
    try:
        if not query.isascii() and not charset.startswith("utf"):
            query = quote(query, string.printable, charset, "replace")
        url = join_url(base, address + mark + query).partition("#")[0]
    except ValueError:
        return reference
    if "'" in query and "%27" not in query:  # a sitemap spells it as the page does, and `%27` has another page key
        path, mark, query = url.partition("?")
        return path + mark + query.replace("%27", "'")
    return url
