"""No command loses a part of a file, or reports success for what it did not do."""

import io
import json
from pathlib import Path

import pytest
import xlsxwriter

from editor.formats import xml_format
from editor.formats.common import limits
from editor.formats.tables import delimited_text
from tests.support import SITE, entry, image, index_of, rows_by_lxml, sitemap, write_text

KOREAN = sitemap("/위키/검색엔진", "/사이트맵/소개")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def recipe(*steps):
    write_text(Path("recipe.toml"), "version = 1\n" + "".join(f"[[step]]\n{step}\n" for step in steps))
    return "--recipe", "recipe.toml"


@pytest.fixture
def refusal(run):
    """Runs a command that must exit with 2 and leave every file as it is. Gives what it said."""

    def refusal(*arguments):
        before = files()
        code, _, notes = run(*arguments)
        assert (code, files()) == (2, before)
        return notes

    return refusal


@pytest.fixture
def index(run):
    write_text(Path("index.xml"), index_of("pages.xml"))
    write_text(Path("pages.xml"), sitemap("/blog/a", "/b"))
    return "index.xml", "-o", "index.xml"


@pytest.mark.parametrize("notes", ["", "Call Ann"])
def test_a_workbook_is_written_over_only_if_its_other_sheets_are_empty(run, notes):
    with xlsxwriter.Workbook(data := io.BytesIO()) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["loc", f"{SITE}/a"])
        workbook.add_worksheet().write(0, 0, notes)
    Path("in.xlsx").write_bytes(data.getvalue())
    code = run("edit", "in.xlsx", "--set", "priority=0.3", "-o", "in.xlsx")[0]
    assert (code, Path("in.xlsx").read_bytes() == data.getvalue()) == ((2, True) if notes else (0, False))


def test_a_column_that_is_filled_only_far_down_is_not_written_over(run, refusal):
    write_text(Path("in.csv"), "loc,notes\n" + f"{SITE}/a,\n" * 400 + f"{SITE}/b,Call Ann\n")
    assert "not read" in refusal("edit", "in.csv", "--set", "priority=0.3", "-o", "in.csv")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_list_keeps_its_line_ends(run, line_end):
    write_text(Path("index.xml"), index_of("pages.txt"))
    for source in (("pages.txt",), ("index.xml", "--whole-site")):
        write_text(Path("pages.txt"), f"{SITE}/a|{line_end}{SITE}/b{line_end}")
        assert run("fix", *source, "-o", source[0])[0] == 0
        assert files()["pages.txt"].decode() == f"{SITE}/a%7C{line_end}{SITE}/b{line_end}"


def test_misread_values_are_an_error_and_are_never_written(run, refusal):
    Path("in.xml").write_bytes(KOREAN.encode("euc-kr"))
    code, out, notes = run("check", "in.xml")
    assert (code, out.count("error url-unreadable-character"), "--encoding cp949" in notes) == (1, 2, True)
    for command in (
        ("convert", "in.xml", "-o", "out.csv"),
        ("fix", "in.xml", "-o", "in.xml"),
        ("edit", "in.xml", "--set", "priority=1", "-o", "in.xml"),
        ("diff", "in.xml", "in.xml", "--csv", "out.csv"),
        ("publish", "in.xml", ".", "--public-url", "http://127.0.0.1:1/sitemap.xml", "--yes", "--force"),
    ):
        assert "--encoding cp949" in refusal(*command)
    assert run("convert", "in.xml", "--encoding", "cp949", "-o", "-")[1] == KOREAN


def test_a_byte_order_mark_states_the_encoding_of_a_list_too(run, refusal):
    Path("in.txt").write_bytes(b"\xef\xbb\xbf" + f"{SITE}/café\n".encode("latin-1"))
    assert "--encoding" in refusal("convert", "in.txt", "-o", "out.xml")
    assert run("convert", "in.txt", "--encoding", "latin-1", "--to", "txt", "-o", "-")[1] == f"{SITE}/café\n"


@pytest.mark.parametrize("before", ["---\nlayout: null\n---\n", "<b>Warning</b>: x\n", "<!-- a -->\n", "\n"])
def test_a_late_declaration_is_made_to_say_utf_8_too(run, before):
    Path("in.xml").write_bytes((before + sitemap("/café").replace("UTF-8", "ISO-8859-1")).encode("latin-1"))
    run("convert", "in.xml", "-o", "out.xml")
    assert rows_by_lxml(files()["out.xml"])[0][0] == f"{SITE}/café"


def test_a_misread_title_is_an_error_too(run):
    titled = image(f"{SITE}/a.jpg").replace("</image:image", "<image:title>Café</image:title></image:image")
    Path("in.xml").write_bytes(sitemap(entry("/a", extra=titled)).encode("latin-1"))
    problems = json.loads(run("check", "in.xml", "--json")[1])["problems"]
    assert [problem["rule"] for problem in problems if problem["severity"] == "error"] == ["text-unreadable"]


def test_a_named_encoding_spares_the_sitemaps_that_are_utf_8(run):
    write_text(Path("index.xml"), index_of("old.xml", "new.xml"))
    Path("old.xml").write_bytes(sitemap("/é").encode("latin-1"))
    write_text(Path("new.xml"), sitemap("/ü"))
    assert run("convert", "index.xml", "--encoding", "latin-1", "--merge", "-o", "-")[1] == sitemap("/é", "/ü")


