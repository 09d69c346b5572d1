"""Rules for videos."""

import re
from collections.abc import Callable, Collection
from functools import partial

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.extensions.builders import (
    has_passed,
    identical_repeats,
    is_empty,
    is_full_date,
    lacking,
    objecting_to,
    removing,
    respelling,
)
from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.rule import Context, Fix, Prefilter
from editor.model.entry import Entry, column
from editor.model.extensions.edits import edited, holding, with_attributes
from editor.model.extensions.elements import Element, Extensions, markups_of, parse
from editor.model.extensions.item_kinds import FLAGS
from editor.model.markup import ATTRIBUTES, CDATA, SPACE, unescape
from editor.model.protocol import LONGEST_VIDEO_TEXTS
from editor.model.severity import Severity
from editor.model.values import dates, durations, priorities
from editor.model.values.page_key import page_key, page_keys

_YES_NO = ("family_friendly", "requires_subscription", "live")
_DATES = ("publication_date", "expiration_date")
_MAY_REPEAT = ("tag", "price", "id", "content_segment_loc")
_SIDES = ("allow", "deny")
# A video's address. The group is empty if the element holds a comment too.
_ADDRESS = lazy_pattern(
    rf"_loc(?<=(?:tent|ayer)_loc)(?:>|{ATTRIBUTES}>)(?![ \t\r\n]*+<(?:/|[a-zA-Z]))(?:([^<]*+(?:{CDATA}[^<]*+)*+)</|)"
)
_VIDEO_PAGE = lazy_pattern(
    r"https?://(?:www\.|m\.)?(?:(?:youtube\.com/(?:watch\?(?:.*&)?v=|shorts/|embed/)|youtu\.be/)(?P<youtube>[\w-]+)"
    r"|(?:player\.)?vimeo\.com/(?:video/)?(?P<vimeo>\d+)/?\Z|dailymotion\.com/(?:embed/)?video/|[^?#]*\.html?(?![^?#]))",
    re.I,
)


def _between(low: int, high: float, pattern: str = r"\d+") -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(pattern, text, re.A)) and low <= (priorities.number(text) or 0) <= high


_VIDEO_VALUES: dict[str, Callable[[str], object]] = {
    "description": lambda text: len(text) <= LONGEST_VIDEO_TEXTS["description"],
    "duration": _between(1, 28_800),
    "rating": _between(0, 5, r"\d*\.?\d+"),
    "view_count": _between(0, float("inf")),
    "restriction": partial(re.fullmatch, r"(?:[A-Z]{2}\b\s*)*"),
    "platform": partial(re.fullmatch, r"(?:(?:web|mobile|tv)\b\s*)*"),
    "uploader": lambda text: len(text) <= LONGEST_VIDEO_TEXTS["uploader"],
    **dict.fromkeys(_YES_NO, lambda text: text in ("yes", "no")),
    **dict.fromkeys(_DATES, is_full_date),
}


def _bad_video_values(extensions: Extensions) -> list[Element]:
    bad = []
    for video in extensions.of("video"):
        seen = set()
        for part in video.children:
            is_repeat = part.name in seen and part.name not in _MAY_REPEAT
            needs_side = part.name in ("restriction", "platform") and part.attribute("relationship") not in _SIDES
            if is_repeat or needs_side or not _VIDEO_VALUES.get(part.name, lambda _: True)(part.text):
                bad.append(part)
            seen.add(part.name)
    return bad


def _same_meaning(part: Element) -> str | None:
    text = part.text
    if part.name in _DATES:
        return dates.to_w3c(text)
    if part.name in _YES_NO:
        return FLAGS.get(text.lower())
    respellings: dict[str, Callable[[str], str | None]] = {
        "duration": durations.in_seconds,
        "rating": priorities.with_point,
        "view_count": lambda count: re.sub(r"[, ](?=\d{3}\b)", "", count),
        "restriction": lambda countries: " ".join(re.split(r"[\s,;]+", countries.upper())),
        "platform": lambda platforms: " ".join(re.split(r"[\s,;]+", platforms.lower())),
    }
    respelt = respellings[part.name](text) if part.name in respellings else None
    return respelt if respelt and _VIDEO_VALUES[part.name](respelt) else None


def _shortened(part: Element) -> str | None:
    """The text cut to its limit, at the end of a word if possible. None if it isn't too long."""
    longest = LONGEST_VIDEO_TEXTS.get(part.name)
    if longest is None or len(part.text) <= longest:
        return None
    start = part.text[: longest - 1]
    last_space = start.rfind(" ")
    return (start[:last_space].rstrip() if last_space > longest * 0.9 else start) + "…"


def _with_plain_sides(entry: Entry, context: Context) -> Entry:
    """Writes a value such as `relationship="Allow"` in lower case."""
    parts = _bad_video_values(parse(entry, context.frame_of(entry)))
    sides = ((part, (part.attribute("relationship") or "").strip().lower()) for part in parts)
    return edited(entry, (with_attributes(entry, part, relationship=side) for part, side in sides if side in _SIDES))


