"""All that was learnt of one address. `verdict.py` says what it amounts to."""

from typing import Literal, NamedTuple

import msgspec

from editor.model.extensions.elements import Link
from editor.model.pages.robot_directives import forbids_following

DateSource = Literal["page", "content", "git", "header", "file"]
Trouble = Literal[
    "blocked",  # robots.txt keeps Googlebot out
    "robots-fail",  # robots.txt can't be read, so the page was not asked
    "left-alone",  # it was not asked: it may be an action, or robots.txt keeps this program out
    "no-answer",
    "firewall",  # a bot challenge answered in its place
    "no-file",  # a built folder lacks it, or has it in a folder that was not read
]
Likeness = Literal[
    "not-found",  # it looks like a "not found" page
    "catch-all",  # it is the home page or empty shell that the site shows for any address
]


class PageDate(NamedTuple):
    """When a page last changed, and how that is known."""

    value: str
    source: DateSource


class Directive(NamedTuple):
    """A robots meta tag or X-Robots-Tag header that forbids indexing or following."""

    place: Literal["header", "tag"]
    text: str


class Fingerprint(NamedTuple):
    """Checksums of a page's main content. Numbers have a separate checksum, since some are visit counters."""

    wording: int
    figures: int


class Passages(NamedTuple):
    """A checksum of two bytes for each passage of a page's main content, to tell which passages have changed."""

    wording: bytes
    figures: bytes  # only of the passages that have numbers


class PageRecord(msgspec.Struct, omit_defaults=True, gc=False):
    """The facts about one address. Stored files hold it. It is not changed once it is in a PageStore."""

    url: str
    code: int | None = None  # the HTTP status
    seen: float | None = None  # when it was asked, in seconds since 1970
    trouble: Trouble | None = None  # why no page was read
    cause: str = ""  # the trouble in words

    redirect: str | None = None  # by its status, or by a refresh without delay
    sets_a_cookie: bool = False  # in redirecting
    chain: tuple["PageRecord", ...] = ()  # the addresses that its redirects lead to in turn, as far as they were asked

    directives: tuple[Directive, ...] = ()
    canonical: str | None = None  # only if it is another page
    media: Literal["html", "pdf", "other"] = "other"
    title: str | None = None  # '' if the page has none, and None if that is not known
    likeness: Likeness | None = None
    is_read_in_part: bool = False
    is_built_by_scripts: bool = False
    is_a_fragment: bool = False  # a file of a built folder that is only a part of other pages
    languages: tuple[Link, ...] = ()
    images: tuple[str, ...] = ()

    fingerprint: Fingerprint | None = None
    passages: Passages | None = None
    stated_date: str | None = None  # the dates are in W3C form
    committed: str | None = None  # its file's last commit
    modified: str | None = None  # its Last-Modified header, or its file's time

    # Only a crawl learns these.
    date: PageDate | None = None
    depth: int | None = None  # the fewest clicks from the start. None if no link leads to it.
    inlinks: int = 0  # how many other pages link to it
    linked_from: tuple[str, ...] = ()  # the nearest to the start first. Only a failing page keeps more than that one.

    @property
    def is_nofollow(self) -> bool:
        return any(forbids_following(directive.text) for directive in self.directives)
