"""Whether page edits are safe to make. A person may have written them by hand, or their file may be damaged."""

import re
from collections.abc import Mapping, Sequence

from editor.formats.xml.judge import is_well_formed
from editor.formats.xml.repair.declaration import other_declared_encoding
from editor.model.frame import Frame
from editor.model.markup import COMMENT, FORBIDDEN, with_namespace
from editor.operations.merge import aspects
from editor.operations.merge.page_edit import Copy, PageEdit

_XML = frozenset(("extensions", *aspects.SPELLING))
_ENTRY = re.compile(r"<(?:[\w.-]+:)?(?:url|sitemap)[\s>/]")


def first_unsound(edits: Sequence[PageEdit], namespaces: Mapping[str, str]) -> int | None:
    """The place of the first edit that is incomplete or would damage the XML. Most often one look at all will do."""
    root = Frame.blank().root_tag
    for prefix, namespace in namespaces.items():
        root = with_namespace(root, prefix, namespace)
    if _are_sound(edits, root):
        return None
    return next((place for place, edit in enumerate(edits) if not _are_sound([edit], root)), 0)


def _are_sound(edits: Sequence[PageEdit], root: str) -> bool:
    texts = [pair for edit in edits for values in (edit.was, edit.now) for pair in values.items()]
    if not all(map(_is_complete, edits)) or FORBIDDEN.search("".join([text for _, text in texts])):
        return False
    body = "".join(f"<part>{text}</part>" for aspect, text in texts if aspect in _XML)
    files = [f"{root}{body}</urlset>"]
    files += (f"{text}{root}</urlset>" for aspect, text in texts if aspect == "head")
    files += (f"{root}</urlset>{text}" for aspect, text in texts if aspect == "foot")
    gaps = re.sub(COMMENT, "", "".join(text for aspect, text in texts if aspect == "gap"))
    return (
        all(is_well_formed(text.encode()) and not any(other_declared_encoding(text[:200])) for text in files)
        and all(_ENTRY.match(text) for aspect, text in texts if aspect == "markup")
        and not _ENTRY.search(gaps)
    )


def _is_complete(edit: PageEdit) -> bool:
    named = edit.now.keys() | edit.was.keys()
    if edit.copy and not _has_its_rows(edit.copy, edit.action):
        return False
    if edit.action == "frame":
        return len(named) == 1 and named.issubset(aspects.FRAME)
    return named.isdisjoint(aspects.FRAME) and (edit.action != "change" or len(named) == 1)


def _has_its_rows(copy: Copy, action: str) -> bool:
    is_there_before, is_there_after = 0 < copy.nth_before <= copy.count_before, 0 < copy.nth_after <= copy.count_after
    return action != "add" and is_there_before and (is_there_after or action == "delete")