@pytest.mark.parametrize(
    "edit",
    [
        lambda: ("--set", "priority=0.3"),
        lambda: ("--where", "path:/blog/*", "--set", "lastmod=2024-05-01"),
        lambda: recipe('operation = "delete"\nwhere = "path:/b"'),
        lambda: recipe(f'operation = "move-site"\nold = "{SITE}"\nnew = "https://new.test"'),
    ],
)
def test_an_edit_of_an_indexs_pages_needs_the_flag(run, refusal, index, edit):
    assert "--whole-site" in refusal("edit", *index, *edit())
    assert run("edit", *index, *edit(), "--whole-site")[0] == 0


def test_an_indexs_own_rows_are_edited_without_it(run, index):
    for _ in range(2):
        assert run("edit", *index, "--set", "lastmod=2024-05-01")[0] == 0
    assert (b"2024-05-01" in files()["index.xml"], b"2024" in files()["pages.xml"]) == (True, False)


@pytest.mark.parametrize("page", ["/a?b&c", "/a|b", entry("/a", priority="7")])
def test_fix_fails_on_an_index_whose_pages_need_it(run, refusal, index, page):
    assert run("fix", *index)[0] == 0
    write_text(Path("pages.xml"), sitemap(page))
    assert "--whole-site" in refusal("fix", *index)
    write_text(Path("index.xml"), "\n" + index_of("pages.xml"))
    code, _, notes = run("fix", *index)
    assert (code, "its pages need fixing" in notes, files()["index.xml"].decode()) == (1, True, index_of("pages.xml"))


@pytest.mark.parametrize(
    "command", ["convert --merge", "convert --split", "convert --to txt", "fix --whole-site --to txt"]
)
def test_no_pages_are_left_behind_with_an_absent_sitemap(refusal, index, command):
    write_text(Path("index.xml"), index_of("pages.xml", "absent.xml"))
    assert "absent.xml" in refusal(*command.split(), "index.xml", "-o", "out.xml")


@pytest.mark.parametrize("command", [("convert",), ("fix",), ("edit", "--set", "priority=1")])
def test_a_list_that_is_too_long_for_one_sitemap(run, refusal, monkeypatch, command):
    monkeypatch.setattr("editor.operations.exchange.export.MAX_ENTRIES", 2)
    write_text(Path("in.txt"), "".join(f"{SITE}/{name}\n" for name in "abc"))
    assert "--split" in refusal(*command, "in.txt", "-o", "out.xml")
    assert run(*command, "in.txt", "-o", "out.csv")[0] == 0


@pytest.mark.parametrize(
    "where", ["-status:ok", "status:none", "-rule:page-dead", "clicks<1", "clickdepth:none", "-path:/x/*"]
)
def test_a_recipe_cannot_empty_a_sitemap_by_a_filter_or_filter_on_what_is_not_known(refusal, where):
    write_text(Path("in.xml"), sitemap("/a", "/b"))
    notes = refusal("edit", "in.xml", *recipe(f'operation = "delete"\nwhere = "{where}"'), "-o", "in.xml")
    assert ("without any row" if "path" in where else "needs") in notes


@pytest.mark.parametrize(
    "arguments", [("pages.xml", "-o", "pages.xml"), ("index.xml", "--whole-site", "-o", "index.xml")]
)
def test_what_another_program_writes_during_the_save_stays(run, index, monkeypatch, arguments):
    def spelt_slowly(entries, xml_of=xml_format.xml_of):
        write_text(Path("pages.xml"), sitemap("/theirs"))
        return xml_of(entries)

    monkeypatch.setattr(xml_format, "xml_of", spelt_slowly)
    code, _, notes = run("edit", "--set", "priority=0.3", *arguments)
    assert (code, "another program" in notes) == (2, True)
    assert files() == {"index.xml": index_of("pages.xml").encode(), "pages.xml": sitemap("/theirs").encode()}


def test_front_matter_that_stays_is_named(run):
    write_text(Path("in.xml"), "---\nlayout: null\n---\n" + sitemap("/a"))
    assert "a search engine would refuse it" in run("fix", "in.xml", "-o", "in.xml")[2]
    assert "would refuse" not in run("fix", "in.xml", "-o", "out.xml")[2]
    assert len(rows_by_lxml(files()["out.xml"])) == 1


def test_too_long_a_list_is_refused_before_it_is_read(run, refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_ENTRIES", 3)
    pages = [f"{SITE}/{name}" for name in "abc"]
    write_text(
        Path("in.csv"), "# /a\nloc,images\n\n" + "".join(f'{page},"{page}.jpg\n{page}.png"\n\n' for page in pages)
    )
    assert run("convert", "in.csv", "-o", "-")[0] == 0
    monkeypatch.delattr(delimited_text, "read_delimited")
    write_text(Path("in.txt"), "\n".join([*pages, SITE]))
    assert "more entries than the limit" in refusal("convert", "in.txt", "-o", "out.csv")


def test_saving_an_index_looks_at_each_file_a_fixed_number_of_times(run, monkeypatch):
    def looks_for(count):
        write_text(Path("index.xml"), index_of(*(f"{number}.xml" for number in range(count))))
        for number in range(count):
            write_text(Path(f"{number}.xml"), sitemap(f"/{number}"))
        looks.clear()
        assert run("edit", "index.xml", "--whole-site", "--set", "priority=0.3", "-o", "index.xml")[0] == 0
        return len(looks)

    looks, stat = [], Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **options: looks.append(path) or stat(path, **options))
    assert looks_for(80) < 2.2 * looks_for(40)
