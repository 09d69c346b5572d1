"""The parts of a URL that follow a visitor around, and say nothing of which page it is."""

import re
from collections.abc import Callable

from editor.base.patterns import lazy_pattern

_TRACKING_NAMES = (
    r"utm_\w+|[gd]clid|[gw]braid|gad_\w+|srsltid|fbclid|msclkid|yclid|ttclid|twclid|igshid|mc_[ce]id|_ga|_gl|_hs\w+"
    r"|mtm_\w+|pk_(?:campaign|kwd|keyword|source|medium)|mkt_tok"
)
_PASSWORD_NAMES = "password|passwd"
_SESSION_NAMES = r"phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid"
_LIKELY_SESSION_NAMES = r"sess(?:ion)?[_-]?id"  # `session_id=12` may be a talk
_SHORT_SESSION_NAMES = r"s|sid|sess|session"  # `s=iphone15promax` is a search, and `sid=2024news0001` a story
# Matches the start of any parameter that this module may remove.
VISITOR_PARAMETER = (
    rf"(?:{_TRACKING_NAMES}|{_PASSWORD_NAMES}|{_SESSION_NAMES})(?![\w-])"
    rf"|(?:{_LIKELY_SESSION_NAMES}|{_SHORT_SESSION_NAMES})=[\w-]{{12}}"
)

TRACKING = lazy_pattern(_TRACKING_NAMES, re.I)
_PASSWORD = lazy_pattern(rf"(?:{_PASSWORD_NAMES})=(?!(?:reset|forgot|lost|change)\w*\Z).{{4,}}", re.I)
_SESSION = lazy_pattern(
    rf"(?:{_SESSION_NAMES})=.*|(?:{_LIKELY_SESSION_NAMES})=(?=.*\d)(?:\w{{12,}}|[a-f\d-]{{24,}})", re.I
)
_SHORT_SESSION = lazy_pattern(rf"(?:{_SHORT_SESSION_NAMES})=(?=.*\d)(?=.*[a-z])(?:[a-f\d]{{12,}}|[a-z\d]{{24,}})", re.I)
_MEDIA_FILE = lazy_pattern(r"\.(?:jpe?g|png|gif|webp|avif|svg|mp[34]|m4v|mov|webm|m3u8|mpd|pdf)\Z", re.I)
_SESSION_IN_A_PATH = lazy_pattern(r";(?:jsessionid|phpsessid)=[^/;]*|/\((?:[ASF]\([\w-]+\))+\)(?=/)", re.I)
_TOKEN = lazy_pattern(r"(?=.*\d)(?=.*[a-z])[a-z\d]{12,}", re.I)


def is_a_token(value: str) -> bool:
    """Whether the value looks like a generated token."""
    return bool(_TOKEN.fullmatch(value))


def parameters_of(url: str) -> list[tuple[str, str]]:
    """The names and values of its query, as they are spelt."""
    pairs = (pair.partition("=") for pair in url.partition("?")[2].split("&") if pair)
    return [(name, value) for name, _, value in pairs]


def folded(url: str) -> str:
    """The URL without its fragment, tracking parameters and session id. All else keeps its spelling."""
    return _without(without_visitor_marks(url.partition("#")[0]), lambda pair: not pair)


def without_visitor_marks(url: str) -> str:
    return without_session_id(without_tracking(url))


def without_tracking(url: str) -> str:
    return _without(url, lambda pair: TRACKING.fullmatch(pair.partition("=")[0]))


def without_session_id(url: str) -> str:
    if not any(mark in url for mark in "?;("):
        return url
    path = re.split("[?#]", url, maxsplit=1)[0]
    url = _without(_SESSION_IN_A_PATH.sub("", path) + url[len(path) :], _SESSION.fullmatch)
    return url if _MEDIA_FILE.search(path) else _without(url, _SHORT_SESSION.fullmatch)  # there, `s=` is a signature


def without_a_password(url: str) -> str:
    return _without(url, _PASSWORD.fullmatch)


def _without(url: str, is_unwanted: Callable[[str], object]) -> str:
    """The URL without the query's `name=value` pairs for which `is_unwanted` is true."""
    address, hash_mark, fragment = url.partition("#")
    path, mark, query = address.partition("?")
    if not mark:
        return url
    kept = [pair for pair in query.split("&") if not is_unwanted(pair)]
    return (f"{path}?{'&'.join(kept)}" if kept else path) + hash_mark + fragment
