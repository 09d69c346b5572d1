"""The document that an export writes: some or all of the rows, in either protocol version."""

from collections.abc import Sequence

from editor.model.document import Document
from editor.model.edits import replace_frame


def for_export(document: Document, rows: Sequence[int] | None, namespace: str) -> Document:
    part = document.copy() if rows is None else Document.of(document.frame, document.at(rows))
    part.apply(replace_frame(part, 0, part.frame.in_namespace(namespace)))
    return part
