"""The program that made a sitemap, where the file names it. Its next run would wipe any edits."""

import re

from editor.base.patterns import lazy_pattern
from editor.model.frame import Frame

_KNOWN = {
    "Yoast SEO": r"yoast|wordpress-seo",
    "Rank Math": r"rank[ -]?math",
    "All in One SEO": r"all[ -]in[ -]one[ -]seo|aioseo",
    "Jetpack": r"jetpack",
    "WordPress": r"wp-sitemap|wordpress",
    "Drupal": r"drupal|simple_sitemap|simple xml sitemap",
    "XML-Sitemaps.com": r"xml-sitemaps\.com",
    "Screaming Frog": r"screaming ?frog",
}
_CREDIT = lazy_pattern(r"""(?:generated|created|built) (?:by|with|using) (?!hand)|generator=["']""", re.I)
_NAME = lazy_pattern(r"(?:the )?(\w[\w .+/-]{1,39}?)(?= on | at |[^\w .+/-]|\.?\s*-->|$)")


def generator_of(frame: Frame, first_gap: str) -> str | None:
    remarks = " ".join(text[:4000] for text in (frame.head, first_gap, frame.tail, frame.foot))
    for name, pattern in _KNOWN.items():
        if re.search(pattern, remarks, re.I):
            return name
    credit = _CREDIT.search(remarks)
    named = _NAME.match(remarks, credit.end()) if credit else None
    return named[1].strip() if named else None
