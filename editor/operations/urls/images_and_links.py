"""Edits to one entry's images and alternates."""

from editor.model.change import Change
from editor.model.document import Document
from editor.model.extensions.edits import (
    appended,
    edited,
    holding,
    image_xml,
    link_xml,
    replace_extended,
    with_attributes,
)
from editor.model.extensions.elements import Link, parse


def set_image(document: Document, row: int, place: int, address: str | None) -> Change:
    """Sets the address of the image at `place`. None removes it, and a place after the last adds one."""
    entry = document.entries[row]
    frame = document.frame_of(entry)
    images = parse(entry, frame).of("image")
    if place >= len(images):
        entry = appended(entry, [image_xml(frame, address)] if address else [])
    elif address and (locs := images[place].named("loc")):
        entry = entry if locs[0].text == address else edited(entry, [holding(locs[0], address)])
    else:
        entry = edited(entry, [(images[place], image_xml(frame, address) if address else "")])
    return replace_extended(document, {row: entry})


def set_alternate(document: Document, row: int, place: int, link: Link | None) -> Change:
    """Sets the alternate at `place`. None removes it, and a place after the last adds one."""
    entry = document.entries[row]
    frame = document.frame_of(entry)
    found = parse(entry, frame).alternates
    if place >= len(found):
        entry = appended(entry, [link_xml(frame, link)] if link else [])
    else:
        element = found[place][0]
        entry = edited(
            entry, [with_attributes(entry, element, hreflang=link.code, href=link.href) if link else (element, "")]
        )
    return replace_extended(document, {row: entry})
