import threading
import urllib.request

import pytest
from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QListWidget

from editor.operations.recipes.recipe_files import Recipe, recipe_text, replay
from editor.operations.recipes.steps import Step
from editor.operations.values.fields import Set
from editor.ui.state import recovery
from editor.ui.state.recovery_copy import Manifest
from editor.ui.table.columns import CLICKS, POSITION, PRIORITY, STATUS
from editor.web import indexnow
from editor.web.transport.threads import in_a_thread
from tests.servers.google import CLIENT_SECRET, REFRESH_TOKEN
from tests.servers.sftp import PASSWORD, USER
from tests.servers.site import behind, html, page, redirect
from tests.support import SITE, entry, index_of, sitemap, stored
from tests.ui.driver import choosing, click, clicking, filling, lines, named, press, said, type_in


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(address := url.toString(QUrl.ComponentFormattingOption.FullyEncoded))
        if "/auth?" in address:
            in_a_thread(lambda: urllib.request.urlopen(address).close())


@pytest.fixture
def browser(qapp):
    QDesktopServices.setUrlHandler("http", browser := Browser(), "open")
    yield browser
    QDesktopServices.unsetUrlHandler("http")


def column(app, number):
    return [app.index(place, number).data() for place in range(app.table.model().rowCount())]


def test_open_from_the_web_and_save(app, launch, site, tmp_path):
    address = site.put("maps/index.xml", index_of("maps/a.xml"))
    site.put("maps/a.xml", sitemap("/maps/a?x&y", "/b"))
    site.put("robots.txt", f"Sitemap: {address}")

    def mistyping(dialog):
        type_in("ftp://shop.test")
        press("Return")
        assert "Only http and https" in said(dialog)
        filling({"Address": site.url})(dialog)

    app.keys("Ctrl+Shift+O", mistyping)
    assert app.window.windowTitle().startswith("index.xml")
    assert "1 repair to open this file. The file on the site" in app.notices
    app.edit(1, PRIORITY, "0.9")
    app.keys("Ctrl+S", choosing(tmp_path / "index.xml"))
    assert "<priority>0.9" in (tmp_path / "a.xml").read_text("utf-8")
    assert "<lastmod>" in (tmp_path / "index.xml").read_text("utf-8")
    again = launch()
    again.keys("Ctrl+O", choosing(tmp_path / "index.xml"))
    again.filter("rule:url-out-of-scope")
    assert again.shown == [f"{site.url}/b"]


def test_a_site_behind_a_password(app, site, home):
    site.pages["/sitemap.xml"] = behind("Basic YW5uOnNlY3JldA==", page(200, sitemap("/a")))
    login = {"User name": "ann", "Password": "secret"}
    app.keys(
        "Ctrl+Shift+O",
        filling({"Address": site.url}),
        filling(login | {"Password": "wrong"}, saying="asks for"),
        filling(login, saying="did not accept"),
    )
    app.edit(0, PRIORITY, "0.1")
    app.window.page.recovery.write()
    app.qtbot.waitUntil(lambda: any(home.rglob("manifest.json")))
    assert b"secret" not in stored(home)
    manifest = recovery.msgspec.json.decode(next(home.rglob("manifest.json")).read_bytes(), type=Manifest)
    assert (manifest.files[0].address, manifest.files[0].source.name) == (f"{site.url}/sitemap.xml", "sitemap.xml")


def test_pages_are_checked_beside_the_editing_and_can_be_stopped_and_continued(app, site):
    gate = threading.Event()
    site.pages |= {"/a": html(), "/new": html(), "/old": redirect("/new")}
    site.pages["/held"] = lambda request: gate.wait(30) and html()(request)
    app.open(site.own(sitemap("/a", "/old", "/gone", "/held")))
    app.keys("F5", clicking("Start", saying=f"contact {site.url[7:]} (4 pages)"))
    app.qtbot.waitUntil(lambda: column(app, STATUS) == ["OK", "Redirects (301)", "Dead (404)", ""])
    app.edit(0, PRIORITY, "0.7")
    assert app.column("priority")[0] == "0.7"
    click(app.window, "Stop")
    app.qtbot.waitUntil(lambda: "Stopped, with 1 page to go" in app.notices)
    gate.set()
    click(app.window, "Continue")
    app.qtbot.waitUntil(lambda: "Checked 4 pages. OK: 2" in app.notices)
    assert site.paths.count("/a") == 1

    app.click_item("Status", "Dead")
    assert app.shown == [f"{site.url}/gone"]
    app.filter("")
    for rule in ("Page redirects", "Page is gone"):
        app.fix_rule(rule, clicking("Apply"))
    assert app.shown == [site.url + path for path in ("/a", "/new", "/held")]
    assert column(app, STATUS) == ["OK"] * 3
    recipe = recipe_text([step for _, steps in app.state.history() for step in steps])
    assert f'loc = "{site.url}/new"' in recipe
    assert 'operation = "delete"' in recipe


