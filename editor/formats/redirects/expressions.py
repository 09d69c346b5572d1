"""Text as a regular expression for nginx or Apache. It has no space, quote or `$`, which their parsers would read."""

import re
from collections.abc import Iterable

from editor.formats.redirects.rule import served_path
from editor.model.values import urls


def for_the_path(url: str) -> str:
    """Matches the decoded path."""
    return _escaped(served_path(url).decode(errors="surrogateescape"))


def as_sent(text: str) -> str:
    """Matches a part of a request that is not decoded. Its % codes may come in either case."""
    parts = re.split("((?:%[0-9A-Fa-f]{2})+)", text)
    return "".join(f"(?i:{part})" if place % 2 else _escaped(part) for place, part in enumerate(parts))


def for_origins(origins: Iterable[str]) -> str:
    return f"^(?:{'|'.join(_escaped(urls.in_punycode(origin)) for origin in origins)})$"


def _escaped(text: str) -> str:
    return "".join(map(_escaped_character, text))


def _escaped_character(character: str) -> str:
    if character.isalnum() or character in "/-_=&,:~":
        return character
    if character in ".+*?()":
        return f"\\{character}"
    return "".join(f"\\x{byte:02x}" for byte in character.encode(errors="surrogateescape"))
