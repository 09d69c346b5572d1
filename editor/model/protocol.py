"""Constants of the sitemaps.org protocol."""

from enum import Enum
from typing import Literal

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr

Field = Literal["loc", "lastmod", "changefreq", "priority"]

FIELDS: tuple[Field, ...] = ("loc", "lastmod", "changefreq", "priority")  # in schema order
FIELD_TITLES: dict[Field, str] = {
    "loc": "URL",
    "lastmod": tr("Last modified"),
    "changefreq": tr("Frequency"),
    "priority": tr("Priority"),
}
FREQUENCIES = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")

MAX_ENTRIES = 50_000
MAX_BYTES = 52_428_800
MAX_NEWS = 1_000
MAX_IMAGES = 1_000  # of one page
MAX_VIDEO_TAGS = 32
LONGEST_VIDEO_TEXTS = {"description": 2048, "uploader": 255}
MAX_URL_LENGTH = 2_047
MIN_URL_LENGTH = 12  # the schema's; the prose sets none

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
OLD_NAMESPACE = "http://www.google.com/schemas/sitemap/0.84"
SITEMAP_LIKE_NAMESPACE = lazy_pattern(r"https?://[^/]*/schemas/sitemap/[\d.]+/?")
USUAL_NAMESPACES = {
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
    "mobile": "http://www.google.com/schemas/sitemap-mobile/1.0",
    "geo": "http://www.google.com/geo/schemas/sitemap/1.0",
    "xhtml": "http://www.w3.org/1999/xhtml",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
}


class Kind(Enum):
    """The two kinds of XML sitemap, by their root element."""

    URLSET = "urlset"
    INDEX = "sitemapindex"

    @property
    def entry_tag(self) -> str:
        return "url" if self is Kind.URLSET else "sitemap"

    @property
    def fields(self) -> tuple[Field, ...]:
        return FIELDS if self is Kind.URLSET else FIELDS[:2]

    @property
    def noun(self) -> str:
        return "URL" if self is Kind.URLSET else "sitemap"
