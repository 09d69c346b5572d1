"""Lists of URLs and a client's workbook, in the window."""

from PySide6.QtWidgets import QApplication, QTabWidget, QTextBrowser

from editor.ui.table.columns import column_of
from tests.reviews import COMMENT, DECISION, IMPORTANCE, filled_in, setting
from tests.support import SITE, entry, sitemap
from tests.ui.driver import choosing, click, lines, press, said


def once_it_says(app, text, then):
    def answer(dialog):
        app.qtbot.waitUntil(lambda: text in said(dialog))
        then(dialog)

    return answer


def confirming(app, text):
    return once_it_says(app, text, lambda _: press("Return"))


def test_hundreds_of_scattered_pages_are_selected_and_deleted(app):
    app.open(sitemap(*(f"/p{number}" for number in range(1200))))
    QApplication.clipboard().setText("\n".join(f"{SITE}/p{number}" for number in range(0, 1200, 3)))
    app.keys("Ctrl+L", confirming(app, "400 of 400 addresses"))
    assert app.table.selected_count == 400
    app.keys("Del")
    assert app.paths == [f"/p{number}" for number in range(1200) if number % 3] == app.shown


def test_a_list_pasted_into_the_search_field_offers_to_add_what_is_missing(app):
    def add_them(dialog):
        assert lines(dialog, "Addresses") == [["/b", "Similar: /b/"], ["/new", "Not found"], ["/a", "Found"]]
        click(dialog, "Add the 1")
        click(dialog, "Select 2 Pages")

    app.open(sitemap("/", "/a", "/b/"))
    app.keys("Ctrl+F")
    app.paste("/a\n/b\n/new\n", once_it_says(app, "1 of 3", add_them))
    assert app.shown == ["/a", "/new"]
    assert app.table.selected_count == 2


def test_an_edit_of_a_list_is_repeated_by_its_urls(app):
    app.open(sitemap("/", "/a", "/b"))
    QApplication.clipboard().setText("/a\n/b")
    app.keys("Ctrl+L", confirming(app, "2 of 2"))
    app.bulk_bar("Priority", "0.3")
    ((step,),) = (edit.steps for edit in app.state.edits_in_force())
    assert (step.where, step.urls) == ("", [f"{SITE}/a", f"{SITE}/b"])


def test_a_file_of_two_columns_renames_pages_in_one_step(app):
    app.open(sitemap("/", "/a", "/b"))
    path = app.write("Old URL;New URL\n/a;/x\n/b;/y\n", "moves.csv")
    QApplication.clipboard().clear()

    def open_it(dialog):
        app.expect(choosing(path))
        click(dialog, "Open a File")
        app.qtbot.waitUntil(lambda: "2 of 2" in said(dialog))
        app.expect(confirming(app, "2 rows"))
        click(dialog, "Rename 2 Pages")

    app.keys("Ctrl+L", open_it)
    assert app.paths == ["/", "/x", "/y"]
    app.keys("Ctrl+Z")
    assert app.paths == ["/", "/a", "/b"]


def test_a_workbook_goes_out_and_comes_back(app, tmp_path):
    def decide(dialog):
        assert dialog.findChild(QTabWidget).tabText(2) == "Comments  1"
        assert dialog.findChild(QTextBrowser).toPlainText() == "/old\n<b>Closed</b>"
        click(dialog, "The sitemap's, 0.7")
        click(dialog, "Apply")

    app.open(sitemap(entry("/", priority="0.5"), entry("/a", priority="0.5"), "/old"))
    app.menu("File", "Export for Review", lambda _: press("Return"), choosing(path := tmp_path / "review.xlsx"))
    cells = {(1, IMPORTANCE): "1.0", (2, IMPORTANCE): "0.1", (3, DECISION): "Remove", (3, COMMENT): "<b>Closed</b>"}
    path.write_bytes(filled_in(path.read_bytes(), setting(cells)))
    app.edit(1, column_of("priority"), "0.7")
    app.keys("Ctrl+I", choosing(path), once_it_says(app, "the client changed it from 0.5 to 0.1", decide))
    assert (app.paths, app.column("priority")) == (["/", "/a"], ["1.0", "0.7"])
