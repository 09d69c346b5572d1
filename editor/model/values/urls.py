"""URLs as sitemaps hold them: split without being changed, and never decoded and encoded again."""

import ipaddress
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from editor.base.patterns import lazy_pattern

_WEB_SCHEME = lazy_pattern(r"https?://", re.I)
_ABSOLUTE = lazy_pattern(r"(https?)://([^/?#]*)([^?#]*)(\?[^#]*)?(#.*)?", re.I | re.S)
_AUTHORITY = lazy_pattern(
    r"(?:[^@\[\]]*@)?(\[[0-9a-f:.]+\]|[^\x00-/:-@\[-^`{-\x7f]?[^\x00-,/:-@\[-^`{-\x7f]*)(?::(\d{1,5}))?", re.I
)
_PATH = lazy_pattern(r"(?:(?:[a-zA-Z]+:)?//)?+[^/?#]*+([^?#]*+)")
_PATHS = lazy_pattern(r"\0(?:(?:[a-zA-Z]++:)?//)?+[^/?#\0]*+([^?#\0]*+)")
_ENCODED_LETTERS = lazy_pattern(r"(?:%[C-F][0-9A-F](?:%[89AB][0-9A-F]){1,3})+", re.I)
_INDEX_FILE = lazy_pattern(r"/(?:index|default)\.(?:html?|php|aspx?)(?![^\0])", re.I)
_SITEMAP_FILE = lazy_pattern(r"(?i:site[-_]?map).*\.xml\Z|\.xml\.gz\Z")
_SITEMAP_HINT = lazy_pattern(r"site[-_]?map|xml|(?<![a-z])(?:maps?|feeds?|rss|atom|urls|api)(?![a-z])", re.I)
_DOCUMENT_FILE = lazy_pattern(r"\.(?:html?|pdf)\Z", re.I)
_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_SEPARATOR = lazy_pattern("[/?&=#]")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa", ".localdomain")
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_PAGE_ENDINGS = r"[sx]?html?|php\d?|aspx?|jsp|cfm|pdf|xml|md|txt|zip"

EMPTY_VALUES = "undefined|null|NaN|None"  # as programming languages write a value that is missing
VIDEO_ENDINGS = "mp4|m4v|mov|webm|ogv|avi|wmv|flv|mkv|mpe?g|3gp|m3u8"
ASSET_ENDINGS = (
    rf"jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|m?js|json|woff2?|ttf|otf|eot|mp3|wav|ogg|{VIDEO_ENDINGS}"
)

BARE_HOST = lazy_pattern(
    rf"(?:www\.[\w.-]+|[\w-]+(?:\.[\w-]+)*\.(?!(?:{_PAGE_ENDINGS}|{ASSET_ENDINGS})\b)[a-z]{{2,}})(?::\d+)?(?:[/?#]|$)",
    re.I,
)
PLACEHOLDER = lazy_pattern(r"\{\{|\$\{|\{%|<\?|<%")


class Url(NamedTuple):
    """An absolute http(s) URL. The query and fragment keep their `?` and `#`."""

    scheme: str
    authority: str
    path: str
    query: str
    fragment: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}{self.rest}"

    @property
    def rest(self) -> str:
        return self.path + self.query + self.fragment

    @property
    def host(self) -> str | None:
        """The host in lower case, or None if it is malformed."""
        return _host_and_origin(self.scheme, self.authority)[0]

    @property
    def origin(self) -> str | None:
        """Scheme, host and port in their usual spelling; None if the host is malformed."""
        return _host_and_origin(self.scheme, self.authority)[1]


@lru_cache(maxsize=64)  # every rule asks about the same URL in turn
def split(text: str | None) -> Url | None:
    match = _ABSOLUTE.fullmatch(text or "")
    return Url(*match.groups("")) if match else None


@lru_cache(maxsize=1024)
def _host_and_origin(scheme: str, authority: str) -> tuple[str | None, str | None]:
    match = _AUTHORITY.fullmatch(authority.lower())
    if not match or "" in match[1].removesuffix(".").split(".") or int(match[2] or 0) > 65_535:
        return None, None
    scheme = scheme.lower()
    port = "" if match[2] in (None, _DEFAULT_PORTS[scheme]) else f":{match[2]}"
    return match[1], f"{scheme}://{match[1]}{port}"


def is_absolute(text: str) -> bool:
    return bool(_WEB_SCHEME.match(text))


@lru_cache(maxsize=1024)
def is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host.strip("[]")).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def percent_encoded(text: str, characters: re.Pattern[str]) -> str:
    return characters.sub(lambda match: quote(match[0], safe=""), text)


