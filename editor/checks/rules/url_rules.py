"""Rules for an entry's URL."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import filterfalse

from editor.checks.rules.rule import REMOVE_ROW, Context, Finder, Fix, Mend, Rule, Screen, containing, rewriting, where
from editor.model import urls
from editor.model.entry import Entry
from editor.model.markup import as_value, unescape
from editor.model.protocol import MAX_URL_LENGTH, MIN_URL_LENGTH
from editor.model.severity import Severity

_INVISIBLE = r"\s\x00-\x1f\x7f-\xa0\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
_UTILITY_NAMES = "cart|basket|checkout|login|log-in|signin|sign-in|logout|wp-admin|wp-login|my-account|404"
_UTILITY_PAGE = rf"(?:{_UTILITY_NAMES})(?:\.\w{{3,4}})?(?![^/?#])"

_UTILITY_SEGMENT = re.compile(f"/{_UTILITY_PAGE}")
_SPACES = re.compile(f"[{_INVISIBLE}]")
_UNENCODED = re.compile(r'["<>^`{|}\[\]]')
_NON_ASCII = re.compile(rf"[^\x00-\x7f\ufffd{_INVISIBLE}]+")
_GARBLED = re.compile("\ufffd|[ÂÃ][\xa0-\xbfŒœŠšŸŽž€]|â€")  # the last two are UTF-8 read as Latin-1
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_ESCAPED_TWICE = re.compile(r"&(?:amp|lt|gt|quot|apos|#0*3[489]|#x2[267]);")
_ENCODED_TWICE = re.compile(r"%25(?:25)*+(?=[2-9A-F][0-9A-F])")
_FRAGMENT = re.compile(r"#(?<!&#).*", re.S)
_MEANT_AS_HTTP = re.compile(r"h+t+p+(s?)(?:[:;]/*|/+)", re.I)
_UP_TO_PATH = re.compile(r"(?:https?://[^/?#]*+)?", re.I)


def _not_plain(locs: Collection[str], context: Context) -> set[str]:
    return set(filterfalse(_plainly_fine(urls.origin_of(context.site)).fullmatch, locs))


# Clears a URL on the site that has only ordinary characters and no utility page's name, which is nearly every URL.
_PLAIN_URLS = Screen("loc", _not_plain)


@lru_cache(maxsize=8)
def _plainly_fine(origin: str | None) -> re.Pattern[str]:
    if origin is None or _is_local(origin) or len(origin) < MIN_URL_LENGTH or _SPACES.search(origin):
        return re.compile("(?!)")
    plain, escape = r"[a-zA-Z0-9\-._~!$'()*+,=@]", r"%(?!25)[0-9A-Fa-f]{2}"
    segment = rf"/(?!(?=[cblswm4]){_UTILITY_PAGE}){plain}*+(?:{escape}{plain}*+)*+"
    query = rf"\?(?:[a-zA-Z0-9\-._~!$'()*+,=@:/&]++|{escape})*+"
    return re.compile(rf"(?s:(?!.{{{MAX_URL_LENGTH + 1}}})){re.escape(origin)}(?:{segment})*+(?:{query}|)")


def _by_start(test: Callable[[str, Context], object]) -> Finder:
    """A rule about scheme, host and port, which is asked once for each way that URLs begin."""

    def find(locs: Collection[str], context: Context) -> Iterator[str]:
        verdict = cache(lambda start: start and test(start, context))
        starts = map(re.Match.group, map(_UP_TO_PATH.match, locs))  # type: ignore[arg-type]
        return (loc for loc, start in zip(locs, starts, strict=True) if verdict(start))

    return find


def _after_the_host(pattern: re.Pattern[str]) -> Finder:
    def test(loc: str) -> object:
        url = urls.split(loc)
        return url and pattern.search(url.rest) and not urls.PLACEHOLDER.search(loc)

    return lambda locs, _: filter(test, filter(pattern.search, locs))


def _encoding(pattern: re.Pattern[str]) -> Mend:
    def encoded(loc: str) -> str | None:
        url = urls.split(loc)
        if url is None or _GARBLED.search(loc):
            return None
        longer = f"{url.scheme}://{url.authority}{urls.percent_encoded(url.rest, pattern)}"
        return longer if len(longer) <= MAX_URL_LENGTH else None

    return rewriting("loc", encoded)


def _is_local(start: str) -> bool:
    url = urls.split(start)
    return bool(url and url.host and urls.is_local(url.host))


def _is_another_site(start: str, context: Context) -> bool:
    origin, site = urls.origin_of(start), urls.origin_of(context.site)
    return bool(origin and site and origin != site and not _is_local(start))


def _malformed(locs: Collection[str], context: Context) -> Iterator[str]:
    yield from _by_start(lambda start, _: urls.origin_of(start) is None)(locs, context)
    yield from filter(
        re.compile(r"(?!https?://)h+t+p+s?[:;/]|(https?://[^/]++/)\1|https?://[^?]*\\|[^#]*#(?<!&#).*#", re.I).match,
        locs,
    )


def _well_formed(loc: str) -> str | None:
    last = max(loc.partition("?")[0].lower().rfind(scheme) for scheme in ("http://", "https://"))
    mended = loc[max(last, 0) :].replace("\\", "/")
    if start := _MEANT_AS_HTTP.match(mended):
        mended = f"http{start[1].lower()}://{mended[start.end() :]}"
    return mended if urls.origin_of(mended) else None


def _absolute(entry: Entry, context: Context) -> Entry:
    loc = entry.loc or ""
    return entry._replace(loc=urls.made_absolute(loc, context.site) or loc)


def _on_the_site(entry: Entry, context: Context) -> Entry:
    url, site = urls.split(entry.loc), urls.origin_of(context.site)
    return entry._replace(loc=site + url.rest) if url and site else entry


def _reread(loc: str) -> str | None:
    for encoding in ("windows-1252", "iso-8859-15"):
        with suppress(UnicodeError):
            return as_value(loc.encode(encoding).decode())
    return None


def _unescaped(loc: str) -> str:
    loc = re.sub("&(?:amp;)+", "&", loc)
    return _ESCAPED_TWICE.sub(lambda match: unescape(match[0]), loc)


def _is_a_utility_page(loc: str) -> bool:
    return bool(_UTILITY_SEGMENT.search(urls.path_of(loc)))


_USE_THE_SITE = Fix("use-site", "Use the site's address", _on_the_site)


RULES = (
    Rule(
        "url-missing",
        Severity.ERROR,
        "URL is missing",
        "Type the page's address, or delete the row.",
        {"loc": lambda blanks, _: blanks},
        (REMOVE_ROW,),
        of_blanks=True,
    ),
    Rule(
        "url-template-code",
        Severity.ERROR,
        "URL holds template code",
        "Replace the placeholder with a real address, or open the generated sitemap instead.",
        {"loc": containing(urls.PLACEHOLDER)},
        (REMOVE_ROW,),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-not-absolute",
        Severity.ERROR,
        "URL is not a full web address",
        "It must begin with https:// or http:// and the site's name.",
        {"loc": where(lambda loc: not _MEANT_AS_HTTP.match(loc) and not urls.PLACEHOLDER.search(loc))},
        (Fix("complete", "Complete the address", _absolute), REMOVE_ROW),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-malformed",
        Severity.ERROR,
        "URL is malformed",
        "Look for a typo in its beginning, its host or port, or for a backslash or a second #.",
        {"loc": _malformed},
        (Fix("correct", "Correct the address", rewriting("loc", _well_formed)), REMOVE_ROW),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-too-long",
        Severity.ERROR,
        "URL has 2,048 characters or more",
        "Search engines refuse it. List a shorter address for the page.",
        {"loc": where(lambda loc: len(loc) > MAX_URL_LENGTH)},
        (REMOVE_ROW,),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-too-short",
        Severity.ERROR,
        "URL is too short for the schema",
        "The official schema wants 12 characters or more. Use https://, or add the final slash.",
        {"loc": where(lambda loc: len(loc) < MIN_URL_LENGTH and urls.origin_of(loc))},
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-whitespace",
        Severity.ERROR,
        "URL has a space or an invisible character",
        "Remove it if it is a typo. Encode it if the page's address really has one.",
        {"loc": lambda locs, _: filterfalse(urls.PLACEHOLDER.search, filter(_SPACES.search, locs))},
        (
            Fix("remove", "Remove it", rewriting("loc", lambda loc: _SPACES.sub("", loc))),
            Fix("encode", "Encode it", _encoding(_SPACES)),
        ),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-unencoded",
        Severity.ERROR,
        "URL has characters that need percent-encoding",
        'Write " < > ^ ` { | } [ ] as % codes, such as %7C for |.',
        {"loc": _after_the_host(_UNENCODED)},
        (Fix("encode", "Percent-encode them", _encoding(_UNENCODED), safe=True),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-stray-percent",
        Severity.ERROR,
        "URL has a stray %",
        "A percent sign that begins no code must be written %25.",
        {"loc": _after_the_host(_STRAY_PERCENT)},
        (Fix("encode", "Write it as %25", _encoding(_STRAY_PERCENT), safe=True),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-unreadable-character",
        Severity.ERROR,
        "URL has garbled characters",
        "Reopen the file with another encoding, or retype the address.",
        {"loc": containing(_GARBLED)},
        (Fix("reread", "Read it as UTF-8", rewriting("loc", _reread)),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-escaped-twice",
        Severity.WARNING,
        "URL is escaped twice",
        "The address itself holds an escape such as &amp;. The file escapes it for you: use a plain &.",
        {"loc": containing(_ESCAPED_TWICE)},
        (Fix("unescape", "Unescape it", rewriting("loc", _unescaped)),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-encoded-twice",
        Severity.WARNING,
        "URL is percent-encoded twice",
        "A code such as %2520 is usually %20 encoded once more. Check which address the page has.",
        {"loc": containing(_ENCODED_TWICE)},
        (Fix("decode", "Encode it once", rewriting("loc", lambda loc: _ENCODED_TWICE.sub("%", loc))),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-fragment",
        Severity.WARNING,
        "URL has a #fragment",
        "Search engines ignore what follows the #. List the page without it.",
        {"loc": containing(_FRAGMENT)},
        (Fix("remove", "Remove the fragment", rewriting("loc", lambda loc: _FRAGMENT.sub("", loc))),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-local-host",
        Severity.WARNING,
        "URL is on a local host",
        "Search engines can't reach it. Use the address of the live site.",
        {"loc": _by_start(lambda start, _: _is_local(start))},
        (_USE_THE_SITE, REMOVE_ROW),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-other-site",
        Severity.WARNING,
        "URL has another scheme, host or port than the site",
        "To a search engine, http and https are different sites, and so are www and no www.",
        {"loc": _by_start(_is_another_site)},
        (_USE_THE_SITE, REMOVE_ROW),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-non-ascii",
        Severity.NOTE,
        "URL has letters outside ASCII",
        "Search engines accept them, though the protocol prefers them percent-encoded.",
        {"loc": lambda locs, context: filterfalse(_GARBLED.search, _after_the_host(_NON_ASCII)(locs, context))},
        (Fix("encode", "Percent-encode them", _encoding(_NON_ASCII), safe=True),),
        screen=_PLAIN_URLS,
    ),
    Rule(
        "url-utility-page",
        Severity.NOTE,
        "URL looks like a utility page",
        "Carts, sign-in pages and error pages seldom belong in search results.",
        {"loc": where(_is_a_utility_page)},
        (REMOVE_ROW,),
        screen=_PLAIN_URLS,
    ),
)
