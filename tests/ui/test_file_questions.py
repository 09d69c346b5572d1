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


def test_a_template_is_asked_about_once(app):
    path = app.open(TEMPLATE)
    app.click("Keep as a Template")
    app.edit(0, 1, "/b")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == TEMPLATE.replace("/a<", "/b<")
    app.keys("Ctrl+O", choosing(path))
    assert "would refuse" not in app.notices
