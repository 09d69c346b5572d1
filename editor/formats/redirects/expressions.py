"""Text as a regular expression for nginx or Apache. It has no space, quote or `$`, which their parsers would read."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from editor.formats.redirects.rule import Rule, served_path
from editor.model.values import urls

_ENCODED_BY_SOME = "[]|^`{}\\'\"<>,:;@!$()*~"
_CAMPAIGN = r"(?:&(?:utm_|mc_|\w+clid=).*)?"


def for_the_path(url: str) -> str:
    """Matches the decoded path."""
    return _escaped(served_path(url).decode(errors="surrogateescape"))


def for_the_query(rule: Rule) -> str:
    """Matches it whole, though a newsletter or an advert may have added its parameters."""
    return as_sent(rule.query or "") + ("" if rule.spares_queries else _CAMPAIGN)


def as_sent(text: str) -> str:
    """Matches a part of a request that is not decoded, however a client has encoded it."""
    return "".join(map(_any_spelling, re.findall("(?:%[89A-Fa-f][0-9A-Fa-f])+|%[0-9A-Fa-f]{2}|.", text)))


def for_origins(origins: Iterable[str]) -> str:
    return f"^(?:{'|'.join(_escaped(urls.in_punycode(origin)) for origin in origins)})$"


def _any_spelling(sent: str) -> str:
    character = unquote(sent, "latin-1")
    if len(character) == 1 and character in _ENCODED_BY_SOME:
        return f"(?:{_escaped(character)}|(?i:%{ord(character):02X}))"
    return f"(?i:{sent})" if len(sent) > 1 else _escaped(sent)


def _escaped(text: str) -> str:
    return "".join(map(_escaped_character, text))


def _escaped_character(character: str) -> str:
    if character.isalnum() or character in "/-_=&,:~":
        return character
    if character in ".+*?()":
        return f"\\{character}"
    return "".join(f"\\x{byte:02x}" for byte in character.encode(errors="surrogateescape"))
