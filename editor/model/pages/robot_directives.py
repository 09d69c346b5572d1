"""The directives of a robots meta tag or an X-Robots-Tag header."""

import re

from editor.base.patterns import lazy_pattern

ROBOTS = ("robots", "googlebot")  # the names under which Google's search takes directives
_WITH_A_VALUE = lazy_pattern(
    r"\b(?:max-(?:snippet|image-preview|video-preview)\s*:\s*[\w-]*|unavailable_after\s*:[^,]*)"
)


def forbids_indexing(line: str) -> bool:
    return not _directives(line).isdisjoint(("noindex", "none"))


def forbids_following(line: str) -> bool:
    return not _directives(line).isdisjoint(("nofollow", "none"))


def _directives(line: str) -> set[str]:
    """The directives that Google obeys. A robot's name before a directive applies to the rest of the line."""
    robot, found = ROBOTS[0], set()
    for part in _WITH_A_VALUE.sub("", line.lower()).split(","):
        name, colon, rest = (text.strip() for text in part.partition(":"))
        if colon and not re.fullmatch(r"[\w-]+", name):
            continue  # the rest of a date
        robot, directives = (name, rest) if colon else (robot, name)
        if robot in ROBOTS:
            found.update(re.split(r"[\s;]+", directives))
    return found
