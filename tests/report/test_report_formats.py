"""A report goes by its file's ending, and a page's own text stays text in each format."""

import csv
import os
import shutil
import subprocess
import sys
from html import escape

import pytest
from lxml import html
from python_calamine import CalamineWorkbook

from editor.cli.main import main
from tests.servers.site import linking
from tests.support import sitemap, write_text

TITLES = ['=HYPERLINK("http://x.test")', "<r><b>bold</b> & <img src=x></r>"]
SOURCES = [f"/from-{number}" for number in range(3)]


@pytest.fixture
def audited(site, tmp_path):
    """The arguments of a second audit, which finds a dead page fixed and two new pages missing."""
    site.pages = {path: linking("/typo") for path in SOURCES} | {"/": linking(*SOURCES)}
    write_text(path := tmp_path / "sitemap.xml", site.own(sitemap("/", *SOURCES, "/gone")))
    main(["audit", str(path)])
    write_text(path, site.own(sitemap("/", *SOURCES)))
    site.pages |= {f"/{number}": linking(head=f"<title>{escape(title)}</title>") for number, title in enumerate(TITLES)}
    site.pages["/"] = linking(*SOURCES, "/0", "/1")
    return ["audit", str(path), "--report"]


def test_html(audited, site, tmp_path):
    main([*audited, str(path := tmp_path / "a.HTML")])
    page = html.parse(path)
    assert [cell.text for cell in page.xpath("//*[@id='missing']//td/span")] == TITLES
    assert page.xpath("//*[@id='broken_links']//div/a/@href") == [site.url + source for source in SOURCES]
    assert page.xpath("//*[@id='fixed']//a/@href") == [f"{site.url}/gone"]
    assert not page.xpath("//img")


def test_csv(audited, site, tmp_path):
    main([*audited, str(path := tmp_path / "a.csv")])
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [(row["Title"], row["Status"]) for row in rows[:2]] == [(f"'{TITLES[0]}", "New"), (TITLES[1], "New")]
    broken = [(row["Linked from"], row["Status"]) for row in rows if row["Problem"] == "Broken links"]
    assert broken == [(site.url + source, "Still open") for source in SOURCES]


def test_a_workbook_has_a_sheet_for_each_kind(audited, tmp_path):
    main([*audited, str(path := tmp_path / "a.xlsx")])
    with CalamineWorkbook.from_path(path) as workbook:
        assert workbook.sheet_names[:3] == ["Summary", "Missing from the sitemap", "Broken links"]
        assert workbook.sheet_names[-1] == "Fixed since the last audit"
        assert [row[1] for row in workbook.get_sheet_by_index(1).to_python()] == ["Title", *TITLES]


def test_a_pdf_needs_no_screen_and_its_first_page_stands_alone(audited, tmp_path):
    def text_of(*pages):
        done = subprocess.run(
            ["pdftotext", "-raw", *pages, path, "-"], capture_output=True, check=True, encoding="utf-8"
        )
        return " ".join(done.stdout.split())

    path = tmp_path / "a.pdf"
    without_a_screen = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-c", "import sys; from editor.cli.main import main; sys.exit(main())", *audited, path]
    assert subprocess.run(command, env=without_a_screen, capture_output=True).returncode == 1
    assert path.read_bytes().startswith(b"%PDF")
    if shutil.which("pdftotext"):
        first = text_of("-l", "1")
        assert "4 URLs listed 6 Pages found" in first and "Fixed: Dead pages (1)." in first
        assert "What is wrong" in first and "What to do first 1. Missing from the sitemap (2)" in first
        assert all(title in text_of() for title in TITLES)


def test_an_unknown_ending_is_refused_before_the_crawl(audited, site, tmp_path, capsys):
    site.requests.clear()
    assert main([*audited, str(tmp_path / "a.docx")]) == 2
    assert ".html, .pdf, .csv or .xlsx" in capsys.readouterr().err
    assert not site.requests and not (tmp_path / "a.docx").exists()
