import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from editor.base.errors import SitemapError
from editor.base.progress import no_progress
from editor.files.file_reader import read_file
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions
from editor.formats.loader import load_text, mapped
from editor.formats.tables.column_map import guess_mapping
from editor.formats.tables.export_figures import CrawlExport, number_columns, numbers_by_page, read_crawl
from editor.formats.tables.workbooks import read_workbook
from editor.formats.writer import file_chunks
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.frame import Frame
from editor.model.markup import as_value
from tests.support import SITE, paths_of, reading_of, rows_of

A, B = f"{SITE}/a", f"{SITE}/café"
ROWS = [(A, "2025-03-14", "daily", "0.9"), (B, None, None, None)]


def rows_in(text, **options):
    return rows_of(reading_of(text, **options).document)


def from_workbook(data):
    return mapped(read_workbook(data, None, no_progress), ReadOptions())


@pytest.mark.parametrize(
    "text",
    [
        f"loc,lastmod,changefreq,priority\n{A},2025-03-14,daily,0.9\n{B}\n",
        f"Priorität;Adresse;Häufigkeit;Zuletzt geändert\r\n0,9;{A};Daily;14.03.2025\r\n;;;\r\n;{B};;\r\n",
        f"sep=|\nURL|Date|Frequency|Priority\n{A}|3/14/2025|DAILY|0.9\n{B}|||\n",
        "Pages,,,\n# exported\n\n Page URL , Last Modified ,How "
        f'often,Priority (0-1)\n"{A}","March 14, 2025",daily,"0,9"\n{B},,,',
        f"{A}\t2025/3/14\tdaily\t0.9\r{B}\r",
        f"```\nurl,lastmod,changefreq,priority\n,,,-\n{A},2025-03-14,daily,9.00E-01\n{B},,,\nTotal,,,0.9\n```\n",
        f"{A} 2025-03-14 daily 0.9\n{B}\n",
        f"url,lastmod,changefreq,priority\n{A},45730,daily,0,9\nurl,lastmod,changefreq,priority\n{B},,,\n",
        f'url,lastmod,changefreq,priority\n"{A},2025-03-14,daily,0.9\n{B},,,\n',
        f",loc,lastmod,changefreq,priority,image_loc,download_date\n0,{A},2025-03-14,daily,0.9,{B},2026-01-01\n1,{B},,,,{A},2026-01-01\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "table").write_bytes(text.encode(encoding))
    assert rows_of(read_file(tmp_path / "table", ReadOptions()).reading.document) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        f"Top pages,Clicks,Position\n{A},1,1\n",
        f"URL,Last crawled\n{A},2025-03-14\n",
        f"URL,Traffic (%),Seen\n{A},0.5,2025-03-14\n",
        f"Die häufigsten Seiten,Klicks\n{A},0\n",
    ],
)
def test_dates_and_numbers_alone_never_make_a_field(text):
    assert rows_in(text) == [(A, None, None, None)]


def test_urls_with_commas_stay_whole():
    urls = [f"{SITE}/map?at=52.5,13.4;z=9", f"{SITE}/news/1,22,title.html"]
    for header in ("", "url\n", "url,priority\n"):
        ending = ",0.5\n" if "," in header else "\n"
        assert [row[0] for row in rows_in(header + "".join(url + ending for url in urls))] == urls


@pytest.mark.parametrize(
    "text",
    [
        f"url,title\n{A},Shoes,Boots\n{B},How to fix <loc> errors: Fatal error: out of memory\n",
        f'url,title\n{A},"A\n{B},5 inch, wide"\n',
        f"Name,URL\nHome,{A}\n{B}\n",
        f"{A},{B}",
        f"- {A}\n- {B}\n",
        f"#1,{A}\n#2,{B}\n",
        f"| URL | Note |\n|---|---|\n| {A} | x |\n| {B} | y |\n",
        f"URL,Content,Status Code\n{A},About us,200\n{B},Menu,200\n",
        f'"url,title"\n"{A},One"\n"{B},Two"\n',
    ],
)
def test_every_url_comes_in_as_it_is(text):
    assert [row[0] for row in rows_in(text)] == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"{A},2025-03-14,daily,0,9\n{B}\n",
        f"url,lastmod,changefreq,priority,notes\n{A},14-Mar-25,daily,0,9,\n{B}\n",
        f"url,lastmod,changefreq,priority\n{A};2025-03-14;daily;0.9\n{B},,,\n",
        f"The document tree is shown below.\n{A} 2025-03-14 daily 0.9 {B}",
    ],
)
def test_values_find_their_columns(text):
    assert rows_in(text) == ROWS


