"""Images, videos and news as text. An item is its element's XML, and only the detail that is wanted is searched for.

That is many times quicker than parsing, which a table of a quarter of a million images can't wait for.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate

from editor.base.patterns import lazy_pattern
from editor.model.entry import Entry
from editor.model.extensions.edits import appended, edited, prefix_for
from editor.model.extensions.elements import Element
from editor.model.extensions.item_kinds import Detail, ItemKind
from editor.model.frame import Frame
from editor.model.markup import (
    ATTRIBUTES,
    CDATA,
    COMMENT,
    INSTRUCTION,
    SPACE,
    escape,
    nodes,
    split_space,
    tag_name,
    unescape,
    with_attribute,
)

_NOT_MARKUP = lazy_pattern(f"{COMMENT}|{CDATA}|{INSTRUCTION}")
_START_TAG = lazy_pattern(rf"<[^\s<>/]++{ATTRIBUTES}/?>")
_TAG_OR_CDATA = lazy_pattern(rf"({CDATA})|{COMMENT}|<[^<>]*>")
_RELATIONSHIP = lazy_pattern(r"""\srelationship\s*=\s*["']([^"']*)""")
_RELATION = lazy_pattern(r"(?:(allow|deny)\b[:\s]*)?(.*)", re.I | re.S)


def items_of(entry: Entry, kind: ItemKind) -> list[str]:
    return [run[found.start() : found.end()] for run in entry.extensions for found in _items_in(run, kind)]


def count_in(entry: Entry, kind: ItemKind) -> int:
    return sum(len(_items_in(run, kind)) for run in entry.extensions)


def elements_of(entry: Entry, kind: ItemKind) -> list[Element]:
    """Where each item is in the entry."""
    return [
        Element(kind.name, kind.name, found["tag"], number, found.start(), found.end())
        for number, run in enumerate(entry.extensions)
        for found in _items_in(run, kind)
    ]


def with_items(entry: Entry, kind: ItemKind, items: Mapping[int, str]) -> Entry:
    """The entry with other items in these places. '' removes one, and a place after the last adds one."""
    elements = elements_of(entry, kind)
    replaced = edited(entry, [(elements[number], item) for number, item in items.items() if number < len(elements)])
    return appended(replaced, [item for number, item in sorted(items.items()) if item and number >= len(elements)])


def new_item(entry: Entry, frame: Frame, kind: ItemKind, values: Mapping[Detail, str]) -> str:
    """An item for this entry, with a line for each detail if the entry has one for each of its own."""
    name = f"{prefix_for(frame, kind.name)}:{kind.name}"
    return with_details(f"<{name}>{entry.layout.child_lead}</{name}>", kind, values)


def detail_of(item: str, detail: Detail) -> str:
    if detail.name not in item:
        return ""
    if detail.type == "list":
        return _joined([_text_in(item, found) for found in _elements(item, detail.name)])
    found = _pattern(detail.name).search(_masked(item))
    if found and detail.type == "relation" and (side := _RELATIONSHIP.search(found["tag"])):
        return f"{side[1]} {_text_in(item, found)}"
    return _text_in(item, found) if found else ""


def text_in(item: str) -> str:
    """All that an item says, for searching."""
    return unescape(_TAG_OR_CDATA.sub(r" \1", item))


def with_details(item: str, kind: ItemKind, values: Mapping[Detail, str]) -> str:
    """The item with these values, where '' removes one. Every other character stays."""
    for detail, text in values.items():
        if text != detail_of(item, detail):
            item = _with_detail(item, kind, detail, text)
    return item


def _with_detail(item: str, kind: ItemKind, detail: Detail, text: str) -> str:
    if not detail.parent or any(_elements(item, detail.name)):
        return _with_children(item, kind, detail, text)
    if not any(_elements(item, detail.parent)):
        name = _prefixed(item, detail.parent)
        item = _with_inserted(item, kind, detail.parent, [f"<{name}>{_lead_in(item)}</{name}>"])
    parent = next(_elements(item, detail.parent))
    inner = _with_children(item[parent.start() : parent.end()], kind, detail, text)
    return item[: parent.start()] + inner + item[parent.end() :]


def _with_children(element: str, kind: ItemKind, detail: Detail, text: str) -> str:
    """Of a detail that wrongly repeats, the first is the one that is shown, and so the one that is edited."""
    present = list(_elements(element, detail.name))[: None if detail.type == "list" else 1]
    name = tag_name(present[0]["tag"]) if present else _prefixed(element, detail.name)
    tag = present[0]["tag"].replace("/>", ">") if present else f"<{name}>"
    if detail.type == "relation" and (relation := _RELATION.fullmatch(text)):
        tag, text = with_attribute(tag, "relationship", relation[1].lower()) if relation[1] else tag, relation[2]
    texts = _split(text) if detail.type == "list" else filter(None, [text])
    children = [f"{tag}{escape(one)}</{name}>" for one in texts]
    if not present:
        return _with_inserted(element, kind, detail.name, children)
    for found in reversed(present[1:] if children else present):
        element = element[: found.start()].rstrip(SPACE) + element[found.end() :]
    if children:
        element = element[: present[0].start()] + _lead_in(element).join(children) + element[present[0].end() :]
    return element


def _with_inserted(element: str, kind: ItemKind, name: str, children: Sequence[str]) -> str:
    """Puts new children before the first that the schema wants after them."""
    if element.endswith("/>"):
        element = f"{element[:-2]}></{tag_name(element)}>"
    later = (found.start() for other in kind.order[kind.order.index(name) + 1 :] for found in _elements(element, other))
    before = element[: min(later, default=element.rindex("</"))].rstrip(SPACE)
    return before + "".join(_lead_in(element) + child for child in children) + element[len(before) :]


def _lead_in(element: str) -> str:
    """The white space before an element's children. In an empty one, they go deeper than its end tag."""
    start_tag = _START_TAG.match(element)
    lead, rest, _ = split_space(element[start_tag.end() if start_tag else 0 :])
    if "\n" in lead and rest.startswith("</"):
        return lead + ("\t" if lead.endswith("\t") else "  ")
    return lead


def _prefixed(element: str, name: str) -> str:
    prefix, colon, _ = tag_name(element).rpartition(":")
    return prefix + colon + name


def _text_in(item: str, found: re.Match[str]) -> str:
    return unescape(item[found.start("content") : found.end("content")]).strip(SPACE)


def _joined(texts: Sequence[str]) -> str:
    """With commas between them, and quotes as in a CSV file."""
    return ", ".join('"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text for text in texts)


def _split(text: str) -> list[str]:
    rows = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [one.strip() for row in rows for one in row if one.strip()]


def _items_in(run: str, kind: ItemKind) -> list[re.Match[str]]:
    """With an unusual prefix, a namesake inside some other extension is no item."""
    found = list(_elements(run, kind.name)) if kind.name in run else []
    if all(one["name"] == kind.tag for one in found):
        return found
    starts = set(accumulate(map(len, nodes(run)), initial=0))
    return [one for one in found if one.start() in starts]


def _elements(markup: str, name: str) -> Iterator[re.Match[str]]:
    """The matches are of the masked text, so only their places and tags may be used."""
    return _pattern(name).finditer(_masked(markup))


def _masked(markup: str) -> str:
    """The markup with a filler for each character of a comment or of CDATA, where a tag is no tag."""
    return _NOT_MARKUP.sub(lambda found: "_" * len(found[0]), markup) if "<!" in markup or "<?" in markup else markup


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """A namesake inside an element, as in `<video:video><video:video>`, is taken for text."""
    content = r"(?P<content>(?:[^<]++|<(?!/(?P=name)\s*>))*+)"
    return re.compile(
        rf"(?P<tag><(?P<name>(?:[\w.-]++:)?{name}){ATTRIBUTES}(?P<empty>/)?>)(?(empty)|{content}</[^>]++>)"
    )
