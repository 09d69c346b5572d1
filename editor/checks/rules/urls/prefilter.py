"""The prefilter that the rules for URLs share."""

import re
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from itertools import filterfalse

from editor.base.patterns import lazy_pattern
from editor.checks.rules.rule import Context, Prefilter
from editor.model.protocol import MAX_URL_LENGTH, MIN_URL_LENGTH
from editor.model.values import urls
from editor.model.values.mojibake import FOLLOWING_LETTERS, LEADING
from editor.model.values.url_parameters import VISITOR_PARAMETER

_UTILITY_NAMES = "cart|basket|checkout|login|log-in|signin|sign-in|logout|wp-admin|wp-login|my-account|404"
UTILITY_PAGE = rf"(?:{_UTILITY_NAMES})(?:\.\w{{3,4}})?(?![^/?#])"
_FITS = rf"(?s:(?=.{{{MIN_URL_LENGTH}}})(?!.{{{MAX_URL_LENGTH + 1}}}))"
PLAIN_IN_XML = r"a-zA-Z0-9\-._~!$()*+,=:@"
_PLAIN = PLAIN_IN_XML + "&'"
# A semicolon that neither ends an escape nor begins a session id.
_SEMICOLON = r";(?<!&lt;|&gt;)(?<!&amp;)(?<!&quot;|&apos;)(?![jJpP])"
# The start of a path segment that some rule may object to. The look-aheads test the first letter, for speed.
_ODD_SEGMENT = (
    rf"(?=[cblswm4]){UTILITY_PAGE}|\.\.?(?![^/?#<\"'\]\s])|(?=[unN])(?:{urls.EMPTY_VALUES})"
    r"|\((?i:[ASF])\(|(?i:www\.|(?:mailto|tel|callto|sms|fax|javascript)[:%])"
)
_ODD_QUERY = rf"""(?:[^<"]*?[&;])?(?i:{VISITOR_PARAMETER})|[^<"]*?(?:=(?:{urls.EMPTY_VALUES})|object)"""
# Outside ASCII: all but spaces, invisible characters, and a sign that could be the second half of a garbled letter.
_LETTER = rf"[^\x00-\xbf\u1680\u180e\u2000-\u20ff\u3000\ufeff\ufffd{FOLLOWING_LETTERS}]"
_SIGN = rf"[\xa1-\xac\xae-\xbf\u2010-\u2027\u2030-\u205e\u20a0-\u20ff{FOLLOWING_LETTERS}]"
_JOINER = r"(?<=[\u0600-\u1cff])[\u200c\u200d]"  # Persian and Indian scripts are spelt with joiners
LETTERS = rf"{_LETTER}++|{_SIGN}(?<![{LEADING}].)|{_JOINER}"
_HEX = "[0-9A-Fa-f]"
_LETTER_CODES = f"[C-Fc-f]{_HEX}%[89ABab]{_HEX}(?:%[89ABab]{_HEX}|)"  # a whole letter at once, which is quicker


def ordinary_rest(host: str, others: str = "(?!)", in_the_query: str = "(?!)", plain: str = _PLAIN) -> str:
    """A pattern for a path and query with ordinary characters, and no segment or parameter that a rule objects to."""
    escape = rf"%(?:{_LETTER_CODES}|(?!25|2[Ee]|5[BbCc]|7[Bb]|(?<=/%)3[Aa]){_HEX}{_HEX})"
    name = rf"[{plain}]*+(?:(?:{escape}|{_SEMICOLON}|{others})[{plain}]*+)*+"
    query = rf"\?(?!{_ODD_QUERY})(?:[{plain}/]++|%{_HEX}{_HEX}|{_SEMICOLON}|{others}|{in_the_query})*+"
    return rf"(?:/(?![/:]|{_ODD_SEGMENT}|(?i:{host})){name})*+(?:{query}|)"


_HOST = rf"(?i:www\.)?+(?P<host>(?:[a-zA-Z0-9._-]++|{_LETTER})++)"
_LIST_SIGNS = r"(?<!=)\[[a-zA-Z0-9_-]*+\]|\|"  # as in `?filter[size]=s|m`; `=[slug]` would be a template
# An ordinary URL. It may have the faults that a generator repeats in every URL: no host, a second slash, spaces,
# `_LIST_SIGNS` or a fragment.
_ORDINARY = lazy_pattern(
    rf"{_FITS}(?P<start>https?://{_HOST}(?::[0-9]++|)(?:/(?=/)|)|(?=/))"
    rf"(?P<rest>{ordinary_rest('(?P=host)', LETTERS + '|[ ]', _LIST_SIGNS)})(?:(?<!&)(?P<mark>#)[{_PLAIN}/]*+|)"
)


def _not_plain(locs: Collection[str], context: Context) -> list[str]:
    return list(filterfalse(_plainly_fine(urls.origin_of(context.site)).fullmatch, locs))


@lru_cache(maxsize=8)
def _plainly_fine(origin: str | None) -> re.Pattern[str]:
    url = urls.split(origin)
    if not origin or not url or urls.is_local(url.host or "") or not origin.isascii():
        return re.compile("(?!)")
    return re.compile(_FITS + re.escape(origin) + ordinary_rest(re.escape(urls.host_of(origin))))


def _kinds(locs: Collection[str], _: Context) -> Iterable[Hashable]:
    """A key for each URL. Ordinary URLs share one if they agree in their start, their faults and in being ASCII."""
    matches = zip(locs, map(_ORDINARY.fullmatch, locs), strict=True)
    return [
        (match["start"], match["mark"], " " in loc, "[" in loc or "|" in loc, match["rest"].isascii()) if match else loc
        for loc, match in matches
    ]


# Clears nearly every URL: an ordinary one on the site, in ASCII.
PLAIN_URLS = Prefilter("loc", _not_plain, _kinds)
