"""The addresses of other people's services. An environment variable replaces each."""

import os
from typing import Literal

Service = Literal["GOOGLE_API", "SEARCH_CONSOLE", "INDEXNOW"]
_USUAL: dict[Service, str] = {
    "GOOGLE_API": "https://searchconsole.googleapis.com",
    "SEARCH_CONSOLE": "https://search.google.com/search-console",
    "INDEXNOW": "https://api.indexnow.org/indexnow",
}


def address_of(service: Service) -> str:
    return (os.environ.get(f"SITEMAP_EDITOR_{service}") or _USUAL[service]).rstrip("/")
