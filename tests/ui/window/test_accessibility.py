"""The window for everyone: by keyboard, by screen reader, in either theme, and in any script."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCalendarWidget,
    QLabel,
    QListView,
    QMenu,
    QTextBrowser,
    QToolBar,
)

from editor.ui.dialogs.help.manual import PAGES, Manual, anchor_of
from editor.ui.style import look
from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, URL
from tests.support import SITE, entry, image, sitemap
from tests.ui.accessibility import nameless, repeated_letters
from tests.ui.driver import named, press

DOCS = Path(__file__).parents[3] / "docs"
FAULTY = sitemap(entry("/a", priority="0.2", extra=image(f"{SITE}/a.jpg")), entry("/b c", priority="0.9"), "/d?x&y")
WITH_A_DIALOG = (
    *("open-web", "export", "reopen", "save-recipe", "site-address", "rules", "check-pages", "publish", "announce"),
    *("set-priority", "set-frequency", "set-date"),
    *("replace", "move-site", "tidy-urls", "merge-duplicates", "generate-alternates"),
    *("reorder", "statistics", "go-to-line", "url-list", "site-move"),
)


def test_the_window_and_every_dialog_can_be_read_out_and_reached(app):
    def inspect(dialog):
        texts = [
            one.text() for kind in (QLabel, QAbstractButton) for one in dialog.findChildren(kind) if one.isVisible()
        ]
        faults.extend((dialog.windowTitle(), fault) for fault in (*nameless(dialog), *repeated_letters(texts)))
        assert not isinstance(dialog.focusWidget().parent(), type(dialog.confirm.parent()))
        press("Escape")

    faults = nameless(app.window)
    app.open(FAULTY)
    app.edit(0, PRIORITY, "0.3")
    app.filter("shop")
    app.click_cell(0)
    app.menu("View", "Repairs and History")
    app.click("XML", within=named(app.window, "Entry"))
    app.click("Add a language")
    for view in ("xml", "changes", "table"):
        assert not nameless(app.window)
        app.switch_to(view)
    for name in WITH_A_DIALOG:
        app.do(app.window.menu_actions[name].trigger, inspect)
    assert faults == []


def test_no_two_commands_share_a_key(app):
    app.open(FAULTY)
    for name, menu in app.window.menu_actions.menus.items():
        assert (name, repeated_letters(action.text() for action in menu.actions())) == (name, [])
    actions = {action for menu in app.window.menu_actions.menus.values() for action in menu.actions()}
    keys = Counter(keys.toString() for action in actions for keys in action.shortcuts())
    assert max(keys.values()) == 1


def test_f6_goes_through_the_panels_and_back_to_the_table(app):
    app.open(FAULTY)
    app.line_in("Folders", "All pages")
    visited = []
    for _ in range(8):
        app.keys("F6")
        visited.append(QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text())
    assert visited == [
        *("New URL", "Show Repairs", "Bulk edit: Priority", "Line 3"),
        *("Go to the Next Problem", "Folders", "Filter", "URLs"),
    ]


def test_a_rule_is_chosen_and_fixed_by_keys_alone(app):
    app.open(sitemap("/b c", entry("/a", priority="0,7")))
    named(app.window, "Problems").setFocus()
    press("Home", "Down", "Return")
    assert app.shown == ["/a"]
    named(app.window, "Problems").setFocus()
    press("Shift+F10")
    menu = QApplication.activePopupWidget()
    app.do(lambda: [QTest.keyClick(menu, key) for key in (Qt.Key.Key_Down, Qt.Key.Key_Return)])
    assert app.column("priority") == [None, "0.7"]


def test_folders_and_bars_are_chosen_by_keys_alone(app):
    app.open(sitemap(entry("/a/b/1", priority="0.1"), entry("/a/b/2", priority="0.9"), "/a/c"))
    app.line_in("Folders", "a/")[0].setFocus()
    press("Home", "Down", "Right", "Down", "Space")
    named(app.window, "Priorities").setFocus()
    press("Right", "Return")
    assert app.shown == ["/a/b/1"]


def test_after_filtering_the_cursor_is_on_the_first_url(app):
    app.open(FAULTY)
    app.filter("x&y")
    assert app.table.currentIndex() == app.index(0, URL)


@pytest.mark.parametrize(
    ("keys", "column", "holds"),
    [("Shift+F10", URL, QMenu), ("Alt+Down", DATE, QCalendarWidget), ("Alt+Down", FREQUENCY, QListView)],
)
def test_keys_bring_up_a_cell_s_menu_calendar_and_list(app, keys, column, holds):
    app.open(FAULTY)
    app.click_cell(0, column)
    press(keys)
    popup = QApplication.activePopupWidget()
    assert isinstance(popup, holds) or popup.findChild(holds)
    popup.close()


def test_sorting_by_key(app):
    app.open(FAULTY)
    app.click_cell(0, PRIORITY)
    orders = []
    for _ in range(3):
        app.keys("Ctrl+T")
        orders.append("".join(path[1] for path in app.shown))
    assert orders == ["adb", "bda", "abd"]


@pytest.mark.parametrize("path", ["/상품/운동화", "/ブログ/東京", "/مقالات/الأولى"])
def test_other_scripts_are_typed_shown_and_found_by_either_spelling(app, path):
    app.open(sitemap("/a", f"{quote(path)}-2", "/b"))
    app.click_cell(0)
    if path.startswith("/상"):  # composed letter by letter
        QApplication.sendEvent(app.table, QInputMethodEvent("ㅅ", []))
    (event := QInputMethodEvent()).setCommitString(SITE + path)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    press("Return")
    assert app.paths[0] == path
    for spelling in (path, quote(path), f"path:{path}*"):
        app.window.page.context.filter_box.write(spelling)
        assert len(app.shown) == 2
    assert app.index(1).data().replace("\u200e", "") == f"{SITE}{path}-2"
    assert app.index(1, URL).data(Qt.ItemDataRole.EditRole) == f"{SITE}{quote(path)}-2"
    app.menu("View", "Show URLs Decoded")
    assert app.index(1).data() == f"{SITE}{quote(path)}-2"


@pytest.mark.parametrize("width", [680, 1260])
def test_a_narrow_window_keeps_its_buttons_and_cuts_off_no_fact(app, width):
    app.open(FAULTY)
    app.window.resize(width, 500)
    toolbar, status = app.window.findChild(QToolBar), app.window.statusBar()
    app.qtbot.waitUntil(lambda: toolbar.width() == width)
    app.qtbot.waitUntil(
        lambda: all(toolbar.widgetForAction(action).isVisible() for action in toolbar.actions() if action.isVisible())
    )
    facts = [one for kind in (QLabel, QAbstractButton) for one in status.findChildren(kind) if one.isVisible()]
    app.qtbot.waitUntil(lambda: all(fact.width() >= fact.sizeHint().width() for fact in facts))
    assert ("Sitemap 0.9" in [fact.text() for fact in facts]) == (width > 680)


def test_every_dialog_and_panel_fits_1280_by_720_at_double_scale(app, monkeypatch):
    def measure(window):
        least = window.minimumSizeHint()
        if least.width() > 620 or least.height() > 320:
            too_large.append((window.windowTitle(), least.toTuple()))

    too_large = []
    monkeypatch.setattr(look, "is_screen_tall", lambda _: False)
    app.open(FAULTY)
    app.edit(0, PRIORITY, "0.3")
    measure(app.window)
    for name in WITH_A_DIALOG:
        app.do(app.window.menu_actions[name].trigger, lambda dialog: (measure(dialog), press("Escape")))
    assert too_large == []


def test_a_small_screen_is_enough(app):
    app.open(FAULTY)
    app.window.resize(940, 490)
    app.qtbot.waitUntil(lambda: app.window.size().toTuple() == (940, 490))
    app.settle()
    assert app.table.columnWidth(URL) > app.table.fontMetrics().horizontalAdvance(f"{SITE}/some/page")


def test_help_opens_the_manual_at_the_right_place(app):
    app.menu("Help", "Keys")
    text = named(app.window.findChild(Manual), "Manual", QTextBrowser)
    assert text.cursorForPosition(text.viewport().rect().topLeft() + text.rect().center() / 20).block().text() == "Keys"
    text.anchorClicked.emit("recipes.md#filters")
    assert "path:/blog/*" in text.toPlainText()


@pytest.mark.parametrize("page", PAGES)
def test_the_manuals_links_stay_within_it(page):
    for target, section in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", (DOCS / page).read_text("utf-8")):
        assert (target or page) in PAGES
        assert section in [
            "",
            *map(anchor_of, re.findall(r"^#+ (.*)", (DOCS / (target or page)).read_text("utf-8"), re.M)),
        ]


def test_the_first_view_and_editing_import_nothing_heavy():
    code = (
        "import sys; from editor.ui.app import start; _, windows = start([]); print(*sys.modules);"
        "windows.open[0].page; print(*sys.modules)"
    )
    first, editing = (
        set(line.split()) for line in subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    )
    assert not first & {"lxml", "chardet", "regex", "msgspec", "editor.checks"}
    assert not editing & {"requests", "paramiko", "keyring", "google.auth", "xlsxwriter", "python_calamine"}
