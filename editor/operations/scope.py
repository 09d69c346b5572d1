"""Which rows an operation is for."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

from editor.model.document import Document


class Scope(NamedTuple):
    """Either every page or some chosen rows. The two differ even if all rows are chosen.

    With every page, an operation also covers what belongs to the site as a whole, such as an index's own entries.
    """

    rows: Sequence[int]  # ascending
    is_every_page: bool
    items: Collection[tuple[int, int]] | None = None  # each one's row and number, if only some are meant

    @classmethod
    def every_page(cls, document: Document) -> Self:
        return cls(document.main_rows, is_every_page=True)

    @classmethod
    def these_rows(cls, rows: Sequence[int]) -> Self:
        return cls(rows, is_every_page=False)
