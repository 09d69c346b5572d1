"""Rules for what follows a URL's host."""

import re
from urllib.parse import unquote

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import (
    REMOVE_ROW,
    REMOVE_ROW_BY_HAND,
    Context,
    Finder,
    Fix,
    Rule,
    containing,
    rewriting,
    where,
)
from editor.checks.rules.urls.prefilter import PLAIN_URLS, UTILITY_PAGE
from editor.model.entry import Entry
from editor.model.extensions.elements import links_of
from editor.model.severity import Severity
from editor.model.values import urls

_UTILITY_SEGMENT = lazy_pattern(f"/{UTILITY_PAGE}")
_FRAGMENT = lazy_pattern(r"#(?<!&#).*", re.S)
_ROUTE_OR_NAME = lazy_pattern(r"\A[^#]*+#.*[/!?=]|(?:\b[cf]|=)#", re.I | re.S)  # `#/cart`, `C#` or `?colour=#fff`
_EMPTY_SEGMENTS = lazy_pattern(r"(?<![:/])//++")  # an archive's addresses hold other addresses, with their `://`
_HOST_IN_THE_PATH = lazy_pattern(
    r"(?P<start>https?://(?:www\.)?(?P<host>[^/?#]++))"
    r"(?=[^?#]*/(?:www\.)?(?P=host))"  # this look-ahead rules most URLs out quickly
    r"(?P<between>[^?#]*)(?P<lead>(?<![:/])/|https?://?)(?:www\.)?(?P=host)(?![^/?#])",
    re.I,
)
_IMAGE_SERVICE = lazy_pattern(r"/(?:cdn-cgi|_ipx|\.netlify|spai|imgproxy|thumbor)/")  # these take a whole address
_DOT = r"(?:\.|%2[Ee])"
_DOT_SEGMENT = lazy_pattern(rf"/{_DOT}{_DOT}?(?![^/])")
_BACKSLASH = lazy_pattern("%5[Cc]")
_EMPTY_VALUE = lazy_pattern(
    rf"[^?]*/(?:{urls.EMPTY_VALUES})(?:\.html?)?(?![^/?])|[^?]*\?.*=(?:{urls.EMPTY_VALUES})(?![^&])"
)
_OTHER_LINK = lazy_pattern(
    r"/(?:mailto(?::|%3A)[^/]*(?:@|%40)|(?:tel|callto|sms|fax)(?::|%3A)(?:%20|%2B|[ +(])*\d"
    r"|javascript(?::|%3A)(?:void|;|[\w.]+\())",
    re.I,
)


def _has_a_double_slash(loc: str) -> bool:
    url = urls.split(loc)
    return url is not None and url.origin is not None and bool(_EMPTY_SEGMENTS.search(url.path))


def _with_single_slashes(loc: str) -> str | None:
    url = urls.split(loc)
    return url and str(url._replace(path=_EMPTY_SEGMENTS.sub("/", url.path)))


def _slashes_may_be_meant(entry: Entry, _: Context) -> bool:
    """Whether the double slash is in mid-path. One at either end comes from joining two parts that each had a slash."""
    return bool(_EMPTY_SEGMENTS.search(urls.path_of(entry.loc).strip("/")))


def _repeats_its_host(loc: str) -> bool:
    """Whether the host appears again in the path, apart from three cases.

    As the last segment, it may name a page about the site. An image service is given a whole address.
    `url-malformed` covers an origin that directly follows itself.
    """
    match = _HOST_IN_THE_PATH.match(loc)
    if match is None or loc.lower().startswith(f"{match['start']}/{match['start']}/".lower()):
        return False
    if _IMAGE_SERVICE.match(match["between"]):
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
    """Whether the fragment may matter: as a route, as part of a name, or to tell a site's languages apart."""
    return bool(_ROUTE_OR_NAME.search(entry.loc or "")) or any("#" in link.href for link in links_of(entry))


def _in_the_path(pattern: re.Pattern[str]) -> Finder:
    return where(lambda loc: urls.is_absolute(loc) and pattern.search(urls.path_of(loc)))


def _without_dot_segments(loc: str) -> str | None:
    """Resolves `.` and `..` in the path as a browser does."""
    url = urls.split(loc)
    if url is None:
        return None
    kept: list[str] = []
    for segment in url.path.split("/")[1:]:
        dots = unquote(segment)
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    ends_in_dots = unquote(url.path.rpartition("/")[2]) in (".", "..")
    return str(url._replace(path="/" + "/".join([*kept, ""] if ends_in_dots else kept)))


def _with_slashes(loc: str) -> str | None:
    url = urls.split(loc)
    return url and str(url._replace(path=re.sub("/?(?:%5[Cc])+/?", "/", url.path)))


def _holds_an_empty_value(loc: str) -> bool:
    return urls.is_absolute(loc) and bool(_EMPTY_VALUE.match(urls.address_on_site(loc.partition("#")[0])))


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
        prefilters=(PLAIN_URLS,),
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
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-dot-segments",
        Severity.WARNING,
        tr("URL has /./ or /../ in its path"),
        tr("They are left over from a relative link. List the address that a browser makes of it."),
        {"loc": _in_the_path(_DOT_SEGMENT)},
        (Fix("resolve", tr("Resolve them"), rewriting("loc", _without_dot_segments)),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-encoded-backslash",
        Severity.WARNING,
        tr("URL has %5C in its path"),
        tr("That is a backslash, usually from a file's path on Windows. The page's address probably has a / there."),
        {"loc": _in_the_path(_BACKSLASH)},
        (Fix("slash", tr("Use a slash"), rewriting("loc", _with_slashes), by_hand=True),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-empty-value",
        Severity.WARNING,
        tr("URL has “undefined” or “null” in place of a name"),
        tr("A generator writes that for a value that it lacks. Put in the real name, unless the page is called so."),
        {"loc": where(_holds_an_empty_value)},
        (REMOVE_ROW_BY_HAND,),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-other-link",
        Severity.WARNING,
        tr("URL is a mail, phone or script link"),
        tr("A crawler took a mailto:, tel: or javascript: link for a path. There is no such page."),
        {"loc": _in_the_path(_OTHER_LINK)},
        (REMOVE_ROW_BY_HAND,),
        prefilters=(PLAIN_URLS,),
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
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-utility-page",
        Severity.NOTE,
        tr("URL looks like a utility page"),
        tr("Carts, sign-in pages and error pages seldom belong in search results."),
        {"loc": where(_is_a_utility_page)},
        (REMOVE_ROW,),
        prefilters=(PLAIN_URLS,),
    ),
)
