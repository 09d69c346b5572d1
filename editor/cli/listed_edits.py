"""The part of `edit` that reads someone's list of URLs, or a client's review."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.words import counted, printable
from editor.cli.notes import naming, say
from editor.files.file_reader import load_file
from editor.formats.tables.table import Table
from editor.memory.edit_record import DoneEdit
from editor.operations.exchange.client_review import ClientReview
from editor.operations.exchange.list_match import ListMatch
from editor.operations.exchange.review_merge import ReviewMerge
from editor.operations.recipes.edit_words import review_conflict_sentence
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import AddRows
from editor.working.working_copy import WorkingCopy


def import_a_review(working: WorkingCopy, path: Path) -> DoneEdit:
    with naming(path):
        loaded = load_file(path)
        review = ClientReview(loaded if isinstance(loaded, Table) else Table([], []))
        merge = ReviewMerge(working, review)
    working.apply(merge.change)
    say(f"{merge.title}: changed {counted(len(merge.change.touched_ids()), 'row')}.")
    for note in merge.notes:
        say(note)
    for conflict in merge.conflicts:
        taken = "The client's is taken." if conflict.takes_mine else "The sitemap's stays."
        say(printable(f"Conflict: {conflict.edit.url}: {review_conflict_sentence(conflict, working.site)} {taken}"))
    for kind, remarks in (("Not applied", merge.doubts), ("Comment", review.comments)):
        for url, text in remarks:
            say(printable(f"{kind}: {url}: {text}"))
    return DoneEdit(merge.change, ())


def rename_by_a_list(working: WorkingCopy, path: Path, *, similar: bool) -> DoneEdit:
    match = _match(working, path, similar=similar)
    with naming(path):
        if not match.list.pairs:
            raise SitemapError("It needs two columns: each page's old address, and its new one.")
        return _done(working, Step(match.renaming(similar=similar)))


def pages_of_a_list(
    working: WorkingCopy, path: Path, *, similar: bool, add_missing: bool
) -> tuple[Sequence[str], list[DoneEdit]]:
    """The URLs of the listed pages, as the sitemap spells them, and the edit that added the missing ones, if any."""
    match = _match(working, path, similar=similar, add_missing=add_missing)
    listed = [working.urls.texts[row] for row in match.rows(similar=similar)]
    if add_missing and (missing := match.urls_to_add()):
        return [*listed, *missing], [_done(working, Step(AddRows(pages=[{"loc": url} for url in missing])))]
    return listed, []


def _match(working: WorkingCopy, path: Path, *, similar: bool, add_missing: bool = False) -> ListMatch:
    with naming(path):
        match = ListMatch(working, load_file(path))
    say(f"{path}: {len(match.having('found')):,} of {counted(len(match.matches), 'URL')} found.")
    for note in match.list.notes:
        say(note)
    for address, found in match.matches.items():
        if found.state == "similar" and not similar:
            say(printable(f"Not found: {address}. Add --similar to take {match.listed_as(found)} for it."))
        elif found.state == "foreign":
            say(printable(f"Not on this site: {address}"))
        elif found.state == "missing" and not add_missing:
            say(printable(f"Not found: {address}"))
    return match


def _done(working: WorkingCopy, step: Step) -> DoneEdit:
    outcome = step.plan(working)
    working.apply(outcome.change)
    say(" ".join([f"{step.title}: changed {counted(len(outcome.change.touched_ids()), 'row')}.", *outcome.notes]))
    return DoneEdit(outcome.change, [step])
