"""Rules for videos."""

import re
from collections.abc import Callable

from editor.checks.rules.element_helpers import is_full_date, lacking, objecting_to, respelling
from editor.checks.rules.extension_screen import PLAIN_EXTENSIONS
from editor.checks.rules.rule import Fix
from editor.model import dates, priorities
from editor.model.extensions import Element, Extensions
from editor.model.page_key import page_key
from editor.model.severity import Severity

_YES_NO = ("family_friendly", "requires_subscription", "live")
_DATES = ("publication_date", "expiration_date")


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
    **dict.fromkeys(_DATES, is_full_date),
}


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


def _same_meaning(part: Element) -> str | None:
    if part.name in _DATES:
        return dates.to_w3c(part.text)
    return part.text.lower() if part.name in _YES_NO and part.text.lower() in ("yes", "no") else None


def _videos_of_the_page_itself(extensions: Extensions) -> list[Element]:
    def is_the_page(video: Element) -> bool:
        addresses = filter(None, (video.text_of("content_loc"), video.text_of("player_loc")))
        return page_key(extensions.entry.loc) in map(page_key, addresses)

    return list(filter(is_the_page, extensions.of("video")))


RULES = (
    objecting_to(
        "video-incomplete",
        Severity.ERROR,
        "Video lacks a required part",
        "It needs thumbnail_loc, title, description, and content_loc or player_loc.",
        lacking("video", "thumbnail_loc", "title", "description", "content_loc|player_loc"),
        remove="Remove the video",
        screen=PLAIN_EXTENSIONS,
    ),
    objecting_to(
        "video-value",
        Severity.ERROR,
        "Video has a value that is invalid or repeated",
        "Duration is 1 to 28,800, rating 0 to 5, a flag yes or no, a description 2,048 characters at most.",
        _bad_video_values,
        Fix("respell", "Respell dates and flags", respelling(_bad_video_values, _same_meaning), safe=True),
        remove="Remove the value",
        screen=PLAIN_EXTENSIONS,
    ),
    objecting_to(
        "video-is-page",
        Severity.ERROR,
        "Video has the page's own address",
        "content_loc must be the video file, and player_loc its player.",
        _videos_of_the_page_itself,
        remove="Remove the video",
        screen=PLAIN_EXTENSIONS,
    ),
)
