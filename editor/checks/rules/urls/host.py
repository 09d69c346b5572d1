"""Rules for a URL's scheme, host and port."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import REMOVE_ROW_BY_HAND, Context, Finder, Fix, Rule
from editor.checks.rules.urls.prefilter import PLAIN_URLS
from editor.model.entry import Entry
from editor.model.extensions.edits import readdressed
from editor.model.pages import sites
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.page_key import without_punycode

_UP_TO_PATH = lazy_pattern(r"(?:https?://[^/?#]*+)?", re.I)


def by_start(test: Callable[[str, Context], object]) -> Finder:
    """A Finder that tests scheme, host and port. `test` runs once for each distinct beginning of the URLs."""

    def find(locs: Collection[str], context: Context) -> Iterator[str]:
        verdict = cache(lambda start: start and test(start, context))
        matches = map(_UP_TO_PATH.match, locs)
        return (loc for loc, match in zip(locs, matches, strict=True) if match and verdict(match[0]))

    return find


def _is_local(start: str, _: Context) -> bool:
    url = urls.split(start)
    return bool(url and url.host and urls.is_local(url.host))


def _is_another_site(start: str, context: Context) -> bool:
    origin, site = urls.origin_of(start), urls.origin_of(context.site)
    return bool(origin and site and origin != site and not _is_local(start, context) and not sites.unglued(start, site))


def _on_the_site(entry: Entry, context: Context) -> Entry:
    """Moves the entry's URL to the site, along with its images, videos and alternates on the same wrong host."""

    def moved(address: str) -> str | None:
        url = urls.split(address)
        return f"{site}{url.rest}" if url and url.origin == old_origin else None

    site, old_origin = urls.origin_of(context.site), urls.origin_of(entry.loc)
    if site is None or entry.loc is None:
        return entry
    return readdressed(entry._replace(loc=moved(entry.loc) or entry.loc), context.frame_of(entry), moved)


def _host_may_be_right(entry: Entry, context: Context) -> bool:
    """A sitemap may list another site's pages, if that site's robots.txt or Search Console vouches for it."""
    is_another = without_punycode(urls.host_of(entry.loc)) != without_punycode(urls.host_of(context.site))
    return is_another or context.is_site_in_doubt


def _host_is_unclear(entry: Entry, context: Context) -> bool:
    """Whether the right host is in doubt. A generator that knows no site makes `https://blog/post` of `/blog/post`."""
    url = urls.split(entry.loc)
    may_be_a_folder = url is not None and not re.search(r"[.:]|^localhost$", url.authority, re.I)
    return may_be_a_folder or context.is_site_in_doubt


RULES = (
    Rule(
        "url-local-host",
        Severity.WARNING,
        tr("URL is on a local host"),
        tr("Search engines can't reach it. Use the address of the live site."),
        {"loc": by_start(_is_local)},
        (
            Fix("use-site", tr("Use the site's address"), _on_the_site, needs_a_person=_host_is_unclear),
            REMOVE_ROW_BY_HAND,
        ),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-other-site",
        Severity.WARNING,
        tr("URL has another scheme, host or port than the site"),
        tr(
            "To a search engine, http and https are different sites, and so are www and no www. Another "
            "host counts only if its robots.txt names this sitemap, or both are yours in Search Console."
        ),
        {"loc": by_start(_is_another_site)},
        (
            Fix("use-site", tr("Use the site's address"), _on_the_site, needs_a_person=_host_may_be_right),
            REMOVE_ROW_BY_HAND,
        ),
        prefilters=(PLAIN_URLS,),
    ),
)