def test_a_bad_first_row_is_a_row_and_a_bad_cell_comes_in_as_it_is():
    assert paths_of(reading_of(f"htp://x\n{A}\n").document) == ["htp://x", "/a"]
    assert rows_in(f"loc,lastmod,changefreq,priority\n{A},soon,often,top") == [(A, "soon", "often", "top")]


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["24.03.05", "25. 1. 31."], ["2024-03-05", "2025-01-31"]),
        (["24.03.05", "25.01.13"], ["2005-03-24", "2013-01-25"]),
        (["15/03/24", "31/01/25"], ["2024-03-15", "2025-01-31"]),
        (["15/03/24", "31/12/30"], ["2024-03-15", "2030-12-31"]),
    ],
)
def test_a_short_year_comes_first_only_if_the_column_proves_it(cells, days):
    assert [row[1] for row in rows_in(f"url,lastmod\n{A},{cells[0]}\n{B},{cells[1]}")] == days


def test_day_or_month_is_settled_by_the_whole_column():
    table = f"url,lastmod\n{A},03/04/2024\n{B},"
    assert rows_in(table + "13/04/2024")[0][1] == "2024-04-03"
    assert rows_in(table + "04/13/24")[0][1] == "2024-03-04"
    assert rows_in(table, date_order="mdy")[0][1] == "2024-03-04"
    with pytest.raises(NeedsDateOrder):
        rows_in(table)
    with pytest.raises(NeedsDateOrder, match="disagree"):
        rows_in(f"{table}13/04/2024\n{B},04/13/2024")


def test_paths_ask_for_the_site():
    analytics = "# Pages\n# Start date: 20260101\nPage path and screen class,Views\n,9\n/a,5\n(not set),4\n"
    with pytest.raises(NeedsSite):
        rows_in(analytics)
    assert rows_in(analytics, site=SITE) == [(A, None, None, None)]


CRAWL = (
    "Address,Content Type,Status Code,Indexability,Indexability Status,Redirect URL,Last Modified,Crawl Timestamp\n"
    f'{A},text/html,200,Indexable,,,"Sat, 13 Dec 2025 10:54:11 UTC",2025-12-20 12:45:31\n'
    f"{SITE}/a.png,image/png,200,Indexable,,,,\n{SITE}/old,text/html,301,Non-Indexable,Redirected,{A},,\n"
    f"{SITE}/gone,text/html,404,Non-Indexable,,,,\n{SITE}/busy,text/html,503,Non-Indexable,,,,\n"
    f"{SITE}/hidden,text/html,200,Non-Indexable,noindex,,,\n"
)


def test_a_crawl_brings_its_indexable_pages_unless_told_otherwise():
    reading = reading_of(CRAWL)
    assert rows_of(reading.document) == [(A, "2025-12-13T10:54:11+00:00", None, None)]
    assert "Left out 5 rows" in reading.notices[0]
    assert len(rows_in(CRAWL, all_rows=True)) == 6


def test_what_a_crawl_says_of_each_page():
    table = load_text(CRAWL)
    expected = CrawlExport([f"{SITE}/gone"], [f"{SITE}/hidden"], {f"{SITE}/old": A}, {A: "2025-12-13T10:54:11+00:00"})
    assert read_crawl(table, guess_mapping(table)) == expected


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (("1,200", "7"), (1200, 7)),
        (("1.200", "7,5"), (1200, 7.5)),
        (("1.200", "7.5"), (1.2, 7.5)),
        (("2.89%", "1 000"), (2.89, 1000)),
    ],
)
def test_numbers_in_any_spelling(cells, numbers):
    table = load_text(f"Page;Position;Clicks\n/a;1;{cells[0]}\n/b;2;{cells[1]}\n")
    mapping = guess_mapping(table)
    assert number_columns(table, mapping) == [2, 1]
    assert numbers_by_page(table, mapping, 2) == dict(zip(("/a", "/b"), numbers, strict=True))


def workbook(fill):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yy", "strings_to_urls": False}) as book:
        book.add_worksheet("Queries").write_column(0, 0, ["Top queries", "shoes"])
        fill(book.add_worksheet("Pages"))
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_workbook_gives_the_sheet_that_holds_urls():
    def fill(sheet):
        for number, row in enumerate(
            [("URL", "Lastmod", "Frequency", "Priority"), (A, date(2025, 3, 14), "Daily", 0.3 * 3), (B,)]
        ):
            sheet.write_row(number + 2, 1, row)

    reading = from_workbook(workbook(fill))
    assert (rows_of(reading.document), list(reading.entry_lines())) == (ROWS, [4, 5])


