"""A URL as a server sees it."""

from typing import NamedTuple, Self

from editor.formats.redirects.rule import served_path
from editor.model.values import urls
from editor.model.values.page_key import decoded, without_punycode

DEEPEST_FOLDER = 8
_MOST_PARAMETERS = 10


class Address(NamedTuple):
    """Two URLs with the same Address get the same answer."""

    origin: str
    path: bytes
    query: str

    @classmethod
    def of(cls, url: str) -> Self:
        query = url.partition("#")[0].partition("?")[2]
        return cls(without_punycode(urls.origin_of(url) or ""), served_path(url), decoded(query))

    @property
    def loose_path(self) -> bytes:
        """Without case and final slash, which some hosts ignore."""
        return self.path.rstrip(b"/").lower()

    @property
    def starts_of_the_query(self) -> list[str]:
        """The shorter queries that it begins with, from the empty one on."""
        parameters = self.query.split("&", _MOST_PARAMETERS) if self.query else []
        return ["&".join(parameters[:count]) for count in range(len(parameters))]

    @property
    def twin_origins(self) -> list[str]:
        return sorted(urls.twins_of(self.origin))


def folders_of(path: bytes) -> list[bytes]:
    """From the top folder down, each with its final slash."""
    names = path.split(b"/")[:-1][: DEEPEST_FOLDER + 1]
    return [b"/".join([*names[: depth + 1], b""]) for depth in range(len(names))]
