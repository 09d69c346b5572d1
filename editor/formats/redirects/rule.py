"""One redirect rule, and what a writer of rules is."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from editor.base.patterns import lazy_pattern
from editor.model.values import urls
from editor.model.values.page_key import Detail

_IN_ASCII = lazy_pattern(r"https?://[a-z0-9.-]++/(?:[\w/?=&.~-]++|%[0-9A-Fa-f]{2})*+", re.A)


@dataclass(frozen=True, eq=False)
class Rule:
    """Sends one page, or all of a folder, somewhere else for good."""

    source: str  # a full URL. A folder's ends in a slash.
    target: str | None  # None for a page that is gone for good
    origins: tuple[str, ...] = ()  # the only ones that it may act on, if the same path is in use on another
    is_folder: bool = False
    spares_queries: bool = False  # the same address with a query, or with a longer one, is another page
    lookalike: Detail = Detail.NONE  # how a page that must not be redirected differs from the source, if barely

    @cached_property
    def request(self) -> str:
        """The source as it is asked for."""
        return in_ascii(self.source).partition("#")[0]

    @property
    def path(self) -> str:
        return urls.path_of(self.request)

    @property
    def query(self) -> str | None:
        """The query that a request must have, or None if any will do."""
        return self.request.partition("?")[2] or ("" if self.spares_queries else None)

    @cached_property
    def location(self) -> str:
        """The target in ASCII. On the same site it is a path, so that the rule works on a staging copy too."""
        target = in_ascii(self.target or "")
        on_the_site = target.removeprefix(urls.in_punycode(urls.origin_of(self.source) or ""))
        return on_the_site if re.match("/(?!/)", on_the_site) and not self.origins else target

    @property
    def passes_the_query_on(self) -> bool:
        """So that a campaign's parameters reach the new page."""
        return self.query is None and not re.search("[?#]", self.location)


class RedirectFormat(NamedTuple):
    """A server's or a host's way of writing redirects."""

    name: str
    title: str
    file_name: str
    advice: str  # what to do with the file
    text_of: Callable[[Sequence[Rule]], str]
    obstacle_to: Callable[[Rule], str | None] = lambda _: None  # why a rule can't be written
    is_for_a_server: bool = True  # or else it is a record, and gets every pair as it is
    has_folder_rules: bool = False
    has_a_block: bool = False  # the rules stand between two comments, with a list of the redirects
    shares_its_file: bool = False  # with rules of the user's own
    remarks_on: Callable[[str], Iterable[str]] = lambda _: ()  # the whole file


def in_ascii(url: str) -> str:
    """Unlike a request, a target keeps its fragment."""
    if _IN_ASCII.fullmatch(url):
        return url
    url = re.sub("%(?![0-9A-Fa-f]{2})", "%25", url)
    _, mark, fragment = url.partition("#")
    return urls.as_requested(url) + mark + quote(fragment, "%/?:@!$&'()*+,;=", errors="replace")


def served_path(url: str) -> bytes:
    """The path as nginx and Apache match it: decoded, without doubled slashes, `.` and `..`."""
    path = urls.path_of(url.partition("#")[0])
    names = unquote_to_bytes(path.encode(errors="replace")).split(b"/")
    kept: list[bytes] = []
    for name in names:
        if name == b"..":
            del kept[-1:]
        elif name not in (b"", b"."):
            kept.append(name)
    is_a_folder = names[-1] in (b"", b".", b"..")
    return b"/".join([b"", *kept, *([b""] if is_a_folder else [])])
