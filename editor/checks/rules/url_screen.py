"""The screen that the rules for URLs share."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import filterfalse

from editor.checks.rules.rule import Context, Screen
from editor.model import urls
from editor.model.protocol import MAX_URL_LENGTH, MIN_URL_LENGTH

_UTILITY_NAMES = "cart|basket|checkout|login|log-in|signin|sign-in|logout|wp-admin|wp-login|my-account|404"
UTILITY_PAGE = rf"(?:{_UTILITY_NAMES})(?:\.\w{{3,4}})?(?![^/?#])"


def _not_plain(locs: Collection[str], context: Context) -> set[str]:
    return set(filterfalse(_plainly_fine(urls.origin_of(context.site)).fullmatch, locs))


@lru_cache(maxsize=8)
def _plainly_fine(origin: str | None) -> re.Pattern[str]:
    url = urls.split(origin)
    if not origin or not url or urls.is_local(url.host or "") or len(origin) < MIN_URL_LENGTH or not origin.isascii():
        return re.compile("(?!)")
    plain, escape = r"[a-zA-Z0-9\-._~!$'()*+,=@]", r"%(?!25|[57][Bb]|3[Aa])[0-9A-Fa-f]{2}"
    host = re.escape(urls.host_of(origin))
    segment = rf"/(?!/|(?=[cblswm4]){UTILITY_PAGE}|(?i:www\.|{host})){plain}*+(?:{escape}{plain}*+)*+"
    query = r"\?(?:[a-zA-Z0-9\-._~!$'()*+,=@:/&]++|%(?!25)[0-9A-Fa-f]{2})*+"
    return re.compile(rf"(?s:(?!.{{{MAX_URL_LENGTH + 1}}})){re.escape(origin)}(?:{segment})*+(?:{query}|)")


# Clears nearly every URL: one on the site with ordinary characters, and no empty segment, host or utility page's name.
PLAIN_URLS = Screen("loc", _not_plain)
