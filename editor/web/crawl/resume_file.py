"""Reads a crawl's resume file, of either format version."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from editor.files.stored_json import read_stored
from editor.model.extensions.elements import Link
from editor.site.earlier_answers import AnswerVersion1
from editor.site.page_record import Fingerprint, PageRecord
from editor.web.crawl.state import CrawlState

_PLACE_OF_THE_PAGE = 6  # in a node


class _PageVersion1(NamedTuple):
    answer: AnswerVersion1
    media: Literal["html", "pdf", "other"]
    fingerprint: Fingerprint | None
    stated_date: str | None
    says_not_found: bool
    is_read_in_part: bool
    languages: tuple[Link, ...]
    images: tuple[str, ...]

    def as_record(self, url: str) -> PageRecord:
        page = self.answer.as_record(url)
        page.media, page.fingerprint, page.stated_date = self.media, self.fingerprint, self.stated_date
        page.is_read_in_part, page.languages, page.images = self.is_read_in_part, self.languages, self.images
        page.likeness = "not-found" if self.says_not_found else None
        return page


class _StateVersion1(msgspec.Struct):
    """The fields that version 2 has changed."""

    nodes: list[list[Any]]
    not_found: Fingerprint | None  # of what the site showed for a made-up address


def read_state(path: Path) -> CrawlState | None:
    return read_stored(path, CrawlState, lambda data: _upgraded(data, began=path.stat().st_mtime))


def _upgraded(data: bytes, began: float) -> CrawlState:
    earlier = msgspec.json.decode(data, type=_StateVersion1)
    for node in earlier.nodes:
        if len(node) > _PLACE_OF_THE_PAGE and node[_PLACE_OF_THE_PAGE]:
            page = msgspec.convert(node[_PLACE_OF_THE_PAGE], _PageVersion1).as_record(node[0])
            is_to_be_asked_again = earlier.not_found is not None and page.fingerprint == earlier.not_found
            node[_PLACE_OF_THE_PAGE] = None if is_to_be_asked_again else page
    fields = msgspec.json.decode(data) | {"nodes": earlier.nodes, "began": began}
    fields.pop("version", None)
    return msgspec.convert(fields, CrawlState)
