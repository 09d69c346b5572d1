"""The directives of a robots meta tag or an X-Robots-Tag header."""

import re

ROBOTS = ("robots", "googlebot")  # the names under which Google's search takes directives
_WITH_A_VALUE = re.compile(r"\b(?:max-(?:snippet|image-preview|video-preview)\s*:\s*[\w-]*|unavailable_after\s*:[^,]*)")


def forbids_indexing(line: str) -> bool:
    """A directive may follow a robot's name, which then goes for the rest of the line."""
    robot = ROBOTS[0]
    for part in _WITH_A_VALUE.sub("", line.lower()).split(","):
        name, colon, rest = (piece.strip() for piece in part.partition(":"))
        if colon and not re.fullmatch(r"[\w-]+", name):
            continue  # the rest of a date
        robot, directives = (name, rest) if colon else (robot, name)
        if robot in ROBOTS and {"noindex", "none"}.intersection(re.split(r"[\s;]+", directives)):
            return True
    return False
