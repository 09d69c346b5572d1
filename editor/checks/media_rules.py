"""Rules for images, videos and news, and for the addresses and namespaces of all extensions."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import compress

from editor.checks.hreflang_rules import is_language_code, removing
from editor.checks.rule import Context, Fix, Mend, Rule, Severity, where
from editor.model import dates, priorities, urls
from editor.model.entry import Entry, column
from editor.model.extension_edits import alternates, edited, holding, with_attributes
from editor.model.extensions import Element, Extensions, Family, family_of, parse
from editor.model.frame import Frame
from editor.model.markup import declared_namespaces, with_namespace
from editor.model.protocol import MAX_NEWS, USUAL_NAMESPACES

MOST_IMAGES, MOST_TAGS = 1000, 32
_NEWS_LIFE = timedelta(days=2)
_ADDRESSES = ("loc", "thumbnail_loc", "content_loc", "player_loc")
_DEPRECATED = {
    "image": ("caption", "geo_location", "title", "license"),
    "video": ("category", "gallery_loc", "price", "tvshow"),
}
_YES_NO = ("family_friendly", "requires_subscription", "live")
_DATES = ("publication_date", "expiration_date")
_CODES = re.compile(r'hreflang="([^"]*)')
_START_TAG = re.compile(r"<[^<>]*xmlns[^<>]*>")


def _is_date(text: str) -> bool:
    return bool(dates.moment(text)) and not dates.lacks_zone(text)


def _between(low: int, high: float, pattern: str = r"\d+") -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(pattern, text, re.A)) and low <= (priorities.number(text) or 0) <= high


_VIDEO_VALUES: dict[str, Callable[[str], object]] = {
    "description": lambda text: len(text) <= 2048,
    "duration": _between(1, 28_800),
    "rating": _between(0, 5, r"\d*\.?\d+"),
    "view_count": _between(0, float("inf")),
    "restriction": re.compile(r"(?:[A-Z]{2}\b\s*)*").fullmatch,
    "platform": re.compile(r"(?:(?:web|mobile|tv)\b\s*)*").fullmatch,
    "uploader": lambda text: len(text) <= 255,
    **dict.fromkeys(_YES_NO, ("yes", "no").__contains__),
    **dict.fromkeys(_DATES, _is_date),
}
_NEWS_VALUES: dict[str, Callable[[str], object]] = {
    "language": re.compile(r"[a-z]{2,3}|zh-cn|zh-tw|").fullmatch,
    "publication_date": lambda text: not text or _is_date(re.sub(r"(?<=T\d\d:\d\d)(?=[Z+-])", ":00", text)),
}


def suspects(entries: Sequence[Entry], context: Context) -> list[Extensions]:
    """The extensions that any rule could object to. One pattern clears plain images and alternates."""
    plain = [_plainly_fine(file.frame.root_tag) for file in context.files]
    found = []
    for entry in compress(entries, column(entries, "extensions")):
        markup = "".join(entry.extensions)
        codes = _CODES.findall(markup) if plain[entry.file].fullmatch(markup) else None
        if codes is None or "xmlns" in entry.layout.start_tag or not _are_sound(tuple(codes)):
            found.append(parse(entry, context.frame_of(entry)))
    return found


@lru_cache(maxsize=1024)
def _are_sound(codes: tuple[str, ...]) -> bool:
    return len(set(map(str.lower, codes))) == len(codes) and all(map(is_language_code, codes))


@lru_cache(maxsize=64)
def _plainly_fine(root_tag: str) -> re.Pattern[str]:
    prefixes = {family_of(prefix, uri): re.escape(prefix) for prefix, uri in declared_namespaces(root_tag).items()}
    image, xhtml = (prefixes.get(family) or "(?!)" for family in ("image", "xhtml"))
    address = r"""https?://[a-z0-9]++(?:[.-][a-z0-9]++)*+(?:/[^\s"<]*+|)"""
    picture = rf"<{image}:image>\s*+<{image}:loc>{address}</{image}:loc>\s*+</{image}:image>"
    link = rf'<{xhtml}:link\s++rel="alternate"\s++hreflang="[\w-]++"\s++href="{address}"\s*+/>'
    return re.compile(rf"(?:\s*+(?:{link}|{picture})){{0,{MOST_IMAGES}}}+")


def _lacking(family: Family, *required: str) -> Callable[[Extensions], list[Element]]:
    """`a|b` needs either of the two."""

    def lacks(element: Element) -> bool:
        present = {part.name for part in element.descendants() if part.text}
        return any(present.isdisjoint(names.split("|")) for names in required)

    return lambda extensions: list(filter(lacks, extensions.of(family)))


