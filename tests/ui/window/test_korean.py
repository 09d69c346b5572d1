"""The window in Korean, and Hangul as an input method composes it."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QLocale, QProcess
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from editor.base.translation import without_mnemonic
from editor.ui.state.languages import language_for
from editor.ui.state.settings import Settings
from editor.ui.widgets import messages
from tests.support import SITE, sitemap, write_text
from tests.ui.driver import clicking, press, type_in

# What Korean input methods send for each key of 한글: what is final, and what is still being composed.
HANGUL = [("", "ㅎ"), ("", "하"), ("", "한"), ("한", ""), ("", "ㄱ"), ("", "그"), ("", "글"), ("글", "")]
SHOWN_AT_THE_START = """
import json, os, sys
from editor.ui.app import start
application, windows = start([])
from PySide6.QtCore import QCoreApplication
from editor.checks.rule_list import RULES_BY_NAME
from editor.formats.loader import load_text
print(json.dumps([
    windows.open[0].menu_actions.menus["file"].title(),
    RULES_BY_NAME["url-missing"].title,
    load_text(sys.argv[1]).repairs[0].message,
    QCoreApplication.translate("QPlatformTheme", "Cancel"),
]), flush=True)
os._exit(0)
"""


def compose():
    """An input method drops its syllable if the focus moves."""
    focused = QApplication.focusWidget()
    for final, composing in HANGUL:
        assert QApplication.focusWidget() is focused
        event = QInputMethodEvent(composing, [])
        event.setCommitString(final)
        QApplication.sendEvent(focused, event)


def test_hangul_typed_over_a_cell(app):
    app.open(sitemap("/a", "/b", "/c"))
    app.click_cell(0)
    compose()
    type_in("/1")
    press("Return")
    assert app.paths == ["/한글/1", "/b", "/c"]
    assert app.table.current_row == 1


def test_going_elsewhere_keeps_it(app):
    app.open(sitemap("/a", "/b"))
    app.click_cell(0)
    compose()
    app.keys("Ctrl+F")
    assert app.paths == ["/한글", "/b"]


def test_so_does_a_click_on_another_cell(app):
    app.open(sitemap("/a", "/b", "/c"))
    app.click_cell(0)
    compose()
    app.click_cell(1)
    assert (app.paths, app.table.selected_rows()) == (["/한글", "/b", "/c"], [1])


def test_hangul_in_the_search_field(app):
    app.open(sitemap("/a", "/%ED%95%9C%EA%B8%80"))
    app.keys("Ctrl+F")
    compose()
    assert app.table.model().rowCount() == 1


def test_hangul_in_the_xml_view(app):
    app.open(sitemap("/a"))
    app.go_to_line(f"4:{len(f'    <loc>{SITE}/a') + 1}")
    compose()
    app.keys("Ctrl+Return")
    assert app.paths == ["/a한글"]


@pytest.mark.parametrize(
    ("choice", "system", "wanted"),
    [("system", "ko_KR", "ko"), ("system", "de_DE", "en"), ("en", "ko_KR", "en"), ("ko", "en_GB", "ko")],
)
def test_the_language_is_the_chosen_one_or_else_the_systems(monkeypatch, choice, system, wanted):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert language_for(choice) == wanted


def test_the_choice_starts_the_program_again_in_korean_with_its_file(app, monkeypatch):
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda *command: started.append(command))
    path = app.open(sitemap("/a"))
    app.do(app.window.menu_actions["language-ko"].trigger, clicking("Restart Now"))
    QApplication.instance().aboutToQuit.emit()
    assert started == [(sys.executable, ["-m", "editor.ui.app", str(path)])]
    assert not app.window.isVisible()
    done = subprocess.run(
        [sys.executable, "-c", SHOWN_AT_THE_START, sitemap("/a?b&c")], capture_output=True, check=True
    )
    assert json.loads(done.stdout) == [
        "파일(&F)",
        "URL이 없음",
        "단독으로 쓰인 &를 &amp;로 이스케이프했습니다.",
        "취소",
    ]


def test_the_command_line_stays_english(tmp_path):
    Settings().language = "ko"
    write_text(path := tmp_path / "in.xml", sitemap("/a?b&c"))
    command = [sys.executable, "-c", "from editor.cli.main import main; main()", "check", path]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"LANGUAGE": "ko"})
    assert b"A bare & was escaped" in done.stdout


def test_a_mnemonic_is_left_out_in_either_style():
    assert list(map(without_mnemonic, ["Save &As…", "열기(&O)…", "R&&D"])) == ["Save As…", "열기…", "R&D"]


def test_a_short_question_does_not_squeeze_its_answers(app):
    def look(box):
        assert all(button.width() >= button.sizeHint().width() for button in box.buttons())
        box.reject()

    answers = ["Apply every safe fix first", "Export it all the same", "Cancel"]
    app.do(lambda: messages.ask(app.window, "Go on?", "", answers), look)
