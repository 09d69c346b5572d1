"""Edits to an entry's extensions that leave every other character as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import replace_entries, replace_frame
from editor.model.entry import Entry
from editor.model.extensions.elements import FAMILIES, Element, Family, Link, family_of, parse
from editor.model.frame import Frame
from editor.model.layout import Layout, Role, with_extensions
from editor.model.markup import SPACE, declared_namespaces, escape, tag_name, with_attribute, with_namespace
from editor.model.protocol import USUAL_NAMESPACES

Splice = tuple[Element, str]  # an element and the XML that replaces it: '' to remove it


def edited(entry: Entry, edits: Iterable[Splice]) -> Entry:
    """The entry with each element's XML replaced. An element that goes takes the white space before it along."""
    edits_by_run: dict[int, list[Splice]] = defaultdict(list)
    for element, xml in sorted(edits, key=lambda edit: edit[0].start):
        edits_by_run[element.run].append((element, xml))
    runs = list(entry.extensions)
    for number, splices in edits_by_run.items():
        old, parts, position = runs[number], [], 0
        for element, xml in splices:
            kept = old[position : element.start]
            parts.append(kept + xml if xml else kept.rstrip(SPACE))
            position = element.end
        runs[number] = "".join([*parts, old[position:]]).lstrip(SPACE)
    return entry._replace(extensions=tuple(runs) if any(runs) else ())


def without(entry: Entry, elements: Iterable[Element]) -> Entry:
    return edited(entry, ((element, "") for element in elements))


def markup_of(entry: Entry, element: Element) -> str:
    return entry.extensions[element.run][element.start : element.end]


def holding(element: Element, text: str) -> Splice:
    start_tag = element.start_tag.replace("/>", ">") if element.start_tag.endswith("/>") else element.start_tag
    return element, f"{start_tag}{escape(text)}</{tag_name(start_tag)}>"


def with_attributes(entry: Entry, element: Element, **values: str) -> Splice:
    tag = element.start_tag
    for name, value in values.items():
        if element.attribute(name) != value:
            tag = with_attribute(tag, name, value)
    return element, tag + markup_of(entry, element).removeprefix(element.start_tag)


def renamed(entry: Entry, element: Element, name: str) -> Splice:
    """A Splice that renames the element. `name` includes the prefix."""
    markup, old = markup_of(entry, element), tag_name(element.start_tag)
    if markup != element.start_tag:
        markup = f"{markup[: markup.rindex('</')]}</{name}>"
    return element, f"<{name}{markup.removeprefix(f'<{old}')}"


def appended(entry: Entry, elements: Sequence[str]) -> Entry:
    """The entry with more extensions, each on a line of its own if its other children have theirs."""
    if not elements:
        return entry
    layout = _with_a_place(entry.layout)
    *earlier, last = entry.extensions or ("",)
    last_run = layout.child_lead.join([last, *elements] if last else elements)
    return entry._replace(extensions=(*earlier, last_run), layout=layout)


@lru_cache(maxsize=256)
def _with_a_place(layout: Layout) -> Layout:
    if layout.having(Role.EXTENSIONS):
        return layout
    return replace(layout, children=with_extensions(layout.children), bare="")


def prefix_for(frame: Frame, family: Family) -> str:
    """The prefix that the file has for this family, or else one that is free."""
    for prefix, namespace in frame.namespaces.items():
        if prefix and family_of("", namespace) == family:
            return prefix
    free: str = family
    while free in frame.namespaces:
        free += "x"
    return free


def image_xml(frame: Frame, address: str) -> str:
    prefix = prefix_for(frame, "image")
    return f"<{prefix}:image><{prefix}:loc>{escape(address)}</{prefix}:loc></{prefix}:image>"


def link_xml(frame: Frame, link: Link) -> str:
    return (
        f'<{prefix_for(frame, "xhtml")}:link rel="alternate" '
        f'hreflang="{escape(link.code)}" href="{escape(link.href)}"/>'
    )


def with_links(entry: Entry, frame: Frame, hrefs: Mapping[str, str]) -> Entry:
    """Gives the entry a link for each code, by updating the first that it has or by adding one. '' removes the link."""
    present = {link.code.lower(): element for element, link in reversed(parse(entry, frame).alternates)}
    edits, missing = [], []
    for code, href in hrefs.items():
        if element := present.get(code.lower()):
            edits.append(with_attributes(entry, element, href=href) if href else (element, ""))
        elif href:
            missing.append(link_xml(frame, Link(code, href)))
    return appended(edited(entry, edits), missing)


def readdressed(entry: Entry, frame: Frame, new_address: Callable[[str], str | None]) -> Entry:
    """The entry with other addresses in its extensions, wherever `new_address` gives one."""
    splices = []
    for element, address in parse(entry, frame).addresses:
        if new := new_address(address):
            is_link = element.name == "link"
            splices.append(with_attributes(entry, element, href=new) if is_link else holding(element, new))
    return edited(entry, splices)


def declaring(frame: Frame, entries: Iterable[Entry]) -> Frame:
    """The frame, with the namespaces that new extensions in these entries need."""
    return declaring_markup(frame, "".join(run for entry in entries for run in entry.extensions))


def declaring_markup(frame: Frame, markup: str) -> Frame:
    for family in FAMILIES:
        prefix = prefix_for(frame, family)
        if prefix not in frame.namespaces and f"<{prefix}:" in markup:
            frame = replace(frame, root_tag=with_namespace(frame.root_tag, prefix, USUAL_NAMESPACES[family]))
    return frame


def replace_extended(document: Document, entries: dict[int, Entry]) -> Change:
    """Puts each entry in its row, and declares a namespace where it is first needed."""
    rows = sorted(entries)
    change = replace_entries(document, rows, [entries[row] for row in rows])
    if not change:
        return change
    for file in {entry.file for entry in entries.values()}:
        frame = declaring(document.files[file].frame, (entry for entry in entries.values() if entry.file == file))
        change += replace_frame(document, file, frame)
    return change


@lru_cache(maxsize=256)
def with_namespaces(layout: Layout, namespaces: tuple[tuple[str, str], ...]) -> Layout:
    """A Layout that declares these prefixes itself, for an entry whose file has other meanings for them."""
    start_tag = layout.start_tag
    for prefix, namespace in namespaces:
        if prefix not in declared_namespaces(start_tag):
            start_tag = with_namespace(start_tag, prefix, namespace)
    return replace(layout, start_tag=start_tag) if namespaces else layout
