"""What release 0.2.0 stored opens whole."""

import shutil
from pathlib import Path

import pytest

from editor.cli.main import main
from editor.model.pages.findings import PageDate
from editor.ui.state.settings import Settings
from editor.web import indexnow
from editor.web.crawl import history
from editor.web.crawl.options import CrawlLimits, CrawlOptions, CrawlTarget
from editor.web.crawl.request import CrawlRequest
from editor.web.crawl.state import CrawlState
from editor.web.records import read_record
from tests.servers.site import linking
from tests.support import SITE, rows_by_lxml, write_text
from tests.ui.driver import clicking

RELEASE = Path(__file__).parent / "0.2.0"
CRAWLED = "http://127.0.0.1:48620"
OPTIONS = CrawlOptions(exclude=("/tag/",), images=True)


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(RELEASE / "data", home, dirs_exist_ok=True)


def test_settings():
    settings = Settings()
    assert (settings.theme, settings.language, settings.is_shown("history")) == ("dark", "en", True)
    assert CrawlRequest.from_text(settings.crawl_of(f"{SITE}/")) == CrawlRequest(
        address=f"{SITE}/", options=OPTIONS, limits=CrawlLimits(depth=3, pages=500, connections=2)
    )
    assert CrawlRequest.from_text(settings.crawl_of(None)) == CrawlRequest(
        folder="/srv/shop/public", reads_the_folder=True, base_url=SITE, options=CrawlOptions(clean_urls=True)
    )


def test_crawl_history_and_declined_pages():
    stored = read_record(history.history_file(CrawlTarget.of(CRAWLED)), history.CrawlHistory)
    dates = {url: page.date for url, page in stored.pages.items() if page.fingerprint}
    assert dates == {f"{CRAWLED}/": None, f"{CRAWLED}/a": PageDate("2025-03-14", "page")}
    assert history.declined_pages(f"{SITE}/") == {f"{SITE}/thanks"}


def test_a_crawl_that_was_stopped_in_the_window():
    state = read_record(history.resume_file(CrawlTarget.of(CRAWLED), OPTIONS), CrawlState)
    assert (state.options, state.pages_found, len(state.nodes)) == (OPTIONS, 2, 4)


def test_a_resume_file_of_a_crawl(site, tmp_path):
    site.pages = {"/": linking("/a", "/b"), "/b": linking()}
    resume, out = tmp_path / "resume.json", tmp_path / "out.xml"
    write_text(resume, (RELEASE / "crawl-resume.json").read_text("utf-8").replace(CRAWLED, site.url))
    assert main(["crawl", site.url, "-o", str(out), "--resume", str(resume)]) == 0
    rows = [(row[0].removeprefix(site.url), row[1]) for row in rows_by_lxml(out.read_bytes())]
    assert rows == [("/", None), ("/a", "2025-03-14"), ("/b", None)]
    assert "/a" not in site.paths


def test_an_indexnow_key_in_the_data_folder():
    assert indexnow.recall_key(f"{SITE}/sitemap.xml") == "a-key-on-disk"


def test_a_recovery_copy_of_a_garbled_file(app, windows):
    app.do(lambda: windows.start([]), clicking("Restore", "has 4 rows"))
    app.qtbot.waitUntil(lambda: windows.open[0].page.state.is_open)
    entries = windows.open[0].page.state.working.document.entries
    assert [entry.loc.removeprefix(SITE) for entry in entries] == ["/café-crème", "/señor-niño", "/größe-über", "/b"]
    assert [entry.priority for entry in entries] == [None, None, None, "0.3"]


def test_a_recipe_with_the_new_operations(tmp_path):
    recipe, out = RELEASE / "recipe", tmp_path / "out.xml"
    arguments = [recipe / "before.xml", "--recipe", recipe / "new-operations.toml", "-o", out]
    assert main(["edit", *map(str, arguments)]) == 0
    assert out.read_bytes() == (recipe / "after.xml").read_bytes()
