"""The text that repairs were made in is kept in chunks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.formats.common import utf8_text
from editor.formats.common.chunked_text import ChunkedText, MeasuredText
from editor.formats.common.utf8_text import CHUNK_BYTES, in_utf8
from tests.support import SITE, reading_of, sitemap, text_of

ENDS = st.none() | st.integers(-25, 25)
TEXTS = st.lists(st.sampled_from("a한🌿\n\ud83c"), max_size=20).map("".join)


@given(TEXTS, ENDS, ENDS)
def test_every_slice_is_that_of_the_whole_text(text, start, end):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(utf8_text, "CHUNK_BYTES", 4)
        chunked = ChunkedText(in_utf8(text[:7]), MeasuredText(memoryview(in_utf8(text[7:12]))), in_utf8(text[12:]))
        assert (chunked[start:end], len(chunked)) == (text[start:end], len(text))


def test_repairs_far_apart_leave_the_text_between_them_alone():
    padding = f"<!-- {'x' * 3 * CHUNK_BYTES} -->"
    text = sitemap(f"<url><loc>{SITE}/🌿?a&b</loc></url>", padding, f"<url><loc>{SITE}/?c&d</loc></url>")
    reading = reading_of(text)
    assert text_of(reading.document) == text.replace("&", "&amp;")
    assert "🌿?a&b</loc>" in reading.repairs[0].before
    assert "?c&amp;d</loc>" in reading.repairs[1].after
