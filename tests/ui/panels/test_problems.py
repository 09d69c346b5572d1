import csv

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QPushButton

from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, STATE, URL
from tests.support import SITE, entry, image, sitemap
from tests.ui.driver import choose_in, choosing, click, clicking, fill, lines, named, pick, press, said

FAULTY = sitemap(
    entry("/a", changefreq="Daily"), "/cart", entry("/b c", "03/04/2024"), entry("/d", changefreq="WEEKLY")
)
FREQUENCY_RULE = "Frequency is not one of the seven values"


def test_choosing_a_group_filters_and_fixing_it_is_one_step(app):
    app.open(FAULTY)
    assert app.count_in("Problems", "Frequency") == 2
    app.click_item("Problems", "Frequency")
    assert app.shown == ["/a", "/d"]
    app.click("Fix All 2")
    assert app.column("changefreq") == ["daily", None, None, "weekly"]
    assert len(app.shown) == 4
    assert app.state.stack.count() == 1


def test_f8_goes_round_the_problems_and_skips_notes_which_tint_nothing(app):
    app.open(FAULTY)
    visited = []
    for _ in range(5):
        app.keys("F8")
        visited.append((app.table.currentIndex().row(), app.table.currentIndex().column()))
    assert visited == [(0, FREQUENCY), (2, URL), (2, DATE), (3, FREQUENCY), (0, FREQUENCY)]
    assert app.index(1, URL).data(Qt.ItemDataRole.BackgroundRole) is None


def test_a_fix_that_needs_review_shows_before_and_after_first(app):
    def encode(dialog):
        preview = named(dialog, "Preview").model()
        app.qtbot.waitUntil(lambda: preview.index(0, 3).data() == "/bc")
        assert preview.index(0, 2).data() == "/b c"
        assert app.text == FAULTY
        pick(dialog, "Fix", "Encode")
        click(dialog, "Apply")

    app.open(FAULTY)
    app.fix_rule("URL has a space or an invisible character", encode)
    assert app.paths[2] == "/b%20c"


def test_the_context_menu_fixes_one_cell(app):
    app.open(FAULTY)
    app.click_cell(3, FREQUENCY)
    app.table.customContextMenuRequested.emit(app.table.visualRect(app.index(3, PRIORITY)).center())
    app.do(lambda: choose_in(QApplication.activePopupWidget(), "Change to weekly"))
    assert app.column("changefreq") == ["Daily", None, None, "weekly"]


def test_a_rule_stays_off_for_its_site_only(launch):
    def flagged(app):
        return "frequency-invalid" in {rule.name for rule in app.state.working.checker.counts()}

    def switch_on(dialog):
        rules = dialog.findChild(QListWidget)
        rules.setCurrentItem(rules.findItems(FREQUENCY_RULE, Qt.MatchFlag.MatchExactly)[0])
        rules.setFocus()
        press("Space")
        click(dialog, "OK")

    app = launch()
    app.open(FAULTY)
    app.item_menu("Problems", FREQUENCY_RULE, "Switch the Rule Off")
    assert not flagged(app)
    app = launch()
    app.open(FAULTY.replace("shop.test", "other.test"))
    assert flagged(app)
    app.open(FAULTY)
    assert not flagged(app)
    app.menu("Site", "Rules", switch_on)
    assert flagged(app)


def test_the_site_address_is_editable_and_remembered(app):
    def change(dialog):
        fill(dialog, "Address", "www.shop.test")
        press("Return")

    app.open(sitemap("/a"))
    app.menu("Site", "Site Address", change)
    app.open(sitemap("/a", "/b"))
    assert {rule.name: count for rule, count in app.state.working.checker.counts().items()} == {"url-other-site": 2}


def test_problems_export_as_csv(app, tmp_path):
    app.open(FAULTY)
    app.menu("File", "Export Problems", choosing(tmp_path / "problems.csv"))
    rows = [row[:4] for row in csv.reader((tmp_path / "problems.csv").read_text("utf-8").splitlines())]
    assert rows[:2] == [["URL", "rule", "value", "suggested fix"], [f"{SITE}/a", "frequency-invalid", "Daily", "daily"]]