def site_address(text: str) -> str | None:
    """What was typed as a site's address, tidied: `Example.com/` gives `https://example.com`."""
    text = text.strip()
    url = split(text if "://" in text else f"https://{text}")
    if url is None or url.origin is None or re.search(r"\s", text):
        return None
    return url.origin + url.path.rstrip("/")


def path_of(text: str | None) -> str:
    """The path of an absolute or a relative address: `/` at least."""
    match = _PATH.match(text or "")
    return (match and match[1]) or "/"


def address_on_site(text: str | None) -> str:
    """The URL's path and query."""
    return path_of(text) + "".join((text or "").partition("?")[1:])


def readable(text: str) -> str:
    """The URL as it is shown: with percent-encoded letters outside ASCII decoded."""
    return _ENCODED_LETTERS.sub(lambda match: unquote(match[0]), text) if "%" in text else text


def left_to_right(text: str) -> str:
    """Marks a URL for display. Without that, neighbouring Arabic or Hebrew parts would swap places."""
    return _SEPARATOR.sub("\u200e\\g<0>", text) if _RIGHT_TO_LEFT.search(text) else text


def paths_of(texts: Sequence[str]) -> list[str]:
    """The `path_of` each text, found in one search. They are joined by NUL, which no URL holds."""
    paths = _PATHS.findall("\0".join(["", *texts]))
    return paths if all(paths) else [path or "/" for path in paths]


def depths_of(paths: Sequence[str]) -> list[int]:
    """0 for the home page, 1 for `/about` and `/blog/`, 2 for `/blog/post`."""
    if has_an_index_file(paths):
        paths = _INDEX_FILE.sub("/", "\0".join(paths)).split("\0")
    return [path.rstrip("/").count("/") for path in paths]


def has_an_index_file(texts: Sequence[str]) -> bool:
    """A prefilter for paths or URLs that end in a file such as index.html. It may give false positives."""
    lowered = "\0".join(texts).lower()
    return "/index." in lowered or "/default." in lowered


def without_index_file(path: str) -> str:
    return _INDEX_FILE.sub("/", path)


def looks_like_a_sitemap(text: str) -> bool:
    return bool(_SITEMAP_FILE.search(path_of(text)))


def ends_like_a_sitemap(text: str | None) -> bool:
    """Whether the extension suits a sitemap. That suffices in an index, but not among pages, which may have it too."""
    return path_of(text).lower().endswith((".xml", ".gz", ".txt"))


def looks_like_a_page(text: str) -> bool:
    """Whether the URL is clearly a page, with no hint of a sitemap, feed or script. A sitemap may have any address."""
    path = path_of(text)
    if origin_of(text) is None or "?" in text:
        return False
    return bool(_DOCUMENT_FILE.search(path)) or not ("." in path.rpartition("/")[2] or _SITEMAP_HINT.search(text))


def host_of(text: str | None) -> str:
    """The URL's host without `www.`, or '' if it has none."""
    url = split(text)
    return ((url and url.host) or "").removeprefix("www.")


def origin_of(text: str | None) -> str | None:
    url = split(text)
    return url.origin if url else None


def as_seen_from(url: str, page: str) -> str:
    """The URL without its origin if that is the page's too, and otherwise in full."""
    return address_on_site(url) if origin_of(url) == origin_of(page) else url


def host_name(url: str) -> str:
    """The URL's host as it is contacted: with its `www.` and its port."""
    return (origin_of(url) or "").partition("://")[2]


def twins_of(origin: str) -> set[str]:
    """The origins that are the same site to a visitor: itself, with or without `www.`, by http or https."""
    host = origin.partition("://")[2].removeprefix("www.")
    return {f"{scheme}://{www}{host}" for scheme in ("http", "https") for www in ("", "www.")}


def in_punycode(origin: str) -> str:
    """`https://bücher.test` as the network spells it."""
    return re.sub(r"[^./:]*[^\x00-\x7f][^./:]*", lambda label: f"xn--{label[0].encode('punycode').decode()}", origin)


def as_requested(url: str) -> str:
    """An absolute URL in ASCII, without its fragment. What is encoded already stays as it is."""
    address = quote(address_on_site(url.partition("#")[0]), "%/?:@!$&'()*+,;=", errors="replace")
    return in_punycode(origin_of(url) or "") + address


def folder_of(address: str) -> str:
    """The URL up to the last slash of its path."""
    path = path_of(address)
    return f"{origin_of(address)}{path[: path.rfind('/') + 1]}"
