"""Kept edits and conflicts as sentences."""

import re
from collections.abc import Sequence

from editor.base.translation import tr
from editor.base.words import printable, quoted, shared_length, shortened
from editor.model.markup import nodes
from editor.model.pages.page_names import page_name, pages_in
from editor.model.values import urls
from editor.operations.change_summary import markup_differences
from editor.operations.merge.page_edit import Aspect, PageEdit
from editor.operations.merge.three_way import Conflict
from editor.operations.recipes.steps import Step
from editor.operations.rows.removal import DeleteRows
from editor.operations.urls.rewrites import FindAndReplace, RenameFolder
from editor.operations.values.fields import Set, checked_value
from editor.query.filter_text import folder_of_filter, terms_of, value_of
from editor.query.filters import unquoted

ASPECT_TITLES: dict[Aspect, str] = {
    "loc": "URL",
    "lastmod": tr("Date"),
    "changefreq": tr("Frequency"),
    "priority": tr("Priority"),
    "extensions": tr("Images, videos or languages"),
    "markup": tr("XML"),
    "gap": tr("Text above the entry"),
    "file": tr("File"),
    "head": tr("The beginning of the file"),
    "foot": tr("The end of the file"),
}
VALUES: tuple[Aspect, ...] = ("lastmod", "changefreq", "priority")


def rule_sentence(step: Step) -> str:
    pages = _pages_of(step.where)
    match step.operation:
        case Set(field=field, value=value):
            return tr("{edit} for {pages}", edit=_value_phrase(field, checked_value(field, str(value))), pages=pages)
        case DeleteRows():
            return tr("Leave out {pages}", pages=pages)
        case FindAndReplace(find=find, replacement=new):
            title = tr("Replace {old} with {new} in URLs", old=quoted(find, 30), new=quoted(new, 30))
        case RenameFolder(old=old, new=new):
            title = tr("Rename {old} to {new}", old=shortened(old, 40), new=shortened(new, 40))
        case operation:
            title = operation.title
    return printable(tr("{edit} for {pages}", edit=title, pages=pages) if step.where else title)


def page_sentence(edits: Sequence[PageEdit], site: str | None) -> str:
    """For the edits of one page."""
    first, page = edits[0], page_name(edits[0].url, site)
    if first.action == "frame":
        (aspect,) = first.aspects
        added = shortened(printable(_nodes_only_in(first.now.get(aspect, ""), first.was.get(aspect, ""))), 60)
        return f"{ASPECT_TITLES[aspect]}: {added}" if added else ASPECT_TITLES[aspect]
    if first.action == "add":
        return tr("Add {page}", page=page)
    if first.action == "delete":
        is_a_copy = first.copy and first.copy.count_after
        return tr("Leave out a duplicate of {page}", page=page) if is_a_copy else tr("Leave out {page}", page=page)
    phrases = [_phrase_of(edit, site) for edit in edits]
    phrases[1:] = [phrase if phrase[:2].isupper() else phrase[0].lower() + phrase[1:] for phrase in phrases[1:]]
    return tr("{edit} for {pages}", edit=", ".join(phrases), pages=page)


def batch_sentence(edits: Sequence[PageEdit]) -> str:
    """For one kind of edit to many pages."""
    first, folder = edits[0], shared_folder([edit.url for edit in edits])
    pages = pages_in(len(edits), folder)
    if first.action == "add":
        return tr("Add {page}", page=pages)
    if first.action == "delete":
        return tr("Leave out {page}", page=pages)
    (aspect,) = first.aspects
    if aspect in VALUES and all(edit.now == first.now for edit in edits):
        return tr("{edit} for {pages}", edit=_value_phrase(aspect, first.now.get(aspect)), pages=pages)
    return tr("{aspect} of {pages}", aspect=ASPECT_TITLES[aspect], pages=pages)


