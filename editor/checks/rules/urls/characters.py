"""Rules for the characters in a URL."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from urllib.parse import unquote

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import Context, Finder, Fix, Mend, Rule, containing, rewriting, where
from editor.checks.rules.urls.prefilter import PLAIN_URLS
from editor.checks.rules.urls.templates import is_code, is_template
from editor.model.entry import Entry
from editor.model.markup import unescape
from editor.model.protocol import MAX_URL_LENGTH
from editor.model.severity import Severity
from editor.model.values import mojibake, urls

_INVISIBLE = r"\s\x00-\x1f\x7f-\xa0\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
# Persian, Sinhala, Mongolian and emoji are spelt with joiners. A joiner among Latin letters or after a slash is stray.
_JOINS = r"[\u0600-\u1cff\u2600-\ufefe\U00010000-\U0010ffff]"
_BESIDE_SUCH_A_LETTER = rf"(?:(?<={_JOINS})|(?<=%[89ABab][0-9A-Fa-f])|(?<=\w)(?=.(?:{_JOINS}|%[Dd][89ABab])))"
_WITHOUT_SPACES = r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # Thai, Lao, Burmese and Khmer mark words with U+200B
_JOINER = rf"(?:{_BESIDE_SUCH_A_LETTER}[\u180e\u200c\u200d]|(?<={_WITHOUT_SPACES})\u200b(?={_WITHOUT_SPACES}))"
_SPACES = lazy_pattern(rf"(?![!-~]|{_JOINER})[{_INVISIBLE}]")
_SPACE_IN_A_NAME = lazy_pattern(r"(?<=[^\s/])[ \xa0\u3000]++(?=[^\s/])")
_SECOND_URL = lazy_pattern(r"\s(?:https?:|www\.)", re.I)
_ADDRESS = lazy_pattern(r'https?://[^ \t\r\n<>"]++')
_UNENCODED = lazy_pattern(r'["<>^`{|}\[\]]')
_NON_ASCII = lazy_pattern(rf"(?![!-~])(?:[^\x00-\x7f\ufffd{_INVISIBLE}]|{_JOINER})+")
_STRAY_PERCENT = lazy_pattern(r"%(?![0-9A-Fa-f]{2})")
_ESCAPED_TWICE = lazy_pattern(r"&(?:amp|lt|gt|quot|apos|#0*3[489]|#x2[267]);")
_ENCODED_TWICE = lazy_pattern(r"%25(?:25)*+(?=[2-9A-F][0-9A-F])")


def _after_the_host(pattern: re.Pattern[str]) -> Finder:
    def find(locs: Collection[str], context: Context) -> Iterator[str]:
        for loc in filter(pattern.search, locs):
            url = urls.split(loc)
            if url and pattern.search(url.rest) and not is_template(loc) and not mojibake.is_garbled(loc):
                yield loc

    return find


def _encoding(pattern: re.Pattern[str]) -> Mend:
    def encoded(loc: str) -> str | None:
        url = urls.split(loc)
        if url is None:
            return None
        longer = f"{url.scheme}://{url.authority}{urls.percent_encoded(url.rest, pattern)}"
        return longer if len(longer) <= MAX_URL_LENGTH else None

    return rewriting("loc", encoded)


def _with_spaces(locs: Collection[str], context: Context) -> Iterator[str]:
    spaced = filter(_SPACES.search, locs)
    return (loc for loc in spaced if not is_code(loc) and not mojibake.is_garbled(loc))


def _space_may_be_meant(entry: Entry, _: Context) -> bool:
    """Whether the space may belong in the URL: `/my file.pdf` without its space is another address."""
    loc = entry.loc or ""
    if not urls.is_absolute(loc):  # it may be words, such as a link's text
        return bool(re.search(r"\S\s+\S", loc))
    return bool(_SPACE_IN_A_NAME.search(urls.address_on_site(loc)) or _SECOND_URL.search(loc))


def _space_may_be_a_slip(entry: Entry, _: Context) -> bool:
    loc = entry.loc or ""
    return bool(_SPACES.search(_SPACE_IN_A_NAME.sub("", loc)) or _SECOND_URL.search(loc))


def _with_garbled_extensions(entries: Collection[Entry], context: Context) -> list[Entry]:
    beyond_ascii = "".join([run for entry in entries for run in entry.extensions if not run.isascii()])
    if not mojibake.may_be_reread(beyond_ascii):
        return []
    suspects = [entry for entry in entries if mojibake.may_be_reread("".join(entry.extensions))]
    return [
        entry
        for entry in suspects
        if not mojibake.is_garbled(entry.loc) and _reread(entry, context).extensions != entry.extensions
    ]


def _with_misread_text(entries: Collection[Entry], context: Context) -> list[Entry]:
    """The entries with undecodable bytes, except those with such a byte in the URL, which have their own rule."""
    if not any(file.is_misread for file in context.files):
        return []
    of_misread_files = (entry for entry in entries if context.files[entry.file].is_misread)
    return [entry for entry in of_misread_files if "\ufffd" in entry.xml and "\ufffd" not in (entry.loc or "")]


def _reread(entry: Entry, _: Context) -> Entry:
    """Reads garbled addresses as UTF-8. Titles and captions are left, since much that looks garbled there is real."""
    return entry._replace(
        loc=entry.loc and mojibake.reread(entry.loc),
        extensions=tuple(_ADDRESS.sub(lambda url: mojibake.reread(url[0]), run) for run in entry.extensions),
    )


def _may_be_read_either_way(entry: Entry, _: Context) -> bool:
    return any(map(mojibake.has_two_readings, [entry.loc or "", *_ADDRESS.findall("".join(entry.extensions))]))


def _unescaped(loc: str) -> str:
    loc = re.sub("&(?:amp;)+", "&", loc)
    return _ESCAPED_TWICE.sub(lambda match: unescape(match[0]), loc)


def _is_encoded_twice(loc: str) -> bool:
    """Tests only the path. In the query, `%2520` is how an address with `%20` is passed on as a value."""
    return "%25" in loc and bool(_ENCODED_TWICE.search(urls.path_of(loc)))


def _encoded_once(loc: str) -> str:
    up_to_the_query, mark, query = loc.partition("?")
    return _ENCODED_TWICE.sub("%", up_to_the_query) + mark + query


def _percent_may_be_meant(entry: Entry, _: Context) -> bool:
    """Whether `%25` may be a real percent sign, as in `/50%25AB`.

    A path that is encoded twice has no code that is encoded only once, and encodes only characters that need it.
    """
    path = urls.path_of(entry.loc)
    codes = re.findall(r"(?:%[0-9A-Fa-f]{2})+", _ENCODED_TWICE.sub("%", path))
    return "%" in _ENCODED_TWICE.sub("", path) or bool(re.search("[A-Za-z0-9\ufffd]", unquote("".join(codes))))


ENCODE = Fix("encode", tr("Percent-encode them"), _encoding(_UNENCODED))
RULES = (
    Rule(
        "text-unreadable",
        Severity.ERROR,
        tr("Text has bytes that don't fit the file's encoding"),
        tr("Each shows as “\ufffd”. Open the file in its true encoding, or retype the text."),
        {"links": _with_misread_text},
    ),
    Rule(
        "url-unreadable-character",
        Severity.ERROR,
        tr("URL has garbled characters"),
        tr("They were read or saved in the wrong encoding. Read them as UTF-8, or retype the address."),
        {"loc": where(mojibake.is_garbled), "links": _with_garbled_extensions},
        (Fix("reread", tr("Read it as UTF-8"), _reread, needs_a_person=_may_be_read_either_way),),
        prefilters=(PLAIN_URLS,),
        reads_garbled_urls=True,
    ),
    Rule(
        "url-whitespace",
        Severity.ERROR,
        tr("URL has a space or an invisible character"),
        tr("Remove it if it is a typo. Encode it if the page's address really has one."),
        {"loc": _with_spaces},
        (
            Fix(
                "remove",
                tr("Remove it"),
                rewriting("loc", lambda loc: _SPACES.sub("", loc)),
                needs_a_person=_space_may_be_meant,
            ),
            Fix("encode", tr("Encode it"), _encoding(_SPACES), needs_a_person=_space_may_be_a_slip),
        ),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-unencoded",
        Severity.ERROR,
        tr("URL has characters that need percent-encoding"),
        tr('Write " < > ^ ` {{ | }} [ ] as % codes, such as %7C for |.'),
        {"loc": _after_the_host(_UNENCODED)},
        (replace(ENCODE, safe=True),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-stray-percent",
        Severity.ERROR,
        tr("URL has a stray %"),
        tr("A percent sign that begins no code must be written %25."),
        {"loc": _after_the_host(_STRAY_PERCENT)},
        (Fix("encode", tr("Write it as %25"), _encoding(_STRAY_PERCENT), safe=True),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-escaped-twice",
        Severity.WARNING,
        tr("URL is escaped twice"),
        tr("The address itself holds an escape such as &amp;. The file escapes it for you: use a plain &."),
        {"loc": containing(_ESCAPED_TWICE)},
        (Fix("unescape", tr("Unescape it"), rewriting("loc", _unescaped)),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-encoded-twice",
        Severity.WARNING,
        tr("URL is percent-encoded twice"),
        tr("In a path, a code such as %2520 is usually %20 encoded once more. Check which address the page has."),
        {"loc": where(_is_encoded_twice)},
        (Fix("decode", tr("Encode it once"), rewriting("loc", _encoded_once), needs_a_person=_percent_may_be_meant),),
        prefilters=(PLAIN_URLS,),
    ),
    Rule(
        "url-non-ascii",
        Severity.NOTE,
        tr("URL has letters outside ASCII"),
        tr("Search engines accept them, though the protocol prefers them percent-encoded."),
        {"loc": _after_the_host(_NON_ASCII)},
        (Fix("encode", tr("Percent-encode them"), _encoding(_NON_ASCII), safe=True),),
        prefilters=(PLAIN_URLS,),
    ),
)
