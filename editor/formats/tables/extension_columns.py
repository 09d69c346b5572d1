"""Images and language alternates as two more columns: one to a line within the cell, an alternate as `de=URL`."""

import re
from collections import Counter

from editor.base.patterns import lazy_pattern
from editor.formats.tables.detail_columns import details_in, with_details
from editor.formats.tables.table import is_address
from editor.model.entry import Entry
from editor.model.extensions.edits import appended, image_xml, link_xml
from editor.model.extensions.elements import Extensions, Link, images_of, links_of, parse
from editor.model.frame import Frame

TITLES = ("images", "alternates")
_BETWEEN_IMAGES = lazy_pattern(r"[\r\n]+|[,;|]?[ \t](?=https?://)")
_BETWEEN_LINKS = lazy_pattern(r"[\r\n]+|[,;|]?[ \t](?=[\w-]{2,12}=https?://)")


def cells_of(entry: Entry, frame: Frame) -> tuple[str, str]:
    if not entry.extensions:
        return "", ""
    return "\n".join(images_of(parse(entry, frame))), "\n".join(map("=".join, links_of(entry)))


def carries_all(entry: Entry, frame: Frame) -> bool:
    """Whether a row's cells hold all the information in the entry's extensions."""
    found = parse(entry, frame)
    plain_images = sum(len(image.children) == 1 for image in found.of("image"))
    if plain_images + len(links_of(entry)) == len(found.elements):
        return True
    read_again = with_details(
        extended(entry._replace(extensions=()), frame, *cells_of(entry, frame)), frame, details_in(entry)
    )
    return not _tags_in(found) - _tags_in(parse(read_again, frame))


def _tags_in(extensions: Extensions) -> Counter[tuple[str, ...]]:
    """The names of each element that says something, and of its attributes. Values may be respelt on the way."""
    parts = (part for element in extensions.elements for part in (element, *element.descendants()))
    return Counter((part.name, *sorted(part.attributes)) for part in parts if part.text or part.attributes)


def extended(entry: Entry, frame: Frame, images: str | None, links: str | None) -> Entry:
    """Adds the images and alternates in two cells to the entry. It skips non-addresses, such as other tools' counts."""
    addresses = [text.strip() for text in _BETWEEN_IMAGES.split(images or "")]
    pairs = [text.strip().partition("=") for text in _BETWEEN_LINKS.split(links or "")]
    elements = [
        image_xml(frame, address) for address in addresses if is_address(address) or re.search(r"\.[a-z]", address)
    ]
    return appended(entry, elements + [link_xml(frame, Link(code, href)) for code, _, href in pairs if href])