def _bad_video_values(extensions: Extensions) -> list[Element]:
    bad = []
    for video in extensions.of("video"):
        seen = set()
        for part in video.children:
            is_repeat = part.name in seen and part.name not in ("tag", "price", "id", "content_segment_loc")
            needs_side = part.name in ("restriction", "platform") and part.attribute("relationship") not in (
                "allow",
                "deny",
            )
            if is_repeat or needs_side or not _VIDEO_VALUES.get(part.name, lambda _: True)(part.text):
                bad.append(part)
            seen.add(part.name)
    return bad


def _bad_news_values(extensions: Extensions) -> list[Element]:
    parts = (part for news in extensions.of("news") for part in news.descendants())
    return [part for part in parts if part.name in _NEWS_VALUES and not _NEWS_VALUES[part.name](part.text)]


def _respelling(pick: Callable[[Extensions], list[Element]], respell: Callable[[Element], str | None]) -> Mend:
    def mend(entry: Entry, context: Context) -> Entry:
        parts = pick(parse(entry, context.frame_of(entry)))
        return edited(entry, (holding(part, text) for part in parts if (text := respell(part)) and text != part.text))

    return mend


def _same_meaning(part: Element) -> str | None:
    if part.name in _DATES:
        return dates.to_w3c(part.text)
    tests = _VIDEO_VALUES | _NEWS_VALUES
    return part.text.lower() if part.name in (*_YES_NO, "language") and tests[part.name](part.text.lower()) else None


def _language_alone(part: Element) -> str | None:
    return (
        re.split("[-_]", part.text.lower())[0] if part.name == "language" and not part.text.startswith("zh") else None
    )


def _over_the_limit(extensions: Extensions) -> list[Element]:
    tags = [tag for video in extensions.of("video") for tag in video.named("tag")[MOST_TAGS:]]
    return [*extensions.of("image")[MOST_IMAGES:], *extensions.of("news")[1:], *tags]


def _videos_of_the_page_itself(extensions: Extensions) -> list[Element]:
    loc = extensions.entry.loc
    return [
        video for video in extensions.of("video") if loc in (video.text_of("content_loc"), video.text_of("player_loc"))
    ]


def _relative_addresses(extensions: Extensions) -> list[tuple[Element, str]]:
    media = (*extensions.of("image"), *extensions.of("video"))
    found = [(part, part.text) for element in media for part in element.children if part.name in _ADDRESSES]
    found += [(element, link.href) for element, link in alternates(extensions)]
    return [(element, address) for element, address in found if address and urls.origin_of(address) is None]


def _made_absolute(entry: Entry, context: Context) -> Entry:
    site = urls.origin_of(entry.loc) or context.site
    found = (
        (element, urls.made_absolute(text, site))
        for element, text in _relative_addresses(parse(entry, context.frame_of(entry)))
    )
    return edited(
        entry,
        (
            with_attributes(entry, element, href=new) if element.name == "link" else holding(element, new)
            for element, new in found
            if new
        ),
    )


def _deprecated(extensions: Extensions) -> list[Element]:
    return [
        part
        for element in extensions.elements
        for part in element.children
        if part.name in _DEPRECATED.get(element.family or "", ())
    ]


def _stale_news(extensions: Extensions) -> list[Element]:
    oldest = datetime.now(UTC) - _NEWS_LIFE

    def is_stale(text: str) -> bool:
        published = dates.moment(dates.to_w3c(text))
        return (
            published is not None and published + timedelta(days=len(text) <= 10) < oldest
        )  # a day lasts until its end

    return [news for news in extensions.of("news") if is_stale(news.text_of("publication_date"))]


def _corrected(tag: str, *, by_prefix: bool = True) -> str:
    """A start tag with the right namespace for each extension that it declares."""
    for prefix, namespace in declared_namespaces(tag).items():
        if (family := family_of(prefix if by_prefix else "", namespace)) and namespace != USUAL_NAMESPACES[family]:
            tag = with_namespace(tag, prefix, USUAL_NAMESPACES[family])
    return tag


def _correcting(name: str, label: str, *, by_prefix: bool) -> Fix:
    def in_markup(markup: str) -> str:
        return _START_TAG.sub(lambda tag: _corrected(tag[0], by_prefix=by_prefix), markup)

    def mend(entry: Entry, _: Context) -> Entry:
        layout, start_tag = entry.layout, in_markup(entry.layout.start_tag)
        layout = layout if start_tag == layout.start_tag else replace(layout, start_tag=start_tag)
        return entry._replace(extensions=tuple(map(in_markup, entry.extensions)), layout=layout)

    def reframe(frame: Frame) -> Frame:
        return replace(frame, root_tag=in_markup(frame.root_tag))

    return Fix(name, label, mend, reframe, safe=not by_prefix)