def _respelt(entry: Entry, context: Context) -> Entry | None:
    return respelling(_bad_video_values, _same_meaning)(_with_plain_sides(entry, context), context)


def _says_nothing(part: Element) -> bool:
    return is_empty(part) or (part.name, part.text) == ("duration", "0")


def _addresses_of_the_page(extensions: Extensions, video: Element) -> list[Element]:
    page = page_key(extensions.entry.loc)
    return [part for part in _addresses_of(video) if page_key(part.text) == page]


def _addresses_of(video: Element) -> list[Element]:
    return [part for part in video.children if part.name in ("content_loc", "player_loc") and part.text]


def _videos_of_the_page_itself(extensions: Extensions) -> list[Element]:
    return [video for video in extensions.of("video") if _addresses_of_the_page(extensions, video)]


def _perhaps_naming_themselves(entries: Collection[Entry], _: Context) -> Collection[Entry]:
    """The entries whose URL may also be the address of a video in any of these entries."""
    texts = _ADDRESS.findall("".join(markups_of(entries)))
    if not texts:
        return ()
    if not all(texts):  # an address that the pattern can't read could be any entry's
        return entries
    addresses = [text.strip(SPACE) for text in unescape("\0".join(texts)).split("\0")]
    video_keys = set(page_keys(addresses))
    own_keys = page_keys(list(column(entries, "loc")))
    return [entry for entry, key in zip(entries, own_keys, strict=True) if key in video_keys]


def _needless_addresses(extensions: Extensions) -> list[Element]:
    """The elements that give the page's own URL, in videos that have another address too."""
    found = ((video, _addresses_of_the_page(extensions, video)) for video in extensions.of("video"))
    return [part for video, own in found if len(own) < len(_addresses_of(video)) for part in own]


def _pages_given_as_files(extensions: Extensions) -> list[Element]:
    files = (part for video in extensions.of("video") for part in video.named("content_loc"))
    return [part for part in files if _VIDEO_PAGE.match(part.text)]


def _player_of(address: str) -> str | None:
    page = _VIDEO_PAGE.match(address)
    if page and page["youtube"]:
        return f"https://www.youtube.com/embed/{page['youtube']}"
    return f"https://player.vimeo.com/video/{page['vimeo']}" if page and page["vimeo"] else None


def _with_players(entry: Entry, context: Context) -> Entry:
    """Turns a YouTube or Vimeo page in content_loc into a player_loc, in the videos that have no player yet."""
    videos = (video for video in parse(entry, context.frame_of(entry)).of("video") if not video.named("player_loc"))
    splices = []
    for part in (part for video in videos for part in video.named("content_loc")[:1]):
        if player := _player_of(part.text):
            _, element = holding(part, player)
            splices.append((part, element.replace("content_loc", "player_loc")))
    return edited(entry, splices)


def _expired(extensions: Extensions) -> list[Element]:
    ends = ((video, video.text_of("expiration_date")) for video in extensions.of("video"))
    return [video for video, end in ends if is_full_date(end) and has_passed(end)]


RULES = (
    objecting_to(
        "video-incomplete",
        Severity.ERROR,
        tr("Video lacks a required part"),
        tr("It needs thumbnail_loc, title, description, and content_loc or player_loc."),
        lacking("video", "thumbnail_loc", "title", "description", "content_loc|player_loc"),
        remove=tr("Remove the video"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "video-value",
        Severity.ERROR,
        tr("Video has a value that is invalid or repeated"),
        tr("Duration is 1 to 28,800, rating 0 to 5, a flag yes or no, a description 2,048 characters at most."),
        _bad_video_values,
        Fix("respell", tr("Respell it"), _respelt, safe=True),
        Fix(
            "remove-identical",
            tr("Remove identical repeats"),
            removing(identical_repeats("video", _MAY_REPEAT)),
            safe=True,
        ),
        Fix("shorten", tr("Shorten the text"), respelling(_bad_video_values, _shortened)),
        remove=tr("Remove the value"),
        is_worthless=_says_nothing,
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "video-is-page",
        Severity.ERROR,
        tr("Video has the page's own address"),
        tr("content_loc must be the video file, and player_loc its player."),
        _videos_of_the_page_itself,
        Fix("remove-address", tr("Keep only its other address"), removing(_needless_addresses)),
        remove=tr("Remove the video"),
        prefilters=(Prefilter("extensions", _perhaps_naming_themselves),),
    ),
    objecting_to(
        "video-file-is-page",
        Severity.WARNING,
        tr("Video's file is a web page"),
        tr("content_loc must be the video file itself. A video on YouTube or Vimeo has its player in player_loc."),
        _pages_given_as_files,
        Fix("use-player", tr("Give its player instead"), _with_players),
        remove=tr("Remove the address"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "video-expired",
        Severity.WARNING,
        tr("Video has expired"),
        tr("Google doesn't show it after its expiration_date. If it is still there, take that date out."),
        _expired,
        remove=tr("Remove the video"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
)