def test_export_offers_to_fix_go_on_or_cancel_but_save_never_asks(app, tmp_path):
    app.open(FAULTY)
    out = tmp_path / "out.xml"
    app.keys("Ctrl+E", clicking("Export"), clicking("Cancel", "4 errors"))
    assert not out.exists()
    app.keys("Ctrl+E", clicking("Export"), clicking("Apply Safe"), clicking("Export Anyway", "2 errors"), choosing(out))
    assert out.read_text("utf-8") == FAULTY.replace("Daily", "daily").replace("WEEKLY", "weekly")
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()


def test_export_shows_the_rows_with_errors_and_keeps_its_format(app):
    def as_a_table(dialog):
        pick(dialog, "Format", "CSV")
        click(dialog, "Export")

    app.open(sitemap("/a", entry("/b", priority="high")))
    app.keys("Ctrl+E", as_a_table, clicking("Show the Errors", "exported as they are"))
    assert app.shown == ["/b"]
    app.keys("Ctrl+E", clicking("Export"), clicking("Cancel", "exported as they are"))


def test_a_review_points_out_rows_that_may_be_right(app):
    def review(dialog):
        app.qtbot.waitUntil(lambda: "Look closely: 1 row may be right" in said(dialog))
        assert [line[1] for line in lines(dialog, "Preview")] == ["URL", "URL – look closely"]
        click(dialog, "Cancel")

    app.open(sitemap("/a", "/b", "http://shop.test/c", "https://blog.shop.test/d"))
    app.fix_rule("URL has another scheme, host or port than the site", review)


def test_the_main_button_says_how_many_it_fixes_and_then_leads_to_the_rest(app):
    app.open(FAULTY)
    assert "4 errors" in said(named(app.window, "Site"))
    app.click("Fix 2 Safely")
    assert app.notices == "2 problems fixed. 2 problems are left for your review."
    app.qtbot.waitUntil(
        lambda: "Go to the Next Problem" in [one.text() for one in app.window.findChildren(QPushButton)]
    )
    app.click("Go to the Next Problem")
    assert app.table.currentIndex() == app.index(2, URL)


def test_the_entry_panel_names_each_fix_by_its_result(app):
    app.open(FAULTY)
    app.click_cell(2)
    app.click("Change to 2024-03-04")
    assert (app.column("lastmod")[2], app.notices) == ("2024-03-04", "1 problem fixed.")
    app.click_cell(0)
    app.click("Fix all 2")
    assert app.column("changefreq") == ["daily", None, None, "weekly"]


def test_the_entry_panel_never_shows_a_row_that_the_table_hides(app):
    app.open(FAULTY)
    app.click_cell(2)
    for text, title in (("cart", "cart"), ("nowhere", "The selected page appears here")):
        app.filter(text)
        app.settle()
        assert title in said(named(app.window, "Entry"))


def test_stray_text_is_shown_as_itself_and_no_row_is_blamed(app):
    app.open(sitemap("/a", "  spring sale\n", "/b"))
    assert [app.index(place, STATE).data(Qt.ItemDataRole.DecorationRole) for place in (0, 1)] == [None, None]
    app.filter("is:error")
    assert app.shown == []
    app.click_item("Problems", "Stray text")
    assert (app.caret_line, app.table.selected_rows()) == ((6, "spring sale"), [])
    app.click_link("Remove the text")
    assert app.text == sitemap("/a", "/b")


def test_f8_goes_on_in_the_xml_for_what_no_cell_has(app):
    app.open(sitemap(entry("/a", priority="7"), "/b", "the end\n"))
    app.keys("F8")
    assert (app.views.name, app.table.currentIndex()) == ("table", app.index(0, PRIORITY))
    visited = []
    for key in ("F8", "F8", "Shift+F8"):
        app.keys(key)
        visited.append(app.caret_line[1])
    assert visited == ["the end", "<priority>7</priority>", "the end"]


def test_next_problem_lifts_a_filter_that_hides_every_problem(app):
    app.open(sitemap("/a", entry("/b", priority="7")))
    app.filter("/a")
    app.keys("F8")
    assert (app.shown, app.table.current_row) == (["/a", "/b"], 1)


def test_a_fault_in_an_images_address_is_named_and_mended_in_the_panel(app):
    app.open(sitemap("/a", entry("/b", extra=image("http://localhost:3000/b.jpg"))))
    app.click_cell(1)
    app.settle()
    assert "In an image" in said(app.window)
    app.click("Use the site's address")
    assert app.text == sitemap("/a", entry("/b", extra=image(f"{SITE}/b.jpg")))
