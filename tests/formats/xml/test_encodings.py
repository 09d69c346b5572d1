"""XML is read in the encoding that it states, with no guess."""

import codecs

import pytest

from editor.formats.loader import load_bytes
from tests.support import entry, paths_of, sitemap

WORDS = [
    *(("é", "iso-8859-1"), ("œuvre€", "iso-8859-1"), ("ł", "iso-8859-2"), ("ř", "windows-1250"), ("ğ", "iso-8859-9")),
    *(("Её", "windows-1251"), ("мир", "koi8-r"), ("Ω", "iso-8859-7"), ("שלום", "windows-1255"), ("มี", "tis-620")),
    *(("책", "euc-kr"), ("联通", "gb2312"), ("臺", "big5"), ("茶", "shift_jis"), ("茶", "iso-2022-jp")),
]


def declaring(encoding, *entries):
    return sitemap(*entries).replace("UTF-8", encoding)


def as_saved(text, encoding):
    return text.encode("windows-1252" if encoding == "iso-8859-1" else encoding)


@pytest.mark.parametrize(("word", "encoding"), WORDS)
def test_a_true_declaration_is_believed_however_short_the_text(word, encoding):
    reading = load_bytes(as_saved(declaring(encoding, f"/{word}"), encoding))
    assert (paths_of(reading.document), reading.misread) == ([f"/{word}"], None)


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-1", "us-ascii", "EUC-KR", "GBK", "cp1251", "rot13", "odd"])
@pytest.mark.parametrize("word", ["größe-über", "상품"])
def test_a_plainly_false_declaration_is_repaired(word, encoding):
    reading = load_bytes(declaring(encoding, f"/{word}").encode())
    assert (paths_of(reading.document), [repair.kind for repair in reading.repairs]) == ([f"/{word}"], ["declaration"])


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "utf-16-le"), (b"", "utf-32")],
)
def test_the_bytes_at_the_start_come_before_the_declaration(mark, encoding):
    assert paths_of(load_bytes(mark + declaring("koi8-r", "/é").encode(encoding)).document) == ["/é"]


@pytest.mark.parametrize(
    ("word", "encoding"), [pair for pair in WORDS if pair[0] not in ("Её", "มี", "책", "联通")][:-1]
)
def test_bytes_that_do_not_fit_are_never_taken_for_letters(word, encoding):
    reading = load_bytes(as_saved(sitemap("/a", f"/{word}"), encoding))
    assert (reading.misread.line, reading.misread.stated) == (7, "UTF-8")
    assert "\ufffd" in reading.document.entries[1].loc


def test_the_likely_encoding_is_the_true_one_or_for_a_stray_byte_the_stated_one():
    korean = sitemap("/위키/검색엔진", "/사이트맵/소개")
    assert codecs.lookup(load_bytes(korean.encode("euc-kr")).misread.likely[0]).name == "cp949"
    reading = load_bytes(sitemap("/위키", "/소개", "/STRAY").encode().replace(b"STRAY", b"caf\xe9"))
    assert (reading.misread.likely[0], paths_of(reading.document)) == ("UTF-8", ["/위키", "/소개", "/caf\ufffd"])


@pytest.mark.parametrize(
    "text", [sitemap("<!-- X -->", "/é"), sitemap(entry("/é", extra="<!-- X -->")), "Warning: X" + sitemap("/é")]
)
def test_such_bytes_outside_the_values_are_a_repair(text):
    reading = load_bytes(text.encode().replace(b"X", b"\xa9"))
    assert (paths_of(reading.document), reading.misread) == (["/é"], None)
    assert "encoding" in {repair.kind for repair in reading.repairs}
