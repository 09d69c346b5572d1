"""The whole job, from a file that other tools refuse to one that passes the schema."""

from editor.ui.table.columns import DATE, PRIORITY
from tests.support import SITE, assert_valid, entry, rows_by_lxml, sitemap
from tests.ui.driver import choosing, click, clicking, fill, named, pick, press, said


def test_open_fix_set_priorities_undo_import_and_export(app, tmp_path):
    broken = "Warning: headers sent\n" + sitemap(
        entry("/", "14/03/2025", "Daily", "0,9"),
        entry("/find?a=1&b=2", "03/04/2024"),
        entry("/blog/one"),
        entry("/blog/two", priority="0.7"),
    )
    path = app.open(broken)
    assert "It took 2 repairs" in app.notices
    assert app.window.isWindowModified()
    assert app.shown == ["/", "/find?a=1&b=2", "/blog/one", "/blog/two"]
    click(app.window, "Show Repairs")
    repairs = named(app.window, "Repairs").model()
    assert [repairs.index(1, column).data() for column in (0, 1)] == ["11", "A bare & was escaped as &amp;."]

    assert app.views.name == "xml"
    app.switch_to("table")
    app.keys("Ctrl+Shift+F")
    assert app.rows[0] == (f"{SITE}/", "2025-03-14", "daily", "0.9")
    app.keys("F8")
    assert app.table.currentIndex() == app.index(1, DATE)
    app.edit(1, DATE, "2024-04-03")

    def set_priority(dialog):
        fill(dialog, "Priority", "0,3")
        press("Return")

    app.select(2, 3, PRIORITY)
    app.keys("Ctrl+P", set_priority)
    assert app.column("priority") == ["0.9", None, "0.3", "0.3"]
    app.keys("Ctrl+Z")
    assert app.column("priority") == ["0.9", None, None, "0.7"]
    app.keys("Ctrl+Y")

    def confirm_import(dialog):
        app.qtbot.waitUntil(lambda: "1 URL will be added, 0 updated and 1 skipped." in said(dialog))
        click(dialog, "Import")

    table = app.write(f"Priority;URL\n0,6;{SITE}/new\n0,1;{SITE}/\n", "more.csv")
    app.keys("Ctrl+I", choosing(table), confirm_import)

    def as_xml(dialog):
        pick(dialog, "Format", "XML sitemap, protocol 0.9")
        clicking("Export")(dialog)

    app.keys("Ctrl+E", as_xml, choosing(tmp_path / "out.xml"))
    exported = (tmp_path / "out.xml").read_bytes()
    assert_valid(exported)
    assert rows_by_lxml(exported) == [
        (f"{SITE}/", "2025-03-14", "daily", "0.9"),
        (f"{SITE}/find?a=1&b=2", "2024-04-03", None, None),
        (f"{SITE}/blog/one", None, None, "0.3"),
        (f"{SITE}/blog/two", None, None, "0.3"),
        (f"{SITE}/new", None, None, "0.6"),
    ]
    assert f"Sitemap: {SITE}/out.xml" in app.notices
    assert path.read_text("utf-8") == broken
