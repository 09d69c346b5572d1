"""Tasks that webmasters come with, done with keys and clicks in both themes, in a large and a small window."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLabel, QToolButton

from editor.ui.table.columns import FILE, URL
from tests.support import SITE, entry, index_of, sitemap
from tests.ui.driver import choosing, fill, press, said, type_in


@pytest.fixture(params=[("Light", 1440, 860), ("Dark", 1440, 860), ("Light", 1100, 650), ("Dark", 1100, 650)], ids=str)
def desk(request, app):
    name, *size = request.param
    app.menu("View", f"Theme/{name}")
    app.window.resize(*size)
    yield app
    assert app.window.size().toTuple() == tuple(size)


def assert_nothing_is_cut(app):
    app.settle()
    for area in app.window.findChildren(QAbstractScrollArea):
        assert not area.horizontalScrollBar().isVisible(), area
    for label in (*app.window.findChildren(QLabel), *app.window.findChildren(QAbstractButton)):
        if label.isVisible() and label.text() and not getattr(label, "wordWrap", bool)():
            assert label.width() >= label.sizeHint().width(), label.text()
    if app.views.name == "table":
        widths = [app.table.columnWidth(column) for column in range(app.table.model().columnCount())]
        assert max(widths) == widths[URL]
        assert sum(widths) <= app.table.viewport().width()
        assert all(app.is_shown(name) for name in ("Site", "Entry", "Bulk edit: More"))
        assert any(
            one.accessibleName().startswith("Delete ") and one.isVisible()
            for one in app.window.findChildren(QToolButton)
        )


def test_a_ten_page_sitemap_from_nothing(desk, tmp_path):
    desk.click("New sitemap")
    type_in(f"{SITE}/\t2025-03-14\td\t1.0\n/about\ncontact\n")
    desk.paste(f"{SITE}/pricing")
    press("Return")
    desk.paste("\n".join(f"/blog/{number}" for number in range(6)))
    desk.click_item("Folders", "blog/")
    desk.bulk_bar("Priority", "0.6")
    assert_nothing_is_cut(desk)
    desk.keys("Ctrl+S", choosing(tmp_path / "new.xml"))
    blog = (entry(f"/blog/{number}", priority="0.6") for number in range(6))
    expected = sitemap(entry("/", "2025-03-14", "daily", "1.0"), "/about", "/contact", "/pricing", *blog)
    assert (tmp_path / "new.xml").read_text("utf-8") == expected


def test_an_error_on_line_23_of_a_broken_file(desk):
    text = sitemap("/a?b&c", *(f"/{number}" for number in range(5)), entry("/late", "14/03/2025"))
    path = desk.open(text)
    desk.go_to_line("23")
    assert desk.caret_line == (23, "<lastmod>14/03/2025</lastmod>")
    assert_nothing_is_cut(desk)
    desk.click_link("Change to 2025-03-14")
    desk.switch_to("changes")
    assert "Saving will change 2 lines 1 repair, 1 edit" in said(desk.views)
    assert_nothing_is_cut(desk)
    desk.click("Save", within=desk.views)
    assert path.read_text("utf-8") == text.replace("&", "&amp;").replace("14/03/2025", "2025-03-14")


def test_three_folders_of_a_large_shop_get_new_priorities(desk):
    folders = ["boots"] * 7 + ["coats"] * 6 + ["blog"] * 5 + ["help"] * 2
    path = desk.open(
        sitemap(*(entry(f"/{folders[n % 20]}/{n}", "2025-01-01T10:00:00+01:00", priority="0.5") for n in range(10_000)))
    )
    desk.click_item("Folders", "boots/")
    desk.click_cell(3)
    desk.bulk_bar("Priority", "0.9")
    assert desk.notices == "Priority set for 3,500 URLs."
    assert_nothing_is_cut(desk)
    desk.click_item("Folders", "coats/")
    desk.bulk_bar("Priority", "Raise")
    desk.item_menu("Folders", "blog/", "Set Priority/0.2")
    desk.keys("Ctrl+S")
    assert [path.read_text("utf-8").count(f">{value}<") for value in ("0.9", "0.6", "0.2", "0.5")] == [
        3500,
        3000,
        2500,
        1000,
    ]


def test_a_csv_file_with_odd_headers(desk):
    def confirm(dialog):
        desk.qtbot.waitUntil(lambda: "2 URLs will be added" in said(dialog))
        assert dialog.minimumSizeHint().height() <= 650
        press("Return")

    desk.open(sitemap("/"))
    table = f"Our pages\nName;Web address;Touched;Weight\nA;{SITE}/a;14.03.2025;0,8\nB;/b;15.03.2025;0,4\n"
    desk.click("Import", choosing(desk.write(table, "odd.csv")), confirm)
    assert desk.text == sitemap("/", entry("/a", "2025-03-14", None, "0.8"), entry("/b", "2025-03-15", None, "0.4"))
    assert desk.notices == "2 URLs added."
    assert_nothing_is_cut(desk)


def test_an_index(desk):
    def unsaved():
        return [line.text for line in desk.line_in("Files", "")[0].lines if line.is_unsaved]

    children = {"sitemap-pages.xml": ["/about", "/post"], "sitemap-posts.xml": ["/blog/a"], "sitemap-tags.xml": ["/t"]}
    pages, posts, tags = (desk.write(sitemap(*paths), name) for name, paths in children.items())
    desk.open(index_of(*children))
    assert_nothing_is_cut(desk)
    desk.click_cell(1, FILE)
    press("F2", "Down")
    desk.keys("Return")
    assert desk.notices == "1 URL moved to sitemap-posts.xml."
    desk.click_item("Files", "sitemap-pages.xml")
    fill(desk.window, "New URL", "/contact\n")
    desk.qtbot.waitUntil(lambda: unsaved() == ["sitemap-pages.xml", "sitemap-posts.xml"])
    desk.switch_to("changes")
    assert [title for title, _ in desk.cards][1:] == [
        *(
            "/sitemap-posts.xml gets the time of saving as its date",
            "Moved away: /post",
            "Moved here: /post",
            "Added: /contact",
        )
    ]
    desk.keys("Ctrl+S")
    assert [path.read_text("utf-8") for path in (pages, posts, tags)] == [
        sitemap("/about", "/contact"),
        sitemap("/blog/a", "/post"),
        sitemap("/t"),
    ]
    desk.switch_to("table")
    assert unsaved() == []