def test_an_opendocument_sheet_and_search_consoles_zip():
    space = "urn:oasis:names:tc:opendocument:xmlns"
    content = (
        f'<office:document-content xmlns:office="{space}:office:1.0" '
        f'xmlns:table="{space}:table:1.0" xmlns:text="{space}:text:1.0">'
        '<office:body><office:spreadsheet><table:table table:name="Pages"><table:table-row>'
        f'<table:table-cell office:value-type="string"><text:p>{A}</text:p></table:table-cell>'
        "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    )
    sheet = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": content,
        "META-INF/manifest.xml": "<m/>",
    }
    console = {"Queries.csv": "Top queries,Clicks\nshoes,1\n", "Pages.csv": f"Top pages,Clicks\n{A},1\n"}
    assert [paths_of(from_workbook(zipped(members)).document) for members in (sheet, console)] == [["/a"], ["/a"]]


def test_damaged_and_sprawling_workbooks_are_refused():
    def sprawl(sheet):
        sheet.write(0, 0, A)
        sheet.write(1_000_000, 16_000, "x")

    for data, message in (
        (workbook(sprawl), "more cells"),
        (workbook(sprawl)[:900], "damaged"),
        (workbook(bool), "No sheet"),
    ):
        with pytest.raises(SitemapError, match=message):
            from_workbook(data)


@given(st.lists(st.text("=+-@'#\",;a1 \n", max_size=5).map(as_value).filter(bool), max_size=4))
def test_formulas_are_exported_as_text_and_come_back_unchanged(values):
    values = [value for value in values if not value.startswith("---")]  # a table's ruled line is no row
    frame = Frame.blank()
    rows = [ROWS[0], *((value, None, value, None) for value in values), (B, None, None, "0.80")]
    document = Document.of(frame, new_entries(frame, rows))
    text = b"".join(file_chunks(document, "csv")).decode()
    assert rows_in(text) == rows
    assert not any(cell.startswith(("=", "@", "+a", "-a")) for row in load_text(text).rows for cell in row)
    assert rows_of(from_workbook(b"".join(file_chunks(document, "xlsx"))).document) == rows


@pytest.mark.parametrize(
    "text",
    [
        f"url,status\n{A},200\n{A}/gone,404\n{A}/moved,301 Moved Permanently\n",
        f"url,status\n{A},200\n{A}/b,timeout\n{A}/c,DNS error\n",
        f"url,status\n{A},OK\n{A}/b,Not Found\n",
        f"url,noindex\n{A},\n{A}/b,noindex\n",
        f"Address,Content Type,Status Code\n{A},,200\n{A}/hero.webp,,200\n{A}/app.js?v=1,,200\n",
        f'Address,Meta Robots 1\n{A},"index, max-image-preview: none"\n{A}/x,"NOINDEX,follow"\n{A}/y,none\n',
        f"Address,X-Robots-Tag 1\n{A},bingbot: noindex\n{A}/x,googlebot: noindex\n",
        f"Address,Canonical Link Element 1\n{A},{SITE}/%61\n{A}?sort=up,{A}\n{A}/print,/a\n",
    ],
)
def test_a_crawl_export_brings_in_only_indexable_pages(text):
    reading = reading_of(text)
    assert paths_of(reading.document) == ["/a"]
    assert "indexable HTML page" in reading.notices[0]
    assert len(rows_in(text, all_rows=True)) == text.count("\n") - 1


def test_a_status_column_without_codes_leaves_nothing_out():
    assert len(rows_in(f"url,status\n{A},published\n{A}/b.png,draft\n")) == 2


@pytest.mark.parametrize("name", ["links.xls", "links.ods"])
def test_workbooks_as_libreoffice_saves_them_with_urls_behind_labels(name):
    document = from_workbook((Path(__file__).parent / "samples" / name).read_bytes()).document
    assert [row[:3] for row in rows_of(document)] == [
        (f"{SITE}/", "2024-05-01", "daily"),
        (f"{SITE}/tea?a=1&b=2", "2024-05-02", "weekly"),
        (f"{SITE}/상품", "2024-05-03", "monthly"),
    ]


@pytest.mark.parametrize("header", [["Page", "Note"], []])
def test_only_a_label_in_the_column_of_pages_gives_way_to_its_link(header):
    with xlsxwriter.Workbook(data := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(2, 1, header)
        sheet.write_url(3, 1, f"{A}#top", string="Tea")
        sheet.write_url(3, 2, "https://other.test/", string="Source")
        sheet.write_formula(4, 1, f'=HYPERLINK("{SITE}/b","Coffee")', value="Coffee")
        sheet.write_url(5, 1, f"{SITE}/stale", string=f"{SITE}/c" if header else "Cocoa")
    assert paths_of(from_workbook(data.getvalue()).document) == ["/a#top", "/b", "/c" if header else "/stale"]


def test_csv_for_excel_begins_with_a_byte_order_mark_and_reads_back():
    document = Document.of(Frame.blank(), new_entries(Frame.blank(), ROWS))
    plain, for_excel = (b"".join(file_chunks(document, name)) for name in ("csv", "excel-csv"))
    assert for_excel == b"\xef\xbb\xbf" + plain
    assert rows_in(for_excel.decode()) == ROWS
