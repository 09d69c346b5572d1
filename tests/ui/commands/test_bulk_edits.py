"""The jobs that people bulk edit for, done in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from editor.cli.main import main
from editor.ui.dialogs.priority_chart import PriorityChart
from editor.ui.table.columns import DATE, FREQUENCY, URL
from tests.support import SITE, entry, image, sitemap
from tests.ui.driver import by_the_method, choosing, click, clicking, fill, lines, named, pick, press, said, type_in

STAGING = "http://staging.shop.test"
CLICKS = f'Top pages,Clicks,Position\n{SITE}/,900,1\n{SITE}/pricing/,"1,200",2\n{SITE}/blog/old,3,9\n{SITE}/gone,5,4\n'


def site(*more, base=SITE):
    alternate = f'<xhtml:link xmlns:xhtml="http://www.w3.org/1999/xhtml" hreflang="de" href="{base}/de/"/>'
    return sitemap(
        entry(f"{base}/", extra=image(f"{base}/logo.png") + alternate),
        entry(f"{base}/pricing", priority="0.5"),
        entry(f"{base}/blog/old", "2019-06-01", priority="0.8"),
        entry(f"{base}/blog/new", "2024-06-01", priority="0.8"),
        *more,
    )


def old_posts_to_three_tenths(app):
    def answer(dialog):
        fill(dialog, "Priority", "0.3")
        app.qtbot.waitUntil(lambda: dialog.plan is not None)
        assert "will be changed" in said(dialog)
        assert "0.3: 0 to" in dialog.findChild(PriorityChart).accessibleDescription()
        press("Return")

    app.filter("path:/blog/* lastmod<2020-01-01")
    app.menu("Bulk", "Priority", answer)
    app.filter("")


def by_depth_but_for_pricing(app):
    app.filter("-path:/pricing")
    app.menu("Bulk", "Priority", by_the_method("By depth", clicking("Apply")))
    app.filter("")

    def rule(dialog):
        type_in("pricing")
        press("Tab")
        type_in("1.0")
        app.qtbot.waitUntil(lambda: "1 row " in said(dialog.form))
        press("Return")

    app.menu("Bulk", "Priority", by_the_method("By a list", rule))


def staging_to_live(app):
    def answer(dialog):
        assert named(dialog, "From", QLineEdit).text() == STAGING
        fill(dialog, "To", SITE)
        press("Return")

    app.menu("Bulk", "Change URLs/Move Site", answer)


def rank_by_clicks(app):
    def answer(dialog):
        fill(dialog, "Priorities", "1.0 0.6 0.2")
        app.qtbot.waitUntil(lambda: dialog.plan is not None)
        assert "Matched 3 rows. Without a number: 1 row. Numbers that found no row: 1." in said(dialog)
        press("Return")

    app.menu(
        "Bulk",
        "Priority",
        by_the_method("By visitors", clicking("Choose a Table")),
        choosing(app.write(CLICKS, "Pages.csv")),
        answer,
    )


def test_blog_posts_older_than_2020_to_three_tenths(app):
    app.open(site())
    old_posts_to_three_tenths(app)
    assert app.text == site().replace("0.8", "0.3", 1)
    assert app.state.stack.count() == 1


def test_priority_by_depth_but_pricing_stays_at_one(app):
    app.open(site())
    by_depth_but_for_pricing(app)
    assert app.column("priority") == ["1.0", "1.0", "0.6", "0.6"]


def test_staging_to_live_with_images_and_hreflang(app):
    app.open(site(base=STAGING))
    staging_to_live(app)
    assert app.text == site()
    app.keys("Ctrl+Z")
    assert app.text == site(base=STAGING)


def test_rank_by_clicks(app):
    app.open(site())
    rank_by_clicks(app)
    assert app.column("priority") == ["0.6", "1.0", "0.2", "0.8"]


def test_save_all_that_and_replay_it_on_a_regenerated_file(app, tmp_path):
    recipe = tmp_path / "edits.toml"
    app.open(site(base=STAGING))
    for job in (staging_to_live, by_depth_but_for_pricing, rank_by_clicks, old_posts_to_three_tenths):
        job(app)
    app.edit(3, DATE, "2024-07-01")
    app.edit(1, URL, f"{SITE}/prices")
    app.click_cell(1)
    app.keys("Ctrl+Return")
    type_in("added")
    press("Return")
    app.click_cell(2, FREQUENCY)
    press("F2", "End", "Return")
    app.menu("Bulk", "Recipes/Save Recipe", clicking("Save"), choosing(recipe))

    def confirm(dialog):
        app.qtbot.waitUntil(lambda: dialog.plan is not None)
        assert named(dialog, "Notes").findItems("Kept 1 newer date", Qt.MatchFlag.MatchContains)
        press("Return")

    regenerated = site(entry(f"{STAGING}/blog/older", "2017-01-01"), base=STAGING).replace("2024-06-01", "2025-01-01")
    path = app.open(regenerated, clicking("Don't Save"), name="next.xml")
    app.menu("Bulk", "Recipes/Apply Recipe", choosing(recipe), confirm)
    assert [(path, *row[1:]) for path, row in zip(app.paths, app.rows, strict=True)] == [
        ("/", None, None, "0.6"),
        ("/prices", None, None, "1.0"),
        ("/added", None, "never", None),
        ("/blog/old", "2019-06-01", None, "0.3"),
        ("/blog/new", "2025-01-01", None, "0.6"),
        ("/blog/older", "2017-01-01", None, "0.3"),
    ]
    assert main(["edit", str(path), "--recipe", str(recipe), "-o", str(tmp_path / "out.xml")]) == 0
    assert (tmp_path / "out.xml").read_text("utf-8") == app.text
    app.keys("Ctrl+Z")
    assert app.text == regenerated


ODD = sitemap(entry("/b?utm_source=x", "2024-05-01T10:00:00"), entry("/a/", priority="0.2"), "/a")


@pytest.mark.parametrize(
    ("item", "prepare", "field", "expected"),
    [
        ("Priority", by_the_method("Raise", clicking("Lower")), "priority", ["0.4", "0.1", "0.4"]),
        ("Frequency", lambda dialog: pick(dialog, "Frequency", "daily"), "changefreq", ["daily"] * 3),
        ("Dates", lambda dialog: click(dialog, "Clear the dates"), "lastmod", [None] * 3),
        ("Dates", by_the_method("Cut", lambda _: None), "lastmod", ["2024-05-01", None, None]),
        (
            "Dates",
            by_the_method("Add", lambda dialog: fill(dialog, "Zone", "z")),
            "lastmod",
            ["2024-05-01T10:00:00Z", None, None],
        ),
        ("Find and Replace", lambda _: type_in("?utm_source=x"), "loc", ["/b", "/a/", "/a"]),
        ("URLs/Tidy URLs", lambda dialog: click(dialog, "Add it"), "loc", ["/b/", "/a/", "/a/"]),
        ("URLs/Merge Duplicates", lambda dialog: pick(dialog, "Keep", "the last"), "loc", ["/b?utm_source=x", "/a"]),
        ("Reorder", lambda _: None, "loc", ["/a", "/a/", "/b?utm_source=x"]),
    ],
)
def test_each_dialog_makes_one_undoable_step(app, item, prepare, field, expected):
    def answer(dialog):
        prepare(dialog)
        click(dialog, "Apply")

    app.open(ODD)
    app.menu("Bulk", item, answer)
    assert (app.paths if field == "loc" else app.column(field)) == expected
    app.keys("Ctrl+Z")
    assert app.text == ODD


def test_applying_a_crawl(app):
    app.open(sitemap("/a", "/dead", "/moved"))
    crawl = app.write(f"Address,Status Code,Redirect URL\n{SITE}/dead,404,\n{SITE}/moved,301,{SITE}/b\n", "crawl.csv")
    app.menu("Bulk", "Change URLs/Apply a Crawl", choosing(crawl), clicking("Apply"))
    assert app.paths == ["/a", "/b"]


@pytest.mark.parametrize("failure", ["404,,", "200,,noindex", f"302,{SITE}/maintenance,"])
def test_a_crawl_export_of_a_site_wide_failure_drops_nothing_unasked(app, failure):
    def answer(dialog):
        assert "3 of 4 pages on shop.test fail alike" in said(dialog)
        click(dialog, "Apply")

    app.open(sitemap("/a", "/b", "/c", "/d"))
    failing = "".join(f"{SITE}/{name},{failure},\n" for name in "abc")
    crawl = f"Address,Status Code,Redirect URL,Meta Robots 1,Last Modified\n{failing}{SITE}/d,200,,,2024-01-02"
    app.menu("Bulk", "Change URLs/Apply a Crawl", choosing(app.write(crawl, "crawl.csv")), answer)
    assert (app.paths, app.column("lastmod")[3]) == (["/a", "/b", "/c", "/d"], "2024-01-02")


def test_a_crawl_with_ambiguous_dates_asks_for_their_order(app):
    def answer(dialog):
        assert "Choose their order" in said(dialog)
        pick(dialog, "Date order", "Day first")
        click(dialog, "Apply")

    app.open(sitemap("/a", "/gone"))
    crawl = f"Address,Status Code,Last Modified\n{SITE}/a,200,03/04/2024\n{SITE}/gone,404,\n"
    app.menu("Bulk", "Change URLs/Apply a Crawl", choosing(app.write(crawl, "crawl.csv")), answer)
    assert app.rows == [(f"{SITE}/a", "2024-04-03", None, None)]


def previewing(app, *expected, prepare=lambda _: None):
    def answer(dialog):
        prepare(dialog)
        app.qtbot.waitUntil(lambda: [line[1:] for line in lines(dialog, "Preview")] == list(expected))
        press("Escape")

    return answer


def test_the_preview_shows_where_long_urls_differ(app):
    def replace(dialog):
        type_in("equipment")
        fill(dialog, "Replace with", "gear")

    app.open(sitemap("/shop/outdoor/equipment/boots-for-winter-and-for-spring", "/equipment"))
    long, short = (
        ["URL", "…/equipment/boots-for-w…", "…/gear/boots-for-w…"],
        ["URL", "/equipment", "/gear"],
    )
    app.keys("Ctrl+H", previewing(app, long, short, prepare=replace))


def test_the_preview_names_the_duplicate_that_stays(app):
    app.open(sitemap("/b", entry("/a", "2023-05-13"), entry("/a", "2024-02-02")))
    line = ["Deleted", "2024-02-02", "Row 2 stays: 2023-05-13"]
    app.menu("Bulk", "Change URLs/Merge Duplicates", previewing(app, line))
    app.fix_rule("URL is listed twice", previewing(app, line))


def test_one_clicked_cell_is_the_scope_only_while_there_is_no_filter(app):
    app.open(sitemap("/a1", "/a2", "/b"))
    app.filter("/a")
    app.click_cell(0)
    app.keys("Ctrl+P", clicking("Apply"))
    assert app.column("priority") == ["0.5", "0.5", None]
    app.filter("")
    app.click_cell(1)
    app.keys("Ctrl+P", lambda dialog: (fill(dialog, "Priority", "0.9"), press("Return")))
    assert app.column("priority") == ["0.5", "0.9", None]


def test_set_date_opens_with_nothing_to_apply(app):
    def hurry(dialog):
        press("Return")
        assert dialog.isVisible()
        assert not dialog.confirm.isEnabled()
        press("Escape")

    app.open(ODD)
    app.click_cell(0)
    app.menu("Bulk", "Dates", hurry)
    assert app.text == ODD
