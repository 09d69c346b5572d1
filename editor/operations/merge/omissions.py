"""What page edits can't hold."""

from editor.base.translation import tr
from editor.model.document import Document
from editor.model.edits import after, remove_rows
from editor.model.markup import ATTRIBUTE
from editor.operations.merge.differences import has_more_duplicates, is_reordered


def what_is_lost(before: Document, ruled: Document, now: Document, has_an_order: bool = False) -> list[str]:
    """Each in a few words. `ruled` is `before` after the bulk edits that are kept, one of which may give the order."""
    lost = [tr("the order of the rows")] if is_reordered(before, now) and not has_an_order else []
    lost += [tr("a second row for the same page")] if has_more_duplicates(ruled, now) else []
    deleted = [row for row, entry in enumerate(ruled.entries) if entry.id not in now.rows_by_id]
    thinned = after(ruled, remove_rows(ruled, deleted))  # the comments of a deleted last row pass to the tail
    for old, ruled_file, new in zip(before.files, thinned.files, now.files, strict=True):
        if _root_of(new.frame.root_tag) not in (_root_of(old.frame.root_tag), _root_of(ruled_file.frame.root_tag)):
            lost.append(tr("the changes in the tag <{name}>", name=new.frame.kind.value))
        if new.frame.tail.strip() not in (old.frame.tail.strip(), ruled_file.frame.tail.strip()):
            lost.append(tr("the text after the last entry"))
    return lost


def _root_of(tag: str) -> list[tuple[str, str]]:
    """Its attributes, without the declarations of prefixes, which come along with the edits that need them."""
    return [(one["name"], one["value"]) for one in ATTRIBUTE.finditer(tag) if not one["name"].startswith("xmlns:")]
