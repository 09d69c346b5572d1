"""Reads and writes each aspect of an entry as text, which is how edits are compared and stored."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from editor.formats.common.utf8_text import in_utf8
from editor.formats.xml.judge import Damage
from editor.formats.xml.scanner import scan
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.edits import appended
from editor.model.frame import Frame
from editor.model.layout import Layout
from editor.model.markup import uses_prefix, with_namespace
from editor.model.protocol import Kind
from editor.operations.merge.page_edit import Aspect, Values

THE_INDEX = "(index)"  # in place of its name, which differs from one download to the next
DETAILS: tuple[Aspect, ...] = ("lastmod", "changefreq", "priority", "extensions")
CONTENT: tuple[Aspect, ...] = ("loc", *DETAILS)
SPELLING: tuple[Aspect, ...] = ("markup", "gap")
FRAME: tuple[Aspect, ...] = ("head", "foot")


def text_of(document: Document, entry: Entry, aspect: Aspect) -> str | None:
    match aspect:
        case "loc" | "lastmod" | "changefreq" | "priority":
            return entry.value(aspect)
        case "extensions":
            return entry.layout.child_lead.join(filter(None, entry.extensions)) if entry.extensions else None
        case "markup":
            return markup_of(entry.layout)
        case "file":
            return name_of(document, entry.file) or None
    return entry.gap


def texts_of(document: Document, entry: Entry, aspects: tuple[Aspect, ...]) -> Values:
    return {aspect: text for aspect in aspects if (text := text_of(document, entry, aspect)) is not None}


def with_text(entry: Entry, frame: Frame, aspect: Aspect, text: str | None) -> Entry:
    """The entry with another text for one aspect. A page changes its file by being moved, so that is left as it is."""
    match aspect:
        case "loc" | "lastmod" | "changefreq" | "priority" if aspect in entry.layout.fields:
            return entry.with_value(aspect, text)
        case "extensions":
            return appended(entry._replace(extensions=()), [text] if text else [])
        case "markup" if text and text.startswith(f"<{frame.prefix}{frame.kind.entry_tag}"):
            layout = _layout_of(text, frame) or entry.layout
            return appended(entry._replace(layout=layout, extensions=()), entry.extensions)
        case "gap":
            return entry._replace(gap=text or "")
    return entry


def name_of(document: Document, file: int) -> str:
    """What edits call a file. The only file of a sitemap needs no name."""
    if file == 0 and document.frame.kind is Kind.INDEX:
        return THE_INDEX
    return document.files[file].name if len(document.files) > 1 else ""


def file_named(document: Document, name: str) -> int | None:
    return next((file for file in document.present_files if name_of(document, file) == name), None)


def declaring(frame: Frame, markup: str, namespaces: Mapping[str, str]) -> Frame:
    """The frame, with those of the `namespaces` that the markup needs."""
    for prefix, namespace in namespaces.items():
        if prefix not in frame.namespaces and uses_prefix(markup, prefix):
            frame = replace(frame, root_tag=with_namespace(frame.root_tag, prefix, namespace))
    return frame


def namespaces_of(document: Document) -> dict[str, str]:
    return {prefix: uri for file in document.files for prefix, uri in file.frame.namespaces.items() if prefix}


@lru_cache(maxsize=256)
def markup_of(layout: Layout) -> str:
    """The XML of an entry that is spelt so, with a dash for each value."""
    return Entry(0, "-", "-", "-", "-", (), layout, "", 0).xml


@lru_cache(maxsize=256)
def _layout_of(markup: str, frame: Frame) -> Layout | None:
    """None if the markup is no entry of this file."""
    start, end = replace(frame, head="", tail="\n", foot="").around(empty=False)
    try:
        entries = scan(in_utf8(start + markup + end)).entries
    except Damage:
        return None
    return entries[0].layout if entries else None
