"""The order of rows by each column."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.checks.checker import Checker
from editor.query import row_order
from editor.working.working_copy import WorkingCopy
from tests.support import document_of, entry


@pytest.mark.parametrize("last", ["2024-05-02T00:00:00Z", "2024-02-30T10:00:00Z", "2024-05-01T10:00:00+15:00", None])
def test_times_go_by_their_instant_and_bad_ones_come_last(last):
    times = [last, "2024-05-01T10:00:00-05:00", "2024-05-01T12:00:00+09:00"]
    working = WorkingCopy(Checker(document_of(*(entry(f"/{row}", time) for row, time in enumerate(times)))))
    assert row_order.sorted_rows(working, range(3), "lastmod", descending=False) == [2, 1, 0]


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
