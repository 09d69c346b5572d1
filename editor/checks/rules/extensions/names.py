"""Rules for elements that are unknown to the extensions' schemas, or that are in the wrong place."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.extensions.builders import objecting_to
from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.markup.prefilter import PLAIN_GAPS
from editor.checks.rules.rule import Context, Fix, Rule
from editor.formats.xml.tag_names import meant
from editor.model.change import Change
from editor.model.edits import replace_entries, replace_frame
from editor.model.entry import Entry
from editor.model.extensions.edits import Splice, appended, edited, markup_of, renamed
from editor.model.extensions.elements import Element, Extensions, family_of, parse
from editor.model.frame import Frame
from editor.model.markup import declared_namespaces, nodes, tag_name, without_nodes
from editor.model.severity import Severity
from editor.model.values.urls import VIDEO_ENDINGS

# The children that each element may have, as in Google's schemas, and the wrong names that generators give them.
_CHILDREN = {
    "image": {
        "loc": "url src href link location uri image image_loc image_url content_loc",
        "caption": "alt description",
        "geo_location": "",
        "title": "name",
        "license": "licence",
    },
    "video": {
        "thumbnail_loc": "thumbnail thumbnail_url thumb poster image",
        "title": "name",
        "description": "desc summary caption",
        "content_loc": "content content_url file",
        "player_loc": "player player_url embed embed_url",
        "duration": "length",
        "publication_date": "upload_date pub_date published date",
        "view_count": "views",
        "tag": "tags keyword",
        **dict.fromkeys(("expiration_date", "rating", "content_segment_loc", "category", "family_friendly"), ""),
        **dict.fromkeys(("restriction", "gallery_loc", "price", "requires_subscription", "uploader"), ""),
        **dict.fromkeys(("tvshow", "platform", "live", "id"), ""),
    },
    "news": {
        "publication_date": "pub_date published date",
        "title": "headline",
        **dict.fromkeys(("publication", "access", "genres", "geo_locations", "keywords", "stock_tickers"), ""),
    },
}
_ANY_ADDRESS = ("loc", "url", "src", "href", "link", "videourl", "videoloc")
_VIDEO_FILE = lazy_pattern(rf"\.(?:{VIDEO_ENDINGS})(?![^?#])", re.I)


def _unknown(extensions: Extensions) -> list[Element]:
    return [element for _, element in _unknown_with_parents(extensions)]


def _unknown_with_parents(extensions: Extensions) -> Iterator[tuple[Element | None, Element]]:
    for element in extensions.elements:
        if element.family is None or element.family not in _CHILDREN:
            continue
        if element.name != element.family:
            yield None, element
            continue
        for child in element.children:
            if child.family != element.family or child.name not in _CHILDREN[element.family]:
                yield element, child


def _with_right_names(entry: Entry, context: Context) -> Entry:
    splices: list[Splice] = []
    given: set[tuple[Element, str]] = set()
    for parent, element in _unknown_with_parents(parse(entry, context.frame_of(entry))):
        if parent is None:
            splices += _as_a_whole_extension(entry, element)
        elif (name := _name_meant(parent, element)) and ((parent, name) not in given or name == "tag"):
            given.add((parent, name))
            splices.append(renamed(entry, element, _prefix_of(parent) + name))
    return edited(entry, splices)


def _as_a_whole_extension(entry: Entry, element: Element) -> list[Splice]:
    """Renames an element such as `<image:img>` around a loc, or wraps a bare `<image:loc>` in an image."""
    name = f"{_prefix_of(element)}{element.family}"
    if (element.family, element.name) == ("image", "loc") and "xmlns" not in element.start_tag:
        return [(element, f"<{name}>{markup_of(entry, element)}</{name}>")]
    known = _CHILDREN[element.family or ""]
    has_parts = bool(element.children) and all(child.name in known for child in element.children)
    return [renamed(entry, element, name)] if has_parts else []


def _name_meant(parent: Element, child: Element) -> str | None:
    """The name that `child` should have. None if the parent has such an element already, as either may be right."""
    known = _CHILDREN[parent.family or ""]
    by_letters = {_letters(wrong): name for name, others in known.items() for wrong in (*others.split(), name)}
    name = by_letters.get(_letters(child.name)) or meant(child.name, tuple(known))
    if parent.family == "video" and _letters(child.name) in _ANY_ADDRESS:
        if parent.named("content_loc") or parent.named("player_loc"):
            name = None
        else:
            name = "content_loc" if _VIDEO_FILE.search(child.text) else "player_loc"
    is_of_another_vocabulary = child.family is None and _prefix_of(child)
    is_taken = name != "tag" and any(other is not child for other in parent.named(name or ""))
    return None if is_of_another_vocabulary or is_taken or "xmlns" in child.start_tag else name


def _letters(name: str) -> str:
    return re.sub("[_-]", "", name.lower())


def _prefix_of(element: Element) -> str:
    return tag_name(element.start_tag).removesuffix(element.name)


def _strays(gap: str, frame: Frame) -> list[str]:
    """The images, videos, news and alternates that stand between entries."""

    def is_an_extension(node: str) -> bool:
        prefix = tag_name(node).rpartition(":")[0]
        namespaces = frame.namespaces | declared_namespaces(node[: node.find(">")])
        return bool(prefix and family_of(prefix, namespaces.get(prefix, "")))

    return list(filter(is_an_extension, nodes(gap))) if ":" in gap else []


def _gaps_with_strays(gaps: Collection[str], context: Context) -> list[str]:
    return [gap for gap in gaps if ":" in gap and any(_strays(gap, file.frame) for file in context.files)]


def _moved_into_entries(rows: Sequence[int], context: Context) -> Change:
    """Moves each stray extension into the entry above it, or into the first entry if there is none above."""
    document = context.document
    mended: dict[int, Entry] = {}
    change = Change()

    def take_out(gap: str, frame: Frame, row: int) -> str:
        strays = _strays(gap, frame)
        mended[row] = appended(mended.get(row, document.entries[row]), strays)
        return without_nodes(gap, lambda node: node in strays)

    for row, entry in zip(rows, document.at(rows), strict=True):
        has_one_above = row > 0 and document.entries[row - 1].file == entry.file
        gap = take_out(entry.gap, document.frame_of(entry), row - 1 if has_one_above else row)
        mended[row] = mended.get(row, entry)._replace(gap=gap)
    for number, file in enumerate(document.files):
        if file.entry_count and _strays(file.frame.tail, file.frame):
            tail = take_out(file.frame.tail, file.frame, document.rows_of(number)[-1])
            change += replace_frame(document, number, replace(file.frame, tail=tail))
    return change + replace_entries(document, sorted(mended), [mended[row] for row in sorted(mended)])


RULES = (
    objecting_to(
        "extension-unknown",
        Severity.ERROR,
        tr("Image, video or news has an element that Google doesn't know"),
        tr("Correct its name, or remove it."),
        _unknown,
        Fix("rename", tr("Correct its name"), _with_right_names),
        remove=tr("Remove the element"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "extension-misplaced",
        Severity.ERROR,
        tr("Image, video, news or alternate stands outside any entry"),
        tr("It counts only inside the <url> of its page."),
        {"gap": _gaps_with_strays},
        (Fix("move", tr("Move it into the entry above"), together=_moved_into_entries, by_hand=True),),
        in_file=lambda facts: _strays(facts.file.frame.tail, facts.file.frame),
        prefilters=(PLAIN_GAPS,),
    ),
)
