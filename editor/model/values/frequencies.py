"""The ways in which people say how often a page changes."""

import re
import unicodedata

from editor.base.patterns import lazy_pattern
from editor.model.protocol import FREQUENCIES

_BY_PERIOD = {
    "hour": "hourly",
    "day": "daily",
    "night": "daily",
    "week": "weekly",
    "month": "monthly",
    "year": "yearly",
}
_SYNONYMS = {"nightly": "daily", "annual": "yearly", "annually": "yearly"}
_ONCE_IN = lazy_pattern(rf"(?:once |1x? )?(?:(?:every|each|per|an?) ?)?(?:1 |one )?({'|'.join(_BY_PERIOD)})")


def in_protocol_words(text: str) -> str | None:
    """`weekly` for `Weekly`, `every week` or `once a week`. None if no value means just that."""
    words = " ".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", text[:40]).lower())).strip(" .")
    if once_in := _ONCE_IN.fullmatch(words):
        return _BY_PERIOD[once_in[1]]
    return words if words in FREQUENCIES else _SYNONYMS.get(words)
