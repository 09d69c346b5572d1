"""A site move in the window, with keys and clicks."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from editor.moves.decisions import kept_decisions
from editor.ui.moves.workbench import Workbench
from editor.ui.table.columns import URL
from editor.ui.widgets.lists.count_list import CountList
from tests.servers.site import behind, html, redirect
from tests.support import SITE, sitemap
from tests.ui.accessibility import nameless, repeated_letters
from tests.ui.driver import LEFT, choosing, click, clicking, filling, lines, named, pick, press, said, type_in

GUIDES = ("roses", "tulips", "leeks")
OLD = sitemap("/", "/delivery", "/gift-ideas", "/faq-winter", "/jobs", "/sale", *(f"/guides/{name}" for name in GUIDES))
NEW = sitemap(
    "/", "/delivery-times", "/gift-cards", "/gift-sets", "/winter", "/team", *(f"/learn/{name}" for name in GUIDES)
)


class Bench:
    def __init__(self, app):
        self.app = app
        app.qtbot.waitUntil(lambda: self.window is not None)
        self.window.resize(1280, 760)  # the offscreen platform's screen is smaller than any real one
        self.focus()

    @property
    def window(self):
        shown = (one for one in QApplication.topLevelWidgets() if isinstance(one, Workbench) and one.isVisible())
        return next(shown, None)

    def focus(self):
        self.window.activateWindow()
        self.app.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.window)

    def do(self, act, *answers):
        self.app.do(lambda: (self.focus(), act()), *answers)
        self.app.qtbot.waitUntil(lambda: not self.window.jobs.is_busy)
        self.focus()

    def keys(self, shortcut, *answers):
        self.do(lambda: press(shortcut), *answers)

    def click_line(self, name, text, x=80):
        listed = named(self.window, name, CountList)
        place = [line.text for line in listed.lines].index(text)
        QTest.mouseClick(listed.viewport(), LEFT, pos=QPoint(x, listed.visualItemRect(listed.item(place)).center().y()))

    @property
    def counts(self):
        return {line.text: line.total for line in named(self.window, "Pages", CountList).lines if line.total}

    @property
    def rows(self):
        return [" → ".join(line) for line in lines(self.window, "Old pages")]


def start(app, old=OLD, new=NEW):
    app.open(new)
    app.menu("Site", "Site Move", filling({"Old site": str(app.write(old, "old.xml"))}))
    return Bench(app)


def exporting(app, kind, path, saying=""):
    def answer(dialog):
        pick(dialog, "For", kind)
        assert saying in said(dialog) and named(dialog, "Rules", QPlainTextEdit).toPlainText()
        app.expect(choosing(path))
        click(dialog, "Export")

    return answer


@pytest.fixture
def bench(app):
    return start(app)


def test_each_page_takes_one_key_and_each_key_can_be_undone(bench):
    assert bench.counts == {"To decide": 3, "No match": 2, "Sure": 3}
    assert bench.rows[0] == "/delivery → /delivery-times" and "Shares “delivery”" in said(bench.window)
    press("Return", "2", "G")
    assert bench.counts == {"No match": 2, "Accepted": 2, "Gone for good": 1, "Sure": 3}
    bench.click_line("Pages", "No match")
    type_in("\nTEA\n")
    press("L")
    bench.click_line("Pages", "Accepted")
    assert bench.rows == ["/delivery → /delivery-times", "/gift-ideas → /gift-sets", "/jobs → /team"]
    press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert bench.rows == ["/faq-winter → /winter"] and "Undone: Marked /faq-winter" in said(bench.window)
    press("Ctrl+Y")
    assert bench.counts == {"No match": 2, "Accepted": 2, "Gone for good": 1, "Sure": 3}


def test_the_workbench_and_its_dialogs_can_be_read_out(bench):
    def inspect(dialog):
        assert nameless(dialog) == []
        press("Escape")

    assert nameless(bench.window) == []
    for heading in bench.window.menuBar().actions():
        assert repeated_letters(action.text() for action in heading.menu().actions()) == []
    for shortcut in ("Ctrl+E", "F5"):
        bench.keys(shortcut, inspect)


def test_the_mouse_accepts_one_page_even_with_a_double_click(bench):
    pages = bench.window.board.pages
    QTest.mouseClick(pages.viewport(), LEFT, pos=pages.button_of(0).center())
    QTest.mouseDClick(pages.viewport(), LEFT, pos=pages.button_of(0).center())
    assert bench.counts["Accepted"] == 1
    QTest.mouseClick(named(bench.window, "/gift-sets"), LEFT)
    click(bench.window, "Gone for good")
    assert bench.counts == {"No match": 2, "Accepted": 2, "Gone for good": 1, "Sure": 3}


def test_several_pages_go_to_a_typed_address_and_escape_decides_nothing(bench):
    press("Shift+End")
    assert "3 pages" in said(bench.window)
    type_in("/g")
    press("Escape")
    assert bench.counts["To decide"] == 3
    type_in("/https://else.test/help\n")
    press("Ctrl+F")
    type_in("gift\n")
    assert bench.rows == ["/gift-ideas → https://else.test/help"]
    press("Backspace", "Ctrl+F", "Escape")
    assert bench.rows == ["/gift-ideas → /gift-cards"]
    assert bench.counts == {"To decide": 1, "No match": 2, "Accepted": 2, "Sure": 3}


def test_sure_pairs_are_folded_and_a_pattern_can_be_switched_off(bench):
    bench.click_line("Pages", "Sure")
    assert bench.rows == ["/guides/ → /learn/"]
    press("Return")
    assert bench.rows == [f"/guides/{name} → /learn/{name}" for name in GUIDES]
    bench.click_line("Patterns", "/guides/ → /learn/", x=14)
    assert bench.counts == {"To decide": 6, "No match": 2}
    press("Ctrl+Z")
    assert bench.counts["Sure"] == 3


def test_decisions_outlive_the_window_and_a_newer_sitemap(app, bench):
    press("Return", "Return")
    newer = app.write(NEW.replace("gift-cards", "gift-boxes"), "newer.xml")
    bench.keys("Ctrl+O", filling({"New site": str(newer)}))
    assert bench.counts == {"To decide": 1, "No match": 3, "Accepted": 1, "Sure": 3}
    assert "you chose for 1 page is no longer listed" in said(bench.window)
    press("G")
    app.window.close()
    assert bench.window is None and len(kept_decisions(SITE).pages) == 3


def test_decisions_that_cannot_be_kept_are_not_lost_unasked(app, bench, home):
    (home / "sites").write_text("in the way")
    press("Return")
    app.qtbot.waitUntil(lambda: "can't be kept" in said(bench.window))
    bench.do(bench.window.close, clicking("Cancel", "could not be kept"))
    (home / "sites").unlink()
    assert bench.window.close() and len(kept_decisions(SITE).pages) == 1


def test_import_and_export(app, bench, tmp_path):
    bench.keys("Ctrl+I", choosing(app.write("from,to\n/jobs,/team\n/sale,410\n", "decided.csv")))
    assert "Took 2 decisions." in said(bench.window)
    bench.keys("Ctrl+E", exporting(app, "Netlify", tmp_path / "_redirects", saying="3 pages get no redirect yet"))
    assert (
        "/jobs /team 301\n/sale /404.html 410\n/guides/* /learn/:splat 301\n" in (tmp_path / "_redirects").read_text()
    )
    assert "Wrote _redirects: 5 redirects" in said(bench.window)
    bench.do(lambda: press("Alt+F") or app.choose("Sitemap of Old"), choosing(tmp_path / "old-urls.xml"))
    assert (tmp_path / "old-urls.xml").read_text().count("<loc>") == 5


def test_the_last_redirects_can_be_withdrawn_from_the_file(app, bench, tmp_path):
    bench.keys("Ctrl+E", exporting(app, "nginx", tmp_path / "r.conf"))
    bench.click_line("Patterns", "/guides/ → /learn/", x=14)
    bench.keys("Ctrl+E", exporting(app, "nginx", tmp_path / "r.conf"))
    assert "3 earlier redirects are removed" in said(bench.window) and "301" not in (tmp_path / "r.conf").read_text()


def test_verify_asks_for_the_password_and_exports_a_report(app, site, tmp_path):
    site.pages = {f"/learn/{name}": behind("Basic bWU6c2VjcmV0", html(name)) for name in GUIDES}
    site.pages |= {f"/guides/{name}": redirect(f"/learn/{name}", 302 if name == "leeks" else 301) for name in GUIDES}

    def read(dialog):
        assert "2 of 3 old addresses work" in said(dialog) and "5 pages get no redirect yet" in said(dialog)
        assert lines(dialog, "Faults") == [["Temporary redirects", "/guides/leeks", "/guides/leeks 302 → /learn/leeks"]]
        app.expect(choosing(tmp_path / "move.pdf"))
        click(dialog, "Export Report")
        app.qtbot.waitUntil((tmp_path / "move.pdf").exists)
        click(dialog, "Close")

    bench = start(app, site.own(OLD), site.own(NEW))
    bench.keys("F5", clicking("Verify", site.url[7:]), filling({"User name": "me", "Password": "secret"}), read)
    assert (tmp_path / "move.pdf").read_bytes().startswith(b"%PDF")


def test_a_side_that_cannot_be_read_is_asked_for_again_with_no_sitemap_open(app):
    old, cut, new = (str(app.write(*file)) for file in ((OLD, "old.xml"), (NEW[:-60], "cut.xml"), (NEW, "new.xml")))
    first = filling({"Old site": old, "New site": cut})
    app.menu("Site", "Site Move", first, clicking("OK", "The new site: It is cut off"), filling({"New site": new}))
    assert Bench(app).counts["Sure"] == 3


def test_export_offers_redirects_for_changed_urls_and_leaves_deleted_rows_to_the_user(app, tmp_path):
    app.open(sitemap("/", "/people", "/a", "/b", "/team.html", "/winter-sale"))
    for place, path in ((1, "/between"), (1, "/team"), (2, "/b"), (3, "/a")):
        app.edit(place, URL, SITE + path)
    app.keys("Ctrl+S")
    app.select(4, 5, URL)
    app.keys("Ctrl+-")
    export = exporting(app, "A table", tmp_path / "moves.csv", saying="2 deleted rows get no redirect")
    app.keys("Ctrl+E", clicking("Export Its Redirect", "You have changed 1 URL."), export)
    assert (tmp_path / "moves.csv").read_text().split() == ["from,to", f"{SITE}/people,{SITE}/team"]
    app.keys("Ctrl+E", clicking("Export Its Redirect"), clicking("Decide"))
    bench = Bench(app)
    assert bench.counts == {"To decide": 1, "No match": 1, "Sure": 1}
    press("Return")
    bench.keys("Ctrl+E", exporting(app, "A table", tmp_path / "more.csv"))
    assert f"{SITE}/team.html,{SITE}/team" in (tmp_path / "more.csv").read_text()
