"""Sorting in steps gives the order of one sort."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.base.progress import no_progress
from editor.checks.checker import Checker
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
