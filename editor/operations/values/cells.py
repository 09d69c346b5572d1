"""Setting any cells at once, as pasting and filling do."""

from collections.abc import Mapping

from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import replace_entries
from editor.model.protocol import Field


def set_cells(document: Document, cells: Mapping[int, Mapping[Field, str | None]]) -> Change:
    rows = sorted(cells)
    entries = []
    for row, entry in zip(rows, document.at(rows), strict=True):
        for field, value in cells[row].items():
            entry = entry.with_value(field, value) if field in entry.layout.fields else entry
        entries.append(entry)
    return replace_entries(document, rows, entries)