def _wrongly_declared(found: Collection[Extensions], _: Context) -> Iterator[Extensions]:
    for extensions in found:
        tags = _START_TAG.findall(extensions.entry.layout.start_tag + "".join(extensions.entry.extensions))
        if any(_corrected(tag) != tag for tag in tags):
            yield extensions


def _rule(
    name: str,
    severity: Severity,
    title: str,
    advice: str,
    pick: Callable[[Extensions], list[Element]],
    *fixes: Fix,
    remove: str = "",
) -> Rule:
    """A rule that objects to some elements. `remove` is the label of the fix that takes them out."""
    removal = [Fix("remove", remove, removing(pick))] if remove else []
    return Rule(name, severity, title, advice, {"extensions": where(pick)}, (*fixes, *removal))


RULES = (
    Rule(
        "extension-namespace",
        Severity.ERROR,
        "Namespace of an extension is wrong",
        "Search engines ignore images, videos, news and alternates unless it is exact.",
        {"extensions": _wrongly_declared},
        (
            _correcting("respell", "Correct its spelling", by_prefix=False),
            _correcting("by-prefix", "Go by the prefix", by_prefix=True),
        ),
        in_file=lambda facts: _corrected(facts.file.frame.root_tag) != facts.file.frame.root_tag,
    ),
    Rule(
        "extension-url",
        Severity.ERROR,
        "Image, video or alternate has no full web address",
        "It must begin with https:// or http:// and a site's name.",
        {"extensions": where(_relative_addresses)},
        (Fix("complete", "Complete the address", _made_absolute),),
    ),
    _rule(
        "image-incomplete",
        Severity.ERROR,
        "Image has no address",
        "Each image needs a loc.",
        _lacking("image", "loc"),
        remove="Remove the image",
    ),
    _rule(
        "video-incomplete",
        Severity.ERROR,
        "Video lacks a required part",
        "It needs thumbnail_loc, title, description, and content_loc or player_loc.",
        _lacking("video", "thumbnail_loc", "title", "description", "content_loc|player_loc"),
        remove="Remove the video",
    ),
    _rule(
        "video-value",
        Severity.ERROR,
        "Video has a value that is invalid or repeated",
        "Duration is 1 to 28,800, rating 0 to 5, a flag yes or no, a description 2,048 characters at most.",
        _bad_video_values,
        Fix("respell", "Respell dates and flags", _respelling(_bad_video_values, _same_meaning), safe=True),
        remove="Remove the value",
    ),
    _rule(
        "video-is-page",
        Severity.ERROR,
        "Video has the page's own address",
        "content_loc must be the video file, and player_loc its player.",
        _videos_of_the_page_itself,
        remove="Remove the video",
    ),
    _rule(
        "news-incomplete",
        Severity.ERROR,
        "News lacks a required part",
        "It needs the publication's name and language, publication_date and title.",
        _lacking("news", "name", "language", "publication_date", "title"),
        remove="Remove the news part",
    ),
    _rule(
        "news-value",
        Severity.ERROR,
        "News has an invalid language or date",
        "The language is a lower-case code such as en, without a country. The date is in W3C format.",
        _bad_news_values,
        Fix("respell", "Respell it", _respelling(_bad_news_values, _same_meaning), safe=True),
        Fix("language-only", "Drop the country", _respelling(_bad_news_values, _language_alone)),
    ),
    _rule(
        "news-stale",
        Severity.WARNING,
        "News is more than two days old",
        "Google News wants recent articles only. The URL itself may stay.",
        _stale_news,
        remove="Remove the news part",
    ),
    Rule(
        "news-too-many",
        Severity.ERROR,
        "File has more than 1,000 news articles",
        "Remove the old ones, or split the file.",
        in_file=lambda facts: facts.news > MAX_NEWS,
        splitting_helps=True,
    ),
    _rule(
        "extension-limit",
        Severity.ERROR,
        "Page has too many images, tags or news parts",
        "A page may have 1,000 images and one news part, and a video 32 tags.",
        _over_the_limit,
        remove="Remove the last ones",
    ),
    _rule(
        "extension-deprecated",
        Severity.NOTE,
        "Image or video has tags that Google no longer reads",
        "Captions, image titles, licences, categories and prices do no harm.",
        _deprecated,
        remove="Remove them",
    ),
)
