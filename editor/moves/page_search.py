"""Finds pages by words typed from their addresses or titles."""

import unicodedata
from collections.abc import Iterable

from editor.model.values.page_key import decoded
from editor.moves.pairing.page import Page


class PageSearch:
    """A page is found if it has every word, in any order and any case."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._texts = {page: _plain(f"{page.key} {page.title}") for page in pages}

    def find(self, text: str) -> list[Page]:
        found = list(self._texts)
        for word in _plain(decoded(text)).split():
            found = [page for page in found if word in self._texts[page]]
        return found


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
