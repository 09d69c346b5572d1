"""Finds pages by words typed from their addresses or titles."""

import unicodedata
from collections.abc import Callable, Iterable

from editor.model.values.page_key import decoded
from editor.moves.pairing.page import Page


class PageSearch:
    """A page is found if it has every word, in any order and any case."""

    def __init__(self, pages: Iterable[Page], also_by: Callable[[Page], Page | None] = lambda _: None) -> None:
        """`also_by` gives another page whose words find this one too."""
        self._texts = {
            page: _plain(" ".join(f"{one.key} {one.title}" for one in (page, also_by(page)) if one)) for page in pages
        }

    def find(self, text: str) -> list[Page]:
        found = list(self._texts)
        for word in _plain(decoded(text)).split():
            found = [page for page in found if word in self._texts[page]]
        return found


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
