"""What holds for any edits and any later build."""

import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from editor.memory.edit_record import DoneEdit, EditRecorder
from editor.model.extensions.elements import images_of, links_of, parse
from editor.operations.recipes.kept_edits import KeptEdits
from editor.operations.recipes.put_back import PutBack
from editor.operations.recipes.steps import Step
from editor.operations.values.fields import Set
from editor.working.draft import Draft
from tests.memory.weeks import a_site, after_editing, an_edit_of_values, any_edit, built, read, rebuilt
from tests.support import SITE, rows_by_lxml, text_of

DICE = st.integers(0, 2**32).map(random.Random)


def pages_of(document):
    def page(entry):
        return repr((entry.values, images_of(parse(entry, document.frame)), links_of(entry)))

    return sorted(map(page, document.entries))


def edited_in_sittings(dice, pages, choose):
    """The file is saved, closed and opened again between the sittings."""
    kept, document = KeptEdits(), built(pages)
    for _ in range(dice.randint(1, 3)):
        kept, saved = after_editing(dice, kept, document, choose, built(pages))
        kept, document = msgspec.json.decode(msgspec.json.encode(kept), type=KeptEdits), read(text_of(saved))
    return kept, document


def of_any_kind(pages):
    return lambda dice, draft: any_edit(dice, draft, [SITE + page["loc"] for page in pages])


@given(DICE)
def test_edits_of_values_and_deletions_give_the_saved_bytes(dice):
    pages = a_site(dice)
    kept, saved = edited_in_sittings(dice, pages, an_edit_of_values)
    put_back = PutBack(built(pages), kept)
    assert text_of(put_back.result) == text_of(saved)
    assert put_back.merge.conflicts == []


@given(DICE)
def test_any_edits_give_the_saved_pages_and_values(dice):
    pages = a_site(dice)
    kept, saved = edited_in_sittings(dice, pages, of_any_kind(pages))
    result = PutBack(built(pages), kept).result
    assert pages_of(result) == pages_of(saved)
    assert len(rows_by_lxml(text_of(result).encode())) == len(saved.entries)


@given(DICE)
def test_the_saved_file_lacks_nothing(dice):
    pages = a_site(dice)
    kept, saved = edited_in_sittings(dice, pages, of_any_kind(pages))
    assert not PutBack(saved, kept).change


@given(DICE)
def test_putting_back_twice_equals_putting_back_once(dice):
    pages = a_site(dice)
    kept, _ = edited_in_sittings(dice, pages, of_any_kind(pages))
    once = PutBack(built(rebuilt(dice, pages)), kept).result
    assert not PutBack(read(text_of(once)), kept).change


@given(DICE)
def test_the_change_leads_to_the_result_and_back(dice):
    pages = a_site(dice)
    kept, _ = edited_in_sittings(dice, pages, of_any_kind(pages))
    draft = Draft(document := built(rebuilt(dice, pages)))
    put_back = PutBack(document, kept)
    draft.apply(put_back.change)
    assert text_of(draft.document) == text_of(put_back.result)
    draft.apply(put_back.change.inverse())
    assert text_of(draft.document) == text_of(document)


@given(DICE)
def test_edits_after_putting_back_give_that_weeks_saved_pages(dice):
    pages = a_site(dice, duplicates=False)
    kept, _ = edited_in_sittings(dice, pages, of_any_kind(pages))
    pages = rebuilt(dice, pages)
    put_back = PutBack(document := built(pages), kept)
    if put_back.result.entries:
        done = DoneEdit(put_back.change, is_the_users=False, settlement=put_back.settlement)
        kept, saved = after_editing(dice, kept, document, an_edit_of_values, built(pages), [done])
        again = PutBack(built(pages), kept)
        assert pages_of(again.result) == pages_of(saved)


@given(DICE)
def test_new_pages_get_the_rules_and_all_else_stays_as_generated(dice):
    pages = a_site(dice, duplicates=False)
    first, draft = built(pages), Draft(built(pages))
    first, step = draft.document.copy(), Step(Set("priority", "0.7"), "-path:/shop/*")
    if len(step.scope(draft).rows) > 1:
        kept = EditRecorder(1).record(KeptEdits(), first, [DoneEdit(step.plan(draft).change, [step])]).kept
        pages = rebuilt(dice, pages)
        expected = [page if page["loc"].startswith("/shop/") else page | {"priority": "0.7"} for page in pages]
        assert text_of(PutBack(built(pages), kept).result) == text_of(built(expected))


@given(DICE)
def test_ignoring_the_offer_forgets_nothing(dice):
    pages = a_site(dice, duplicates=False)
    kept, _ = edited_in_sittings(dice, pages, of_any_kind(pages))
    document = built(
        [
            *pages,
            {"loc": "/apart", "pictures": [], "note": False} | dict.fromkeys(["lastmod", "changefreq", "priority"]),
        ]
    )
    step = Step(Set("changefreq", "never"), urls=[f"{SITE}/apart"])
    later = (
        EditRecorder(2, generated=lambda: document)
        .record(kept, document, [DoneEdit(step.plan(Draft(document)).change, [step])])
        .kept
    )
    assert text_of(PutBack(built(pages), later).result) == text_of(PutBack(built(pages), kept).result)