def shared_folder(locs: Sequence[str]) -> str:
    """The deepest folder that holds all these pages."""
    first, last = urls.path_of(min(locs)), urls.path_of(max(locs))
    shared = first[: shared_length(first, last)]
    return shared[: shared.rfind("/") + 1] or "/"


def old_and_new(aspect: Aspect, was: str | None, now: str | None, site: str | None) -> tuple[str, str]:
    """Two texts of an aspect, each in a few words that show how they differ."""
    if aspect == "loc":
        return page_name(was, site), page_name(now, site)
    if aspect in ("gap", "head", "foot"):
        old, new = _nodes_only_in(was or "", now or ""), _nodes_only_in(now or "", was or "")
    elif aspect in ("extensions", "markup"):
        old, new = markup_differences(was or "", now or "")
    else:
        old, new = was or "", now or ""
    return shortened(printable(old or tr("not set"))), shortened(printable(new or tr("not set")))


def conflict_sentence(conflict: Conflict, site: str | None) -> str:
    was, mine, theirs = _three_values(conflict, site)
    return tr(
        "{aspect}: you changed it from {was} to {mine}. The file now has {theirs}.",
        aspect=ASPECT_TITLES[conflict.aspect],
        was=was,
        mine=mine,
        theirs=theirs,
    )


def review_conflict_sentence(conflict: Conflict, site: str | None) -> str:
    was, clients, now = _three_values(conflict, site)
    return tr(
        "{aspect}: the client changed it from {was} to {clients}. The sitemap now has {now}.",
        aspect=ASPECT_TITLES[conflict.aspect],
        was=was,
        clients=clients,
        now=now,
    )


def _three_values(conflict: Conflict, site: str | None) -> tuple[str, str, str]:
    """What it was, what the edit makes of it, and what the file has now."""
    edit, aspect = conflict.edit, conflict.aspect
    was, edited = old_and_new(aspect, edit.was.get(aspect), edit.now.get(aspect), site)
    _, in_the_file = old_and_new(aspect, edit.was.get(aspect), conflict.theirs, site)
    return was, edited, in_the_file


def _nodes_only_in(text: str, other: str) -> str:
    return " ".join(node for node in nodes(text) if node.strip() and node not in other)


def _phrase_of(edit: PageEdit, site: str | None) -> str:
    (aspect,) = edit.aspects
    now = edit.now.get(aspect)
    if aspect in VALUES:
        return _value_phrase(aspect, now)
    if aspect in ("loc", "file"):
        return f"{ASPECT_TITLES[aspect]} {old_and_new(aspect, None, now, site)[1]}"
    return _extension_title(edit) if aspect == "extensions" else ASPECT_TITLES[aspect]


def _extension_title(edit: PageEdit) -> str:
    """Names the kinds of extension whose elements differ."""
    was, now = (set(values.get("extensions", "").split("<")) for values in (edit.was, edit.now))
    differing = " ".join({part.strip() for part in was}.symmetric_difference(part.strip() for part in now))
    titles = {"image:": tr("Images"), "video:": tr("Videos"), "news:": tr("News"), "hreflang": tr("Languages")}
    named = [title for mark, title in titles.items() if mark in differing]
    return named[0] if len(named) == 1 else ASPECT_TITLES["extensions"]


def _value_phrase(aspect: Aspect, value: str | None) -> str:
    if value:
        return f"{ASPECT_TITLES[aspect]} {shortened(printable(value), 40)}"
    return {"priority": tr("No priority"), "changefreq": tr("No frequency")}.get(aspect, tr("No date"))


def _pages_of(where: str) -> str:
    if not where:
        return tr("all pages")
    if folder := folder_of_filter(where):
        return printable(folder)
    (term, *others) = terms_of(where)
    if not others and (file := value_of(where, "file")):
        return printable(file)
    if not others and not re.match(r"-|\w+[:<>=]", term):
        return tr("URLs with {text}", text=quoted(printable(unquoted(term))))
    return tr("pages that match {filter}", filter=quoted(printable(where)))
