"""The table's columns: the state icon, the four fields, and those that only show something."""

from typing import NamedTuple

from editor.model.extensions import Counted
from editor.model.protocol import FIELD_TITLES, FIELDS, Field

STATE, URL, DATE, FREQUENCY, PRIORITY, FILE, IMAGES, VIDEOS, LANGUAGES = range(9)
LAST = LANGUAGES
FIELD_COLUMNS = range(URL, FILE)


class Count(NamedTuple):
    title: str
    of: Counted


COUNTS = {IMAGES: Count("Images", "image"), VIDEOS: Count("Videos", "video"), LANGUAGES: Count("Languages", "hreflang")}
TITLES = ("", *FIELD_TITLES.values(), "File", *(count.title for count in COUNTS.values()))


def field_of(column: int) -> Field:
    return FIELDS[column - URL]
