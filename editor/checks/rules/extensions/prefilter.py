"""The prefilter that the rules for extensions share. It spares nearly every entry from being parsed.

Entries are of one kind if their extensions are the same once every value that is plainly in order is blanked out.
"""

import re
from collections.abc import Collection, Hashable, Iterable

from editor.base.patterns import lazy_pattern
from editor.checks.rules.extensions.builders import VIDEO_PAGE_MARKS, has_passed, is_stale
from editor.checks.rules.rule import Context, Prefilter
from editor.checks.rules.urls.prefilter import LETTERS, PLAIN_IN_XML, ordinary_rest
from editor.model.entry import Entry
from editor.model.extensions.elements import markups_of
from editor.model.markup import CDATA
from editor.model.protocol import LONGEST_VIDEO_TEXTS, MAX_URL_LENGTH
from editor.model.values import dates, urls

# Marks for what was blanked out. XML can hold none of these characters.
_FINE, _STALE, _FRESH, _NO_SECONDS, _NO_HOST, _MISSPELT, _QUOTED_BRACKET, _GLUED = "\1\2\3\4\5\6\7\10"
_SPACE = r"[ \t\r\n]*+"
_NAME = r"[a-z0-9][a-z0-9_-]*+(?:\.[a-z0-9_-]++)*+"
_PUBLIC_NAME = r"(?:[a-z0-9][a-z0-9_-]*+\.)++(?!local|internal|lan|arpa)[a-z]++"
_VISIBLE = r"(?:[^\s<&]|&[a-z]|&#[1-9][0-9][0-9]|&#3[3-9])"
_ANY_TEXT = rf"{_SPACE}(?:{_VISIBLE}[^<]*+|(?=<!\[CDATA\[{_SPACE}[^\s\]]){CDATA}{_SPACE})"


def _padded(value: str) -> str:
    return rf"{_SPACE}(?:{value}{_SPACE}|<!\[CDATA\[{_SPACE}{value}{_SPACE}\]\]>{_SPACE})"


def _text_within(longest: int) -> str:
    more = f"{{0,{longest - 1}}}+"
    section = rf"<!\[CDATA\[{_SPACE}[^\s\]](?:[^\]]{more}\]\]>|(?:[^\]]|\](?!\]>)){more}\]\]>)"
    return rf"{_SPACE}(?:{_VISIBLE}[^<]{more}|{section}{_SPACE})"


def _address(name: str, *, in_cdata: bool = False, on_any_host: bool = False) -> str:
    """A pattern for an address that no rule for URLs objects to. `name` names its groups, so it must be unique."""
    host_name = _NAME if on_any_host else _PUBLIC_NAME
    host = rf"(?P<start_{name}>https?://(?:www\.)?+(?P<{name}>{host_name})(?::[0-9]{{1,4}}+|))"
    ampersand = r"&(?![a-z]++;)" if in_cdata else r"&amp;(?![a-z]++;)"
    rest = ordinary_rest(f"(?P={name})", f"{LETTERS}|{ampersand}", plain=PLAIN_IN_XML)
    return rf'(?![^<"]{{{MAX_URL_LENGTH}}}){host}{rest}'


def _address_as_text(name: str) -> str:
    in_cdata = _address(f"{name}_in_cdata", in_cdata=True)
    return rf"{_SPACE}(?:{_address(name)}|<!\[CDATA\[{_SPACE}{in_cdata}{_SPACE}\]\]>){_SPACE}"


# For each element whose text differs from entry to entry, a pattern for the texts that no rule objects to.
_IN_ORDER = {
    "loc|thumbnail_loc|player_loc": _address_as_text("image"),
    "content_loc": rf"(?!(?:[^<]|<!)*?(?i:{VIDEO_PAGE_MARKS})){_address_as_text('video')}",
    "title|tag|caption|name|keywords|category|geo_location|license|gallery_loc|price|id|stock_tickers": _ANY_TEXT,
    "Attribute": _ANY_TEXT,  # of a PageMap
    "description": _text_within(LONGEST_VIDEO_TEXTS["description"]),
    "publication_date": _padded(dates.PLAIN_DATE),
    "duration": _padded("(?:[1-9][0-9]{0,3}+|(?:1[0-9]|2[0-7])[0-9]{3})"),
    "view_count": _padded("[0-9]{1,12}+"),
    "rating": _padded(r"[0-4](?:\.[0-9]{1,4}+|)"),
    "uploader": _text_within(LONGEST_VIDEO_TEXTS["uploader"]),
}
_TAG_END = r'(?:>|(?: (?!xmlns)[a-z_]++="[^"<>]*+")++>)'


def _element(names: str, text: str) -> str:
    """A pattern for an element with one of these names. Their initials come first, so most others fail at once."""
    initials = "".join(sorted({name[0] for name in names.split("|")}))
    return f"[{initials}](?:{'|'.join(name[1:] for name in names.split('|'))}){_TAG_END}{text}"


