"""The parts of a URL that follow a visitor around, and say nothing of which page it is."""

import re
from urllib.parse import unquote_plus

from editor.base.patterns import lazy_pattern

TRACKING = lazy_pattern(
    r"utm_\w+|[gd]clid|[gw]braid|gad_source|srsltid|fbclid|msclkid|yclid|ttclid|twclid|igshid|mc_[ce]id|_ga|_gl|_hs\w+",
    re.I,
)
_SESSION = lazy_pattern(r"(?:php|j|asp)?sess(?:ion)?[_-]?id|aspsessionid\w+|cfid|cftoken|oscsid|zenid", re.I)
_MAYBE_SESSION = ("s", "sid", "sess", "session")  # `sid=12` may be a story, and `session=keynote` a talk
_SESSION_IN_A_PATH = lazy_pattern(r";(?:jsessionid|phpsessid)=[^/;]*", re.I)
_TOKEN = lazy_pattern(r"(?=.*\d)(?=.*[a-z])[a-z\d]{12,}", re.I)


def is_a_token(value: str) -> bool:
    """Whether it looks like something that a program has made up."""
    return bool(_TOKEN.fullmatch(value))


def parameters_of(url: str) -> list[tuple[str, str]]:
    """The names and values of its query, as they are spelt."""
    pairs = (pair.partition("=") for pair in url.partition("?")[2].split("&") if pair)
    return [(name, value) for name, _, value in pairs]


def folded(url: str) -> str:
    """The URL without its fragment, tracking parameters and session id. All else keeps its spelling."""
    path, _, query = url.partition("#")[0].partition("?")
    path = _SESSION_IN_A_PATH.sub("", path)
    kept = "&".join(pair for pair in query.split("&") if pair and not _follows_the_visitor(pair))
    return f"{path}?{kept}" if kept else path


def _follows_the_visitor(pair: str) -> bool:
    name, _, value = pair.partition("=")
    name = unquote_plus(name).lower()
    return bool(TRACKING.fullmatch(name) or _SESSION.fullmatch(name) or (name in _MAYBE_SESSION and is_a_token(value)))
