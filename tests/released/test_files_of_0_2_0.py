"""What release 0.2.0 stored opens whole."""

import shutil
from pathlib import Path

import pytest

from editor.cli.main import main
from editor.site.crawl_settings import CrawlLimits, CrawlOptions, CrawlRequest
from editor.site.page_record import PageDate
from editor.site.site_folder import SiteCopy, SiteFolder, short_hash
from editor.ui.state.settings import Settings
from editor.ui.state.site_profiles import request_in
from editor.web import indexnow
from editor.web.crawl import stopped_crawls
from editor.web.crawl.resume_file import read_state
from editor.web.crawl.target import CrawlTarget
from tests.servers.site import linking, page
from tests.support import SITE, rows_by_lxml, write_text
from tests.ui.driver import clicking
from tests.web.crawl.crawls import crawl

RELEASE = Path(__file__).parent / "0.2.0"
CRAWLED = "http://127.0.0.1:48620"
OPTIONS = CrawlOptions(exclude=("/tag/",), images=True)


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(RELEASE / "data", home, dirs_exist_ok=True)


def test_settings(app):
    app.menu("File", "New from Site", clicking("Cancel"))  # the first web command moves settings to the profiles
    settings = Settings()
    assert (settings.theme, settings.language, settings.is_shown("history")) == ("dark", "en", True)
    assert SiteFolder(SITE).profile().crawls["/"] == CrawlRequest(
        address=f"{SITE}/", options=OPTIONS, limits=CrawlLimits(depth=3, pages=500, connections=2)
    )
    assert request_in(settings.last_new_crawl) == CrawlRequest(
        folder="/srv/shop/public", reads_the_folder=True, base_url=SITE, options=CrawlOptions(clean_urls=True)
    )


def test_crawl_history():
    stored = SiteFolder(CRAWLED).pages(SiteCopy(f"{CRAWLED}/", f"{CRAWLED}/"))
    dates = {page.url: page.date for page in stored if page.fingerprint}
    assert dates == {f"{CRAWLED}/": None, f"{CRAWLED}/a": PageDate("2025-03-14", "page")}


def test_declined_pages_are_accepted_findings_until_they_are_reopened():
    assert SiteFolder(SITE).profile().accepted == {"missing": {f"{SITE}/thanks"}}
    assert main(["accept", "missing", f"{SITE}/thanks", "--undo"]) == 0
    assert not SiteFolder(SITE).profile().accepts("missing", f"{SITE}/thanks")


def test_a_crawl_that_was_stopped_in_the_window(home):
    for path in home.glob("crawls/*"):
        path.touch()  # one that is over a week old is not offered
    stopped_crawls.tidy_up()
    state = read_state(stopped_crawls.resume_file(CrawlTarget.of(CRAWLED), OPTIONS))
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


def test_a_page_that_has_changed_since_that_releases_crawl_is_dated(site, home):
    (stored,) = home.glob("crawls/*-history.json")
    moved = stored.with_name(f"{short_hash(f'{site.url}/ {site.url}/')}-history.json")
    write_text(moved, stored.read_text("utf-8").replace(CRAWLED, site.url))
    as_then = '<p>This is /</p><a href="/a">link</a><a href="/b">link</a><a href="/account/logout">link</a>'
    site.pages = {"/": page(200, as_then), "/a": linking(text="Other words")}
    assert [page.date and page.date.source for page in crawl(site).listable] == [None, "content"]
    assert not moved.exists()
