"""Where each of a document's files is on the web."""

from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from editor.model.document import Document
from editor.model.values.urls import origin_of, path_of


def locate(document: Document, address: str | None) -> None:
    """Gives the first file its public address. The others are where an index says, or else beside the first."""
    listed = [entry.loc or "" for entry in document.entries[: document.main_rows.start] if origin_of(entry.loc)]
    by_name: dict[str, list[str]] = {}
    for loc in sorted(listed, key=len):
        by_name.setdefault(unquote(path_of(loc)).rpartition("/")[2], []).append(loc)
    has_moved, listed_addresses = address != document.files[0].address, set(listed)
    document.files[0].address = address
    for file in document.files[1:]:
        if address is None:
            file.address = None
        elif file.address not in listed_addresses:
            name = within_a_folder(file.name)
            namesakes = by_name.get(name.rpartition("/")[2], ())
            beside = urljoin(address, quote(name)) if has_moved or not file.address else file.address
            file.address = next((loc for loc in namesakes if unquote(path_of(loc)).endswith(f"/{name}")), beside)


def within_a_folder(name: str) -> str:
    """The name as a path inside the first file's folder. A file from outside it keeps only its base name."""
    return Path(name).name if Path(name).anchor or ".." in Path(name).parts else name