def test_opening_another_file_ends_the_check(app, site):
    site.otherwise = lambda request: site.closing.wait(30)
    app.open(site.own(sitemap("/a")))
    app.keys("F5", clicking("Start"))
    app.open(sitemap("/b"), name="other.xml")
    assert app.table.isColumnHidden(STATUS)
    assert "Checking" not in said(app.window)


def test_publish_announce_and_roll_back(app, site, server, engines, secrets, home):
    def reviewing(dialog):
        assert [line[:2] for line in lines(dialog, "Differences")] == [
            ["Removed", f"{site.url}/left"],
            ["Added", f"{site.url}/b"],
        ]
        click(dialog, "Publish")

    address = site.put("sitemap.xml", old := sitemap("/a", "/left"))
    app.open(site.own(sitemap("/a", "/b")))
    where = {"Server": f"127.0.0.1:{server.port}", "User name": USER, "Folder": "/"}
    app.keys(
        "Ctrl+U",
        filling(where, f"By {server.url[:4].upper()}"),
        reviewing,
        clicking("Publish Anyway", saying="1 of the 2 live URLs would go"),
        clicking("Trust", saying=server.fingerprint),
        filling({"Password": "wrong"}, "Keep it"),
        filling({"Password": PASSWORD}, "Keep it", saying="did not accept"),
    )
    assert (site.folder / "sitemap.xml").read_text("utf-8") == app.text
    assert "serves what was published" in app.notices
    click(app.window, "Copy the Line")
    assert QApplication.clipboard().text() == f"Sitemap: {address}"

    steps = clicking("Announce 2 URLs"), clicking("Publish the Key File"), clicking("Publish")
    app.do(lambda: click(app.window, "Announce to IndexNow"), *steps)
    assert "IndexNow received 2 URLs" in app.notices
    assert sorted(secrets.values()) == sorted([PASSWORD, engines.heard()[0]["key"]])
    assert not any(secret.encode() in stored(home) for secret in secrets.values())

    app.menu("Site", "Roll Back", clicking("Roll Back"))
    assert (site.folder / "sitemap.xml").read_text("utf-8") == site.own(old)
    app.menu("Site", "Roll Back", clicking("OK", saying="has not been published"))


def test_publish_to_a_folder_that_is_not_served(app, site, tmp_path):
    (tmp_path / "out").mkdir()
    app.open(site.own(sitemap(entry("/a", priority="high"))))
    app.keys("Ctrl+U", filling({"Folder": str(tmp_path / "out")}, "To a folder"), clicking("Publish", saying="1 error"))
    assert (tmp_path / "out/sitemap.xml").read_text("utf-8") == app.text
    assert "can't be fetched" in app.notices


def test_announce_against_an_older_file_without_a_keyring(app, site, engines, no_keyring, tmp_path):
    def uploading(dialog):
        choosing(site.folder / "my-own-key.txt")(dialog)

    app.open(site.own(sitemap("/a", "/b")))
    older = app.write(site.own(sitemap("/a")), "older.xml")
    answers = clicking("Continue"), clicking("Compare"), choosing(older), filling({"Key": "my-own-key"})
    app.menu("Site", "Announce", *answers, clicking("Save It"), uploading)
    app.do(lambda: click(app.window, "Announce Now"))
    assert engines.heard()[0]["urlList"] == [f"{site.url}/b"]
    assert indexnow.recall_key(site.url) == "my-own-key"


