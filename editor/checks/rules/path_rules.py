"""Rules for what follows a URL's host."""

import re

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import REMOVE_ROW, Context, Fix, Rule, containing, rewriting, where
from editor.checks.rules.url_screen import PLAIN_URLS, UTILITY_PAGE
from editor.model import urls
from editor.model.entry import Entry
from editor.model.extensions import links_of
from editor.model.severity import Severity

_UTILITY_SEGMENT = lazy_pattern(f"/{UTILITY_PAGE}")
_FRAGMENT = lazy_pattern(r"#(?<!&#).*", re.S)
_ROUTE_OR_NAME = lazy_pattern(r"\A[^#]*+#.*[/!?=]|(?:\b[cf]|=)#", re.I | re.S)  # `#/cart`, `C#` or `?colour=#fff`
_EMPTY_SEGMENTS = lazy_pattern(r"(?<![:/])//++")  # an archive's addresses hold other addresses, with their `://`
_HOST_IN_THE_PATH = lazy_pattern(
    r"(?P<start>https?://(?:www\.)?(?P<host>[^/?#]++))"
    r"(?=[^?#]*/(?:www\.)?(?P=host))"  # which rules most URLs out quickly
    r"(?P<between>[^?#]*)(?P<lead>(?<![:/])/|https?://?)(?:www\.)?(?P=host)(?![^/?#])",
    re.I,
)


def _has_a_double_slash(loc: str) -> bool:
    url = urls.split(loc)
    return url is not None and url.origin is not None and bool(_EMPTY_SEGMENTS.search(url.path))


def _with_single_slashes(loc: str) -> str | None:
    url = urls.split(loc)
    return url and str(url._replace(path=_EMPTY_SEGMENTS.sub("/", url.path)))


def _slashes_may_be_meant(entry: Entry, _: Context) -> bool:
    """After the host or at the end, they come from joining two parts that each had one."""
    return bool(_EMPTY_SEGMENTS.search(urls.path_of(entry.loc).strip("/")))


def _repeats_its_host(loc: str) -> bool:
    """As the last segment, it may well be a page about the site. Right after itself, `url-malformed` has it."""
    match = _HOST_IN_THE_PATH.match(loc)
    if match is None or loc.lower().startswith(f"{match['start']}/{match['start']}/".lower()):
        return False
    is_last = not loc[match.end() :].strip("/")
    return not (is_last and match["between"].strip("/") and match["lead"] == "/")


def _from_the_second_host(loc: str) -> str | None:
    match = _HOST_IN_THE_PATH.match(loc)
    return match and match["start"] + (loc[match.end() :] or "/")


def _path_before_the_host_may_count(entry: Entry, _: Context) -> bool:
    match = _HOST_IN_THE_PATH.match(entry.loc or "")
    return match is None or bool(match["between"].strip("/"))


def _fragment_may_count(entry: Entry, _: Context) -> bool:
    """Some sites tell their languages apart by it."""
    return bool(_ROUTE_OR_NAME.search(entry.loc or "")) or any("#" in link.href for link in links_of(entry))


def _is_a_utility_page(loc: str) -> bool:
    return bool(_UTILITY_SEGMENT.search(urls.path_of(loc)))


RULES = (
    Rule(
        "url-host-in-path",
        Severity.WARNING,
        tr("URL repeats its host in the path"),
        tr("The site's address was probably put in front of one that had it already."),
        {"loc": where(_repeats_its_host)},
        (
            Fix(
                "remove",
                tr("Keep what follows the second one"),
                rewriting("loc", _from_the_second_host),
                needs_a_person=_path_before_the_host_may_count,
            ),
        ),
        screens=(PLAIN_URLS,),
    ),
    Rule(
        "url-double-slash",
        Severity.WARNING,
        tr("URL has two slashes in a row"),
        tr("Search engines take it for another page than the one with a single slash."),
        {"loc": where(_has_a_double_slash)},
        (
            Fix(
                "single",
                tr("Use one slash"),
                rewriting("loc", _with_single_slashes),
                needs_a_person=_slashes_may_be_meant,
            ),
        ),
        screens=(PLAIN_URLS,),
    ),
    Rule(
        "url-fragment",
        Severity.WARNING,
        tr("URL has a #fragment"),
        tr("Search engines ignore what follows the #. List the page without it."),
        {"loc": containing(_FRAGMENT)},
        (
            Fix(
                "remove",
                tr("Remove the fragment"),
                rewriting("loc", lambda loc: _FRAGMENT.sub("", loc)),
                needs_a_person=_fragment_may_count,
            ),
        ),
        screens=(PLAIN_URLS,),
    ),
    Rule(
        "url-utility-page",
        Severity.NOTE,
        tr("URL looks like a utility page"),
        tr("Carts, sign-in pages and error pages seldom belong in search results."),
        {"loc": where(_is_a_utility_page)},
        (REMOVE_ROW,),
        screens=(PLAIN_URLS,),
    ),
)
