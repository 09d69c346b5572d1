"""Whether a page edit that a person may have written by hand is safe to make."""

import re
from collections.abc import Mapping

from editor.formats.xml.judge import is_well_formed
from editor.model.frame import Frame
from editor.model.markup import FORBIDDEN, with_namespace
from editor.operations.merge import aspects
from editor.operations.merge.page_edit import Aspect, PageEdit


def is_sound(edit: PageEdit, namespaces: Mapping[str, str]) -> bool:
    if edit.action in ("change", "frame") and len(edit.aspects) != 1:
        return False
    if any((aspect in aspects.FRAME) != (edit.action == "frame") for aspect in edit.aspects):
        return False
    if (copy := edit.copy) and not _has_its_rows(edit.action, *copy):
        return False
    texts = [*edit.was.items(), *edit.now.items()]
    return not FORBIDDEN.search(edit.url) and all(_fits(aspect, text, namespaces) for aspect, text in texts)


def _has_its_rows(action: str, nth_before: int, count_before: int, nth_after: int, count_after: int) -> bool:
    is_there_before, is_there_after = 0 < nth_before <= count_before, 0 < nth_after <= count_after
    return is_there_before and action != "add" and (is_there_after or action == "delete")


def _fits(aspect: Aspect, text: str, namespaces: Mapping[str, str]) -> bool:
    if FORBIDDEN.search(text):
        return False
    if aspect not in (*aspects.SPELLING, *aspects.FRAME, "extensions"):
        return True
    root = Frame.blank().root_tag
    for prefix, namespace in namespaces.items():
        root = with_namespace(root, prefix, namespace)
    head, body, foot = (
        text if aspect in group else "" for group in (["head"], ["gap", "markup", "extensions"], ["foot"])
    )
    is_an_entry = aspect != "markup" or re.match(r"<([\w.-]+:)?(url|sitemap)[\s>]", text)
    return bool(is_an_entry) and is_well_formed(f"{head}{root}{body}</urlset>{foot}".encode())
