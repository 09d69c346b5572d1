"""Rules for whether a URL is a page's address at all."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.hidden_addresses import has_more_than_its_url
from editor.checks.rules.rule import REMOVE_ROW, REMOVE_ROW_BY_HAND, Context, Fix, Rule, where
from editor.checks.rules.urls.characters import ENCODE
from editor.checks.rules.urls.host import by_start
from editor.checks.rules.urls.prefilter import PLAIN_URLS
from editor.checks.rules.urls.templates import is_template, names_no_page
from editor.model.entry import Entry
from editor.model.pages import sites
from editor.model.protocol import MAX_URL_LENGTH, MIN_URL_LENGTH
from editor.model.severity import Severity
from editor.model.values import urls

_MEANT_AS_HTTP = lazy_pattern(r"h+t+p+(s?)(?:[:;]/*|/+)", re.I)
_MALFORMED = lazy_pattern(r"(?!https?://)h+t+p+s?[:;/]|(https?://[^/]++/)\1|https?://[^?]*\\|[^#]*#(?<!&#).*#", re.I)
_ORIGINS_IN_FRONT = lazy_pattern(r"(?:https?://(?:(?!https?:)[^/?#])*+/?(?=https?://))*+", re.I)
_EMPTY_BASE = lazy_pattern(rf"\A(?:{urls.EMPTY_VALUES})(?=/)")
# Words with a space, a host's name with a typo in it, or an abbreviation such as `n.a.`.
_NOTE_OR_BROKEN_HOST = lazy_pattern(r"[^/].*?\s|www\W|localhost\b|[^/.?][^/?]*[.,][^/?]*/|[^/]*[.,]\Z", re.S | re.I)
_JUNK = lazy_pattern(
    r"none|null|nil|undefined|nan|false|true|#?n/a|\[object \w+\]|[#?.-]*|(?:javascript|mailto|tel):.*", re.I
)


def _removing_only(is_worthless: Callable[[str], object]) -> Fix:
    """A fix that deletes the row. It runs without review only if the row holds nothing but a worthless URL."""

    def may_be_missed(entry: Entry, _: Context) -> bool:
        return not is_worthless(entry.loc or "") or has_more_than_its_url(entry)

    return replace(REMOVE_ROW, needs_a_person=may_be_missed)


def _malformed(locs: Collection[str], context: Context) -> Iterator[str]:
    with_a_bad_start = by_start(lambda start, _: not urls.origin_of(start) or sites.unglued(start, context.site))
    yield from with_a_bad_start(locs, context)
    yield from filter(_MALFORMED.match, locs)


def _well_formed(entry: Entry, context: Context) -> Entry:
    up_to_the_query, mark, query = (entry.loc or "").partition("?")
    mended = re.sub(r"\\/?", "/", up_to_the_query) + mark + query
    if start := _MEANT_AS_HTTP.match(mended):
        mended = f"http{start[1].lower()}://{mended[start.end() :]}"
    mended = _ORIGINS_IN_FRONT.sub("", mended, count=1)
    mended = sites.unglued(mended, context.site) or mended
    return entry._replace(loc=mended) if urls.origin_of(mended) else entry


def _absolute(entry: Entry, context: Context) -> Entry:
    loc = entry.loc or ""
    if _JUNK.fullmatch(loc):
        return entry
    return entry._replace(loc=sites.made_absolute(_EMPTY_BASE.sub("", loc), context.site) or loc)


def _may_be_no_path(entry: Entry, context: Context) -> bool:
    """Whether it is unsafe to complete the text as a path on the site.

    `add shop/blog later` is a note. In `undefined/about`, the missing value may be the site or a folder.
    """
    loc = entry.loc or ""
    if sites.begins_with_a_host(loc.removeprefix("//")):
        return False
    return bool(_EMPTY_BASE.match(loc) or _NOTE_OR_BROKEN_HOST.match(loc)) or context.is_site_in_doubt


def _may_be_another_fault(entry: Entry, context: Context) -> bool:
    """`shop.com_old` may be a mistyped host, and `shop.comundefined` has lost its path."""
    loc = entry.loc or ""
    unglued = urls.path_of(sites.unglued(loc, context.site))
    return is_template(loc) or bool(re.match(rf"/(?:_|(?:{urls.EMPTY_VALUES})\b)", unglued))


RULES = (
    Rule(
        "url-missing",
        Severity.ERROR,
        tr("URL is missing"),
        tr("Type the page's address, or delete the row."),
        {"loc": lambda blanks, _: blanks},
        (_removing_only(_JUNK.fullmatch),),
        of_blanks=True,
    ),
    Rule(
        "url-template-code",
        Severity.ERROR,
        tr("URL holds template code"),
        tr(
            "Replace the placeholder, such as {{{{ url }}}} or [slug], with a real address, or open the "
            "generated sitemap."
        ),
        {"loc": where(is_template)},
        (_removing_only(names_no_page), replace(ENCODE, label=tr("It is the page's name: encode it"), by_hand=True)),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-not-absolute",
        Severity.ERROR,
        tr("URL is not a full web address"),
        tr("It must begin with https:// or http:// and the site's name."),
        {"loc": where(lambda loc: not _MEANT_AS_HTTP.match(loc) and not urls.PLACEHOLDER.search(loc))},
        (
            Fix("complete", tr("Complete the address"), _absolute, needs_a_person=_may_be_no_path),
            _removing_only(_JUNK.fullmatch),
        ),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-malformed",
        Severity.ERROR,
        tr("URL is malformed"),
        tr(
            "Look for a typo in its beginning, its host or port, a missing / after the host, a backslash or a second #."
        ),
        {"loc": _malformed},
        (
            Fix(
                "correct",
                tr("Correct the address"),
                _well_formed,
                needs_a_person=_may_be_another_fault,
            ),
            REMOVE_ROW_BY_HAND,
        ),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-too-long",
        Severity.ERROR,
        tr("URL has 2,048 characters or more"),
        tr("Search engines refuse it. List a shorter address for the page."),
        {"loc": where(lambda loc: len(loc) > MAX_URL_LENGTH)},
        (REMOVE_ROW_BY_HAND,),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-too-short",
        Severity.ERROR,
        tr("URL is too short for the schema"),
        tr("The official schema wants 12 characters or more. Use https://, or add the final slash."),
        {"loc": where(lambda loc: len(loc) < MIN_URL_LENGTH and urls.origin_of(loc))},
        prefilters=(PLAIN_URLS,),
    ),
)
