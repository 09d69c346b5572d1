"""When two URLs are the same page, and when they probably are."""

import re
from binascii import a2b_qp
from collections.abc import Sequence
from contextlib import suppress
from enum import Flag, auto
from typing import cast

from editor.base.patterns import lazy_pattern
from editor.model.values import urls

# Encoded, these mean something else than they do as themselves: `%2F` is not `/`. Control characters stay encoded too.
_KEPT_AS_CODES = {code: f"%{code:02X}" for code in (*b"%/?#:@!$&'()*+,;=\\", *range(0x20), 0x7F)}
_KEPT_AS_CODES |= {0xDC00 + byte: f"%{byte:02X}" for byte in range(0x80, 0x100)}  # bytes that are not UTF-8
_NOT_LETTERS = _KEPT_AS_CODES | {code: f"%{code:02X}" for code in b' "<>[]^`{|}'}
_CODES = lazy_pattern(r"(?:%[0-9A-Fa-f]{2})+")
_STRAY_PERCENT = lazy_pattern(r"%(?![0-9A-Fa-f]{2})")
_PUNYCODE_LABEL = lazy_pattern(r"(?<![\w-])xn--([a-z0-9-]{1,59})(?![\w-])", re.I)
_KEY_START = lazy_pattern(r"https?://(?:(?!xn--)[a-z0-9-]++\.?)++/")
_START = lazy_pattern(r"https?://[^/?#%]++/", re.I)
_SIGN_OR_STRAY_PERCENT = lazy_pattern(r"%(?![89A-Fa-f][0-9A-Fa-f]|20)([0-7][0-9A-Fa-f]|)")


class Detail(Flag):
    """A way in which the URLs of what is probably one page may differ."""

    NONE = 0
    SLASH = auto()  # at the end of the path
    WWW = auto()
    SCHEME = auto()
    INDEX_FILE = auto()  # such as index.html
    LETTER_CASE = auto()
    HOST = auto()
    USUAL = SLASH | WWW | SCHEME | INDEX_FILE


def page_key(url: str | None) -> str:
    """A key that all spellings of one page share, and no other page does. It is for comparing, never for writing.

    It ignores the case of scheme, host and % codes, a default port, an empty path, punycode, and whether a letter
    is percent-encoded. A fragment counts, since some sites tell their pages apart by it.
    """
    if not url or ("%" not in url and _KEY_START.match(url)):
        return url or ""
    text = _STRAY_PERCENT.sub("%25", url) if "%" in url else url
    parts = urls.split(text)
    if parts is None or parts.origin is None:
        return text if (plain := decoded(text)) == text else page_key(plain)  # its host may have been encoded
    return without_punycode(parts.origin) + decoded((parts.path or "/") + parts.query + parts.fragment)


def page_keys(locs: Sequence[str | None]) -> Sequence[str]:
    """The `page_key` of each URL. It converts them all at once if they share a start, or their starts are canonical."""
    texts = [loc or "" for loc in locs] if not all(locs) else cast(Sequence[str], locs)
    joined = "\0".join(["", *texts])  # no URL holds that character
    start = _shared_start(texts, joined)
    if start and (key := page_key(start)) != start:
        return _all_decoded(joined.replace(f"\0{start}", f"\0{key}")).split("\0")[1:]
    if start or all(map(_KEY_START.match, texts)):
        return _all_decoded(joined).split("\0")[1:] if "%" in joined else texts
    return list(map(page_key, texts))


def _shared_start(texts: Sequence[str], joined: str) -> str | None:
    """The scheme, host and first slash, if all these URLs spell them alike."""
    start = _START.match(texts[0]) if texts else None
    return start[0] if start and joined.count(f"\0{start[0]}") == len(texts) else None


def _all_decoded(text: str) -> str:
    """Decodes the % codes of many URLs at once, as `page_key` does.

    It uses the quoted-printable codec, which works in C and has similar codes. Codes that must stay are encoded twice.
    """
    parts = _SIGN_OR_STRAY_PERCENT.split(text)
    signs = {digits: decoded(f"%{digits}").replace("%", "%25") for digits in set(parts[1::2])}
    signs[""] = "%2525"  # a stray % is %25 in a key
    parts[1::2] = [signs[digits] for digits in parts[1::2]]
    with suppress(UnicodeError):
        return a2b_qp("".join(parts).encode().replace(b"=", b"=3D").replace(b"%", b"=")).decode()
    return decoded(_STRAY_PERCENT.sub("%25", text))


def similar_page_key(url: str | None, ignoring: Detail = Detail.USUAL) -> str:
    """A key shared by URLs that are probably one page. Only a person can tell whether they are."""
    key = page_key(url)
    if parts := urls.split(key):
        scheme, host, path, rest = parts.scheme, parts.authority, parts.path, parts.query + parts.fragment
    else:
        scheme, host, path = "", "", re.split("[?#]", key)[0]
        rest = key[len(path) :]
    if Detail.INDEX_FILE in ignoring:
        path = urls.without_index_file(path)
    if Detail.SLASH in ignoring:
        path = path.rstrip("/")
    if Detail.WWW in ignoring:
        host = host.removeprefix("www.")
    if Detail.SCHEME in ignoring:
        scheme = ""
    if Detail.HOST in ignoring:
        host = ""
    similar = f"{scheme}://{host} {path}{rest}"
    return similar.lower() if Detail.LETTER_CASE in ignoring else similar


def is_within(url: str, folder: str) -> bool:
    return page_key(url).startswith(page_key(folder))


def decoded(text: str) -> str:
    """Any part of a URL, with the % codes that stand for ordinary characters decoded, and the others in capitals."""
    return _CODES.sub(lambda codes: _decoded_run(codes[0], _KEPT_AS_CODES), text) if "%" in text else text


def with_letters_decoded(text: str) -> str:
    """Like `decoded`, but spaces and punctuation stay encoded, as they do in the table."""
    return _CODES.sub(lambda codes: _decoded_run(codes[0], _NOT_LETTERS), text) if "%" in text else text


def without_punycode(text: str) -> str:
    """`xn--bcher-kva.test` as `bücher.test`."""
    return _PUNYCODE_LABEL.sub(_decoded_label, text) if "--" in text else text


def _decoded_run(codes: str, kept: dict[int, str]) -> str:
    return bytes.fromhex(codes.replace("%", "")).decode("utf-8", "surrogateescape").translate(kept)


def _decoded_label(label: re.Match[str]) -> str:
    try:
        name = label[1].lower().encode().decode("punycode")
    except UnicodeError:
        return label[0]
    return name if name.isprintable() and not name.isascii() else label[0]
