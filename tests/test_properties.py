"""The promises that must hold for any file and any run of edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.base.progress import no_progress
from editor.checks.checker import Checker
from editor.checks.fixes import fix_safely
from editor.files.file_set import joined
from editor.formats.writer import xml_bytes
from editor.formats.xml import scanner
from editor.model.edits import remove_rows, set_values
from editor.model.protocol import FIELDS
from editor.model.values import dates, urls
from editor.model.values.page_key import page_key
from editor.operations.exchange.export import for_export
from editor.operations.exchange.import_plan import plan_import
from editor.operations.file.reformat import reformat
from editor.operations.recipes.steps import Step
from editor.operations.rows.edits import duplicate_rows, move_rows, move_rows_to
from editor.operations.rows.placement import MoveToFile, Reorder
from editor.operations.rows.removal import MergeDuplicates
from editor.operations.urls.rewrites import MoveSite
from editor.working.working_copy import WorkingCopy
from tests.support import SITE, VALUES, fix_unsafely, index_of, odd_sitemaps, reading_of, rows_by_lxml, rows_of


@pytest.fixture(autouse=True)
def in_runs(monkeypatch):
    """As large files are read."""
    monkeypatch.setattr(scanner, "_WORTH_RUNS", 0)


def any_change(data, checker):
    document = checker.document
    rows = (
        sorted(data.draw(st.sets(st.sampled_from(range(len(document.entries))), max_size=4)))
        if document.entries
        else []
    )
    field = data.draw(st.sampled_from(FIELDS))
    pages, last = [row for row in rows if row in document.main_rows], document.rows_of(len(document.files) - 1)
    makers = [
        lambda: set_values(document, rows, field, [data.draw(st.none() | VALUES[field])] * len(rows)),
        lambda: remove_rows(document, rows),
        lambda: duplicate_rows(document, rows),
        lambda: move_rows(document, rows, data.draw(st.sampled_from([-1, 1]))),
        lambda: move_rows_to(document, pages, data.draw(st.integers(last.start, last.stop)), len(document.files) - 1),
        lambda: reformat(document),
        lambda: fix_safely(checker),
        lambda: fix_unsafely(checker, "dmy"),
        lambda: (
            plan_import(
                document,
                reading_of(data.draw(odd_sitemaps())).document,
                data.draw(st.sampled_from(["add", "update", "replace"])),
            ).change
        ),
    ]
    return data.draw(st.sampled_from(makers))()


def findings(checker):
    return {fault: set(ids) for fault, ids in checker.hits()}, checker.file_faults()


@given(odd_sitemaps())
def test_opening_reads_what_lxml_reads_and_saving_gives_the_same_bytes(text):
    reading = reading_of(text)
    assert reading.repairs == []
    assert rows_of(reading.document) == rows_by_lxml(text.encode())
    assert xml_bytes(reading.document) == text.encode()


@given(odd_sitemaps(), st.data())
def test_any_run_of_edits_reads_back_is_checked_as_from_scratch_and_can_be_undone(text, data):
    checker = Checker(reading_of(text).document)
    document, at_first = checker.document, findings(checker)
    changes = []
    for _ in range(data.draw(st.integers(1, 5))):
        changes.append(any_change(data, checker))
        later = checker.trial().after(changes[-1], no_progress)
        checker.apply(changes[-1])
        assert findings(later) == findings(checker)
        written = xml_bytes(document)
        assert document.files[0].size == len(written)
        assert rows_by_lxml(written) == rows_of(document) == rows_of(reading_of(written.decode()).document)
        assert findings(checker) == findings(Checker(document))
    for change in reversed(changes):
        checker.apply(change.inverse())
    assert xml_bytes(document) == text.encode()
    assert findings(checker) == at_first


@given(odd_sitemaps(), odd_sitemaps(), st.data())
def test_the_same_holds_for_an_index_with_its_children(one, other, data):
    texts = [index_of("a.xml", "b.xml"), one, other]
    document = joined(reading_of(text).document for text in texts)
    for file, name in zip(document.files, ("index.xml", "a.xml", "b.xml"), strict=True):
        file.name = name
    working = WorkingCopy(Checker(document))
    operations = [
        MoveToFile("a.xml"),
        MoveToFile("b.xml"),
        MoveSite(SITE, "https://new.test"),
        MergeDuplicates(slash=True),
        Reorder("priority"),
    ]
    steps = st.builds(Step, st.sampled_from(operations), st.sampled_from(["", "has:image", "-priority:none"]))
    changes = []
    for _ in range(data.draw(st.integers(1, 4))):
        changes.append(
            data.draw(steps).plan(working).change if data.draw(st.booleans()) else any_change(data, working.checker)
        )
        working.apply(changes[-1], working.prepare(changes[-1], no_progress) if data.draw(st.booleans()) else None)
        document = working.document
        assert working.urls.paths() == [urls.path_of(page_key(entry.loc)) for entry in document.entries]
        assert working.dates.days() == [entry.lastmod and entry.lastmod[:10] for entry in document.entries]
        assert working.dates.instants() == [dates.timestamp(entry.lastmod or "") for entry in document.entries]
        parts = [document.only(file) for file in range(3)]
        assert [part.files[0].size for part in parts] == [len(xml_bytes(part)) for part in parts]
        assert all(entry.file == file for file, part in enumerate(parts) for entry in part.entries)
        assert rows_by_lxml(xml_bytes(for_export(document, document.main_rows))) == rows_of(parts[1]) + rows_of(
            parts[2]
        )
        assert [rows_by_lxml(xml_bytes(part)) for part in parts[1:]] == [rows_of(part) for part in parts[1:]]
        assert findings(working.checker) == findings(Checker(document))
    for change in reversed(changes):
        working.apply(change.inverse())
    assert [xml_bytes(document.only(file)).decode() for file in range(3)] == texts
