"""The URLs that were changed or deleted in the editor, as a move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from editor.model.change import Change
from editor.model.document import Document
from editor.model.net_change import before
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.model.values.page_key import page_keys


class EditedUrls(NamedTuple):
    """The old URLs that no row has any more."""

    changed: dict[str, str]
    deleted: list[str]

    @classmethod
    def of(cls, document: Document, changes: Sequence[Change]) -> Self:
        """`changes` are those that have led to the document."""
        edited = cls({}, [])
        if document.kind is Kind.URLSET and any(change.touches("loc") or change.moves_rows for change in changes):
            for was, now in _vacated(before(document, changes), document):
                if now is None:
                    edited.deleted.append(was)
                elif urls.origin_of(now) and (_is_public(was) or not _is_public(now)):
                    edited.changed[was] = now
        return edited


def _vacated(old: Document, new: Document) -> Iterator[tuple[str, str | None]]:
    """Each full URL that is listed no longer, with what its row has now."""
    locs_now = {entry.id: entry.loc or "" for entry in new.at(new.main_rows)}
    listed = set(page_keys(list(locs_now.values())))
    entries = old.at(old.main_rows)
    for entry, key in zip(entries, page_keys([entry.loc for entry in entries]), strict=True):
        if key not in listed and entry.loc and urls.origin_of(entry.loc):
            yield entry.loc, locs_now.get(entry.id)


def _is_public(url: str) -> bool:
    """Nobody has visited the URLs of a local build, so replacing them calls for no redirects."""
    return not urls.is_local(urls.host_of(url))