def test_register_without_credentials(app, google, browser):
    app.open(sitemap("/a"))
    app.menu("Site", "Register with Google", clicking("Continue"))
    assert QApplication.clipboard().text() == f"{SITE}/sitemap.xml"
    assert browser.opened == [f"{google.url}/console/sitemaps?resource_id=https%3A%2F%2Fshop.test%2F"]
    click(app.window, "Open the Domain Property")
    assert browser.opened[1].endswith("resource_id=sc-domain%3Ashop.test")
    assert not google.requests


def test_sign_in_submit_and_remove(app, google, browser, tmp_path, home):
    def managing(dialog):
        app.qtbot.waitUntil(lambda: "No sitemap has been submitted" in said(dialog))
        click(dialog, "Submit")
        app.qtbot.waitUntil(lambda: "Submitted https" in said(dialog))
        assert lines(dialog, "Sitemaps") == [[f"{SITE}/sitemap.xml", "Pending", "", "2026-03-02", ""]]
        named(dialog, "Sitemaps").selectRow(0)
        app.expect(clicking("Remove"))
        click(dialog, "Remove the Selected")
        app.qtbot.waitUntil(lambda: "Removed." in said(dialog))
        click(dialog, "Close")

    app.open(sitemap("/a"))
    app.menu("Site", "Google Search Console/Sign In", clicking("Choose"), choosing(google.client_file(tmp_path)))
    app.menu("Site", "Register with Google", clicking("Continue"), managing)
    app.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None)
    assert [request.method for request in google.requests if "/sitemaps/" in request.path] == ["PUT", "DELETE"]
    assert not any(secret.encode() in stored(home) for secret in (REFRESH_TOKEN, CLIENT_SECRET))
    google.properties = {}
    app.menu("Site", "Register with Google", clicking("Add the Site", saying="not among"))
    assert browser.opened[-1] == f"{google.url}/console/welcome"
    app.menu("Site", "Google Search Console/Sign Out")
    app.menu("Site", "Google Search Console/Properties", clicking("Cancel", saying="Sign in"))


def test_statistics_queries_and_inspection(app, google, tmp_path):
    google.figures = {f"{SITE}/caf%C3%A9": (1500, 9000, 1.25), f"{SITE}/b": (3, 40, 9), f"{SITE}/lost": (7, 70, 4)}
    google.queries = {None: {"<b>shoes": (9, 90, 2)}, f"{SITE}/b": {"boots": (3, 40, 9)}}
    app.open(sitemap("/b", "/café", "/c"))
    signing_in = clicking("Choose"), choosing(google.key_file(tmp_path))
    app.menu("Site", "Google Search Console/Get Search Statistics", clicking("Get"), *signing_in)
    assert (column(app, CLICKS), column(app, POSITION)) == (["3", "1,500", ""], ["9.0", "1.2", ""])
    assert lines(app.window, "Report") == [[f"{SITE}/lost", "7", "70", "4.0"]]
    click(app.window, "Add to the Sitemap")
    assert (app.paths[-1], lines(app.window, "Report")) == ("/lost", [])
    app.menu("Site", "Google Search Console/Priority by Clicks", clicking("Apply"))
    assert app.column("priority") == ["0.2", "1.0", None, "0.6"]
    app.table.sortByColumn(CLICKS, Qt.SortOrder.DescendingOrder)
    assert app.shown == ["/café", "/lost", "/b", "/c"]
    app.filter("clicks<5")
    app.click_cell(0, CLICKS)
    app.keys("Del")
    assert app.shown == ["/b", "/c"]
    assert (
        "changed 2 rows" in replay(app.state.working, Recipe([Step(Set("changefreq", "never"), "clicks<5")])).report[0]
    )

    named(app.window, "Reports", QListWidget).setCurrentRow(0)
    assert lines(app.window, "Report")[0][0] == "<b>shoes"
    app.click_cell(0)
    app.do(lambda: click(app.window, "For the Current Page"))
    assert lines(app.window, "Report")[0][0] == "boots"
    app.keys("Ctrl+A")
    app.menu("Site", "Google Search Console/Inspect")
    assert [line[1] for line in lines(app.window, "Report")] == ["Yes", "No"]
