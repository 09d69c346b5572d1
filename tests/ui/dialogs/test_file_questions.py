"""What the window asks about a file that it can't take as it is: its encoding, and its front matter."""

from tests.support import sitemap
from tests.ui.driver import choosing, clicking, press, said

KOREAN = sitemap("/위키/검색엔진", "/사이트맵/소개")
TEMPLATE = "---\nlayout: null\n---\n" + sitemap("/a")


def test_one_click_chooses_among_the_likely_encodings(app):
    path = app.open(KOREAN.encode("euc-kr"), clicking("Korean (EUC-KR)", "/위키/검색엔진"))
    assert (app.text, "bytes" in app.notices) == (KOREAN, False)
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == KOREAN


def test_the_choice_can_wait_and_a_hurried_enter_makes_none(app):
    app.open(KOREAN.encode("euc-kr"), lambda _: press("Return"))
    assert "Line 4 has bytes that are not UTF-8" in app.notices
    app.click("Choose the Encoding", clicking("Korean (EUC-KR)"))
    assert app.text == KOREAN


def test_saving_asks_before_it_loses_letters(app):
    path = app.open(data := KOREAN.encode("euc-kr"), clicking("Decide Later"))
    app.keys("Ctrl+S", lambda _: press("Return"))
    assert path.read_bytes() == data
    app.keys("Ctrl+S", clicking("Save Anyway", "could not be read"))
    assert "\ufffd" in path.read_text("utf-8")


def test_choosing_after_an_edit_never_saves_the_misreading(app):
    path = app.open(data := KOREAN.encode("euc-kr"), clicking("Decide Later"))
    app.edit(0, 1, "/b")
    app.click("Choose the Encoding", clicking("Korean (EUC-KR)"), lambda _: press("Return"))
    assert (app.paths[0], path.read_bytes()) == ("/b", data)
    app.click("Choose the Encoding", clicking("Korean (EUC-KR)"), clicking("Discard the Edits"))
    assert (app.text, path.read_bytes()) == (KOREAN, data)


def test_a_misread_file_is_not_imported(app):
    app.open(sitemap("/a"))
    app.click("Import", choosing(app.write(KOREAN.encode("euc-kr"), "more.xml")), clicking("OK", "not UTF-8"))
    assert app.paths == ["/a"]


def test_front_matter_is_named_and_can_be_removed(app):
    path = app.open(TEMPLATE)
    assert "a search engine would refuse it" in app.notices
    assert "No errors" not in said(app.window)
    assert "No problems" not in said(app.window)
    app.click("Remove It")
    app.click("Undo", within=app.toasts)
    assert (app.state.is_modified, "would refuse" in app.notices) == (False, True)
    app.click("Remove It")
    app.switch_to("changes")
    assert app.cards[0][1] == ["-1 ---", "-2 layout: null", "-3 ---"]
    app.keys("Ctrl+S")
    assert (path.read_text("utf-8"), "would refuse" in app.notices) == (sitemap("/a"), False)


def test_removing_front_matter_is_undone_like_any_edit_even_after_saving(app):
    path = app.open(TEMPLATE)
    app.edit(0, 1, "/b")
    app.click("Remove It")
    app.keys("Ctrl+S")
    app.keys("Ctrl+Z")
    assert (app.paths, "would refuse" in app.notices, "without its front" in app.notices) == (["/b"], True, False)
    app.switch_to("changes")
    assert app.cards[0][1] == ["+1 ---", "+2 layout: null", "+3 ---"]
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == TEMPLATE.replace("/a<", "/b<")


def test_a_template_is_asked_about_once(app):
    path = app.open(TEMPLATE)
    app.click("Keep as a Template")
    app.edit(0, 1, "/b")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == TEMPLATE.replace("/a<", "/b<")
    app.keys("Ctrl+O", choosing(path))
    assert "would refuse" not in app.notices