_ELEMENTS_IN_ORDER = "|".join(_element(names, text) for names, text in _IN_ORDER.items())
# Matches a faultless value together with its start tag. The end tag stays, and tells which element it is.
_VALUE_IN_ORDER = lazy_pattern(rf"<[a-zA-Z0-9]++:(?:{_ELEMENTS_IN_ORDER})(?=</)")
_SECTION_WITH_TAGS = lazy_pattern(
    r"<!(?:\[CDATA\[(?:[^\]<]++|\](?!\]>))*+<.*?\]\]>|--(?:[^-<]++|-(?!->))*+<.*?-->)", re.S
)
_WITHOUT_A_PREFIX = lazy_pattern(r"<(?=[a-zA-Z_]++[ >])")
_LINK_IN_ORDER = lazy_pattern(f"""href=(?:"{_address("link")}"|'{_address("single_quoted")}')""")
_ON_A_LOCAL_HOST = lazy_pattern(f"""(?P<lead>:loc>|href="){_address("local", on_any_host=True)}(?=</|")""")
_EXPIRY = lazy_pattern(rf"(?<=:expiration_date>){dates.PLAIN_DATE}(?=</)")
_PATH_ALONE = lazy_pattern(r"loc>/[a-zA-Z0-9][^<>]*+(?=</[a-zA-Z0-9:_]*loc>)")
_MISSPELT_TIME = lazy_pattern(
    rf"_date>{dates.PLAIN_DAY}[ T][0-9:]{{8}}(?:[+-][0-9]{{4}}|)(?=</[a-zA-Z0-9:]*(?:publication|expiration)_date>)"
)
_MISSPELT_DURATION = lazy_pattern(r"duration>(?:P[0-9YDTHMS]++|[0-9]++:[0-9:]++)(?=</[a-zA-Z0-9:]*duration>)")
_PUBLISHED = lazy_pattern(
    rf"(:publication_date{_TAG_END}{_SPACE}(?:<!\[CDATA\[{_SPACE}|))"
    rf"({dates.PLAIN_DATE}|{dates.PLAIN_DAY}{dates.PLAIN_MINUTE}{dates.PLAIN_ZONE})"
    rf"(?={_SPACE}(?:\]\]>{_SPACE}|)</)"
)


def _kinds(entries: Collection[Entry], context: Context) -> Iterable[Hashable]:
    text = _with_glued_hosts_marked("\0".join(markups_of(entries)), context.site)
    markups = _without_values(text).split("\0")
    distinct = list(set(markups))  # few are left, since a page's language versions have the same links
    blanked = dict(zip(distinct, _without_other_values("\0".join(distinct)).split("\0"), strict=True))
    # The start tag and the file are part of the key, because both may declare namespaces.
    return [
        (blanked[markup], entry.layout.start_tag, entry.file) for markup, entry in zip(markups, entries, strict=True)
    ]


def _with_glued_hosts_marked(text: str, site: str | None) -> str:
    """Marks a missing slash, so that `https://shop.comimages/a.jpg` isn't taken for an address on another host."""
    host = urls.host_of(site)
    return re.sub(rf"://(?=(?:www\.)?{re.escape(host)}[\w~])", "://" + _GLUED, text) if host else text


def _without_values(text: str) -> str:
    if "!" in text:  # a tag in CDATA or in a comment must not pass for an element
        text = _SECTION_WITH_TAGS.sub(lambda section: "<" + section[0][1:].replace("<", _QUOTED_BRACKET), text)
    if ' xmlns="' in text:  # the searches need a prefix, so tags get one that no file can have
        text = _WITHOUT_A_PREFIX.sub("<0:", text)
    if ":news" in text:
        text = _with_ages(text)
    return _VALUE_IN_ORDER.sub(_FINE, text)


def _without_other_values(text: str) -> str:
    """Blanks out the addresses of links, and the faults that a generator writes in every row."""
    text = _PATH_ALONE.sub("loc>" + _NO_HOST, _LINK_IN_ORDER.sub(_FINE, text))
    text = _ON_A_LOCAL_HOST.sub(rf"\g<lead>\g<start_local>{_FINE}", text)
    text = _EXPIRY.sub(lambda date: _STALE if has_passed(date[0]) else _FRESH, text)
    if ":news" not in text:  # a misspelt news date can't be blanked out, since its age still matters
        text = _MISSPELT_TIME.sub("_date>" + _MISSPELT, text)
    return _MISSPELT_DURATION.sub("duration>" + _MISSPELT, text)


def _with_ages(text: str) -> str:
    """Replaces each publication date with marks: whether it is too old, and whether it lacks seconds (news may)."""
    parts = _PUBLISHED.split(text)
    published = parts[2::3]
    in_full = [f"{date[:16]}:00{date[16:]}" if date[16:17] in ("Z", "+", "-") else date for date in published]
    parts[2::3] = [
        (_STALE if is_stale(full) else _FRESH) + ("" if date == full else _NO_SECONDS)
        for date, full in zip(published, in_full, strict=True)
    ]
    return "".join(parts)


PLAIN_EXTENSIONS = Prefilter("extensions", kinds=_kinds)
