"""Replaces parts of a URL that were found in its decoded form, while all the rest keeps its spelling."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from editor.base.patterns import lazy_pattern
from editor.model.values.page_key import with_letters_decoded

_CHARACTER = lazy_pattern(r"%[C-F][0-9A-F](?:%[89AB][0-9A-F]){1,3}|%[0-9A-F]{2}|.", re.I | re.S)
_OUTSIDE_ASCII = lazy_pattern(r"[^\x00-\x7f]+")


class Replacement(NamedTuple):
    """Text that takes the place of `start:end`."""

    start: int
    end: int
    text: str


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    """The text with replacements that are in order and don't overlap."""
    parts: list[str] = []
    position = 0
    for start, end, new in replacements:
        parts += text[position:start], new
        position = end
    return "".join([*parts, text[position:]])


def replaced_by_letters(url: str, replacements: Sequence[Replacement]) -> str:
    """Applies replacements whose offsets refer to `with_letters_decoded(url)`. Any that would cut a % code is skipped.

    Where the URL has its letters percent-encoded, new letters are too.
    """
    if not replacements or "%" not in url:
        return replaced(url, replacements)
    place_in_url, place, encoded_letters = {0: 0}, 0, ""
    for character in _CHARACTER.finditer(url):
        letter = with_letters_decoded(character[0])
        place += len(letter)
        place_in_url[place] = character.end()
        if letter != character[0] and not letter.isascii():
            encoded_letters += character[0]

    def encoded(letters: re.Match[str]) -> str:
        return quote(letters[0]).lower() if encoded_letters.islower() else quote(letters[0])

    in_the_url = (
        Replacement(
            place_in_url[start], place_in_url[end], _OUTSIDE_ASCII.sub(encoded, new) if encoded_letters else new
        )
        for start, end, new in replacements
        if start in place_in_url and end in place_in_url
    )
    return replaced(url, in_the_url)
