"""Edits to one entry's images, alternates and XML."""

from dataclasses import replace

from editor.base.errors import SitemapError
from editor.formats.xml.judge import Damage
from editor.formats.xml.scanner import scan
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import replace_entries, replace_frame
from editor.model.extension_edits import (
    alternates,
    appended,
    declaring,
    edited,
    holding,
    image_xml,
    link_xml,
    replace_extended,
    with_attributes,
)
from editor.model.extensions import Link, parse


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
    found = alternates(parse(entry, frame))
    if place >= len(found):
        entry = appended(entry, [link_xml(frame, link)] if link else [])
    else:
        element = found[place][0]
        entry = edited(
            entry, [with_attributes(entry, element, hreflang=link.code, href=link.href) if link else (element, "")]
        )
    return replace_extended(document, {row: entry})


def set_xml(document: Document, row: int, xml: str) -> Change:
    """Replaces an entry by typed XML, or raises a SitemapError that says what is wrong with that."""
    old = document.entries[row]
    frame = declaring(document.frame_of(old), [old._replace(extensions=(xml,))])
    before, after = replace(frame, head="", tail="", foot="").around(empty=False)
    start_tag = " ".join(before.split())  # on one line, so that a mistake's line is that of the typed text
    try:
        typed = scan(f"{start_tag}{xml.strip()}\n{after.lstrip()}")
    except Damage as damage:
        last_line = xml.strip().count("\n") + 1
        raise SitemapError(f"Line {min(damage.line, last_line)}: {damage.reason}") from damage
    if len(typed.entries) != 1 or typed.entries[0].gap or typed.frame.tail.strip():
        raise SitemapError(f"Keep it to one <{frame.kind.entry_tag}> element, with nothing around it.")
    new = typed.entries[0]._replace(id=old.id, gap=old.gap, file=old.file)
    return (
        Change()
        if new.xml == old.xml
        else replace_frame(document, old.file, frame) + replace_entries(document, [row], [new])
    )
