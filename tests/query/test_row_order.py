"""The order of rows, and that sorting in steps gives the order of one sort."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.base.progress import no_progress
from editor.checks.checker import Checker
from editor.model import dates
from editor.query import row_order
from editor.working.working_copy import WorkingCopy
from tests.support import document_of, entry


@given(st.lists(st.integers(0, 30), max_size=200), st.booleans())
def test_equal_rows_keep_their_order_across_buckets(keys, descending):
    rows = range(len(keys))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(row_order, "_BUCKET", 16)
        in_steps = row_order.sorted_in_steps(rows, keys.__getitem__, no_progress, descending=descending)
    assert in_steps == sorted(rows, key=keys.__getitem__, reverse=descending)


@pytest.mark.parametrize("last", ["2024-05-02T00:00:00Z", "2024-02-30T10:00:00Z", "2024-05-01T10:00:00+15:00", None])
def test_times_go_by_their_instant_and_bad_ones_come_last(last):
    times = [last, "2024-05-01T10:00:00-05:00", "2024-05-01T12:00:00+09:00"]
    working = WorkingCopy(Checker(document_of(*(entry(f"/{row}", time) for row, time in enumerate(times)))))
    assert row_order.sorted_rows(working, range(3), "lastmod", descending=False) == [2, 1, 0]


DATES = ["2024-05-01T10:00:00-05:00", "2024-05-01T15:00:00Z", "2024-05-01", "1970-01-01T00:00:00Z"]
DATES += ["2024-05-01T10:00:00", "2024-02-30T10:00:00Z", "yesterday", "", None]


@given(st.lists(st.sampled_from(DATES)))
def test_a_column_of_dates_in_any_mix_is_read_as_each_would_be(texts):
    assert dates.timestamps(texts) == [dates.timestamp(text or "") for text in texts]


@pytest.mark.parametrize(("descending", "order"), [(False, [4, 2, 3, 1, 0]), (True, [2, 3, 4, 1, 0])])
def test_equal_dates_keep_their_order_and_bad_and_absent_ones_come_last_either_way(descending, order):
    times = [None, "yesterday", "2024-05-01T10:00:00-05:00", "2024-05-01T15:00:00Z", "1970-01-01"]
    working = WorkingCopy(Checker(document_of(*(entry(f"/{row}", time) for row, time in enumerate(times)))))
    assert row_order.sorted_rows(working, range(5), "lastmod", descending=descending) == order


@given(st.lists(st.text("az~é가\uffee🌱", max_size=3), max_size=12), st.booleans())
def test_urls_go_by_their_letters_whatever_the_script(paths, descending):
    working = WorkingCopy(Checker(document_of(*(entry(f"/{path}") for path in paths))))
    rows = range(len(paths))
    expected = sorted(rows, key=paths.__getitem__, reverse=descending)
    assert row_order.sorted_rows(working, rows, "loc", descending=descending) == expected
