"""Commands are found in the menus, in the command palette and on the start page."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.widgets import messages
from tests.support import sitemap
from tests.ui.driver import lines, named, said, type_in


def test_the_palette_runs_any_command_that_can_be_used(app):
    def choosing_command(text, *keys):
        def act():
            field = named(palette := QApplication.activePopupWidget(), "Command")
            QTest.keyClicks(field, text)
            offered.append([] if "No command" in said(palette) else [line[0] for line in lines(palette, "Commands")])
            for key in keys:
                QTest.keyClick(field, key)

        app.in_popup(act)
        app.keys("Ctrl+K")
        app.settle()

    offered = []
    choosing_command("save", Qt.Key.Key_Return, Qt.Key.Key_Escape)
    app.open(sitemap("/a"))
    choosing_command("xml", Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return)
    assert (offered[0], offered[1][0], app.views.name) == ([], "XML", "xml")
    assert "Reformat the XML" in offered[1]


def test_find_and_replace_is_under_edit(app):
    app.open(sitemap("/old"))
    app.menu("Edit", "Find and Replace", lambda _: type_in("old\tnew\n"))
    assert (app.paths, app.notices) == (["/new"], "1 URL changed.")


def test_the_start_page_offers_recent_files_until_a_site_is_known(app, launch):
    app.window.settings.add_recent(app.write(sitemap("/a"), "R&D.xml"))
    (again := launch()).click("RD.xml")
    assert again.paths == ["/a"]


def test_the_start_page_comes_when_the_file_of_a_launch_is_refused(windows, qtbot, tmp_path, monkeypatch):
    refusals = []
    monkeypatch.setattr(messages, "refuse", lambda _window, statement, _cause: refusals.append(statement))
    window = windows.new(absent := tmp_path / "absent.xml")
    assert "Opening absent.xml" in said(window)
    windows.start([absent])
    qtbot.waitUntil(lambda: "Drop a sitemap here" in said(window))
    assert refusals == ["“absent.xml” can't be opened."]
    assert window.centralWidget().isEnabled()
