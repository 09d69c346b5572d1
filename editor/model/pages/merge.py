"""Making one entry of several that list the same page, without losing what only one of them has."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, replace_entries, replace_or_remove
from editor.model.entry import Entry
from editor.model.extensions.edits import appended, markup_of
from editor.model.extensions.elements import Element, namespaces_in, parse
from editor.model.frame import Frame
from editor.model.markup import declared_namespaces, with_namespace
from editor.model.values.page_key import page_key
from editor.model.values.validity import best_of

Placed = tuple[Entry, Frame]  # the frame says what the entry's prefixes mean


def merge_rows(document: Document, others_by_keeper: Mapping[int, Sequence[int]]) -> Change:
    """Merges the other rows into their keeper's row, and removes them."""
    results: dict[int, Entry | None] = {}
    for row, other_rows in others_by_keeper.items():
        keeper, others = document.entries[row], document.at(other_rows)
        results |= dict.fromkeys(other_rows)
        results[row] = merged(keeper, document.frame_of(keeper), [(one, document.frame_of(one)) for one in others])
    rows = sorted(results)
    return replace_or_remove(document, rows, [results[row] for row in rows])


def use_targets(document: Document, targets: Mapping[int, str], is_listed: Callable[[str], bool]) -> Change:
    """Sets each row's URL to its target. If the target's page key `is_listed` already, the row is removed instead."""
    rows, taken = sorted(targets), set[str]()
    results: list[Entry | None] = []
    deleted: dict[int, str] = {}
    for row in rows:
        entry, key = document.entries[row], page_key(targets[row])
        if key in taken or is_listed(key):
            results.append(None)
            deleted[entry.id] = targets[row]
        else:
            results.append(entry._replace(loc=targets[row]))
            taken.add(key)
    return handing_media_over(document, replace_or_remove(document, rows, results), deleted)


def handing_media_over(document: Document, removal: Change, targets: Mapping[int, str]) -> Change:
    """Extends `removal` to move the deleted entries' images and videos to the pages that they led to.

    `targets` has the page's URL for the id of each such entry.
    """
    givers: dict[str, list[Placed]] = {}
    for entry in document.at(document.rows_by_id[entry_id] for entry_id in targets):
        if entry.extensions:
            givers.setdefault(page_key(targets[entry.id]), []).append((entry, document.frame_of(entry)))
    if not givers:
        return removal
    later = after(document, removal)
    rows, heirs = [], []
    for row, entry in enumerate(later.entries):
        if its_givers := givers.pop(page_key(entry.loc), None):
            rows.append(row)
            heirs.append(with_extensions_of(entry, later.frame_of(entry), its_givers, only=("image", "video")))
    return removal + replace_entries(later, rows, heirs)


def merged(keeper: Entry, frame: Frame, others: Sequence[Placed]) -> Entry:
    """The keeper, with the valid values that it lacks and all the extensions that it lacks."""
    for field in frame.kind.fields[1:]:
        if value := best_of(field, [keeper.value(field), *(one.value(field) for one, _ in others)]):
            keeper = keeper.with_value(field, value)
    return with_extensions_of(keeper, frame, others)


def with_extensions_of(keeper: Entry, frame: Frame, others: Iterable[Placed], only: Sequence[str] = ()) -> Entry:
    """The keeper, with the extensions that it lacks: all, or `only` those of some families."""
    extended = [(other, its_frame) for other, its_frame in others if other.extensions]
    if not extended:
        return keeper
    held = set(map(content_of, parse(keeper, frame).elements))
    in_scope = namespaces_in(keeper, frame)
    additions = []
    for other, its_frame in extended:
        differing = dict(namespaces_in(other, its_frame).items() - in_scope.items())
        for element in parse(other, its_frame).elements:
            if (content := content_of(element)) not in held and (not only or element.family in only):
                held.add(content)
                additions.append(_declaring(markup_of(other, element), element.start_tag, differing))
    return appended(keeper, additions)


def content_of(element: Element) -> Hashable:
    """A key shared by elements with the same content, however they are spelt."""
    attributes = frozenset((name, _as_compared(value)) for name, value in element.attributes.items())
    children = frozenset(map(content_of, element.children))
    return element.family, element.name, attributes, _as_compared(element.text), children


def _as_compared(text: str) -> str:
    return page_key(text) if text.startswith(("http://", "https://")) else text


def _declaring(markup: str, start_tag: str, namespaces: Mapping[str, str]) -> str:
    """The element's markup, declaring any of these namespaces that it uses, since its new parent doesn't."""
    tag = start_tag
    for prefix, namespace in sorted(namespaces.items()):
        if prefix and f"{prefix}:" in markup and prefix not in declared_namespaces(tag):
            tag = with_namespace(tag, prefix, namespace)
    return tag + markup.removeprefix(start_tag)
