"""The XML editor completes the names of tags."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.source.xml_editor import XmlEditor


def typed(qtbot, before, keys):
    qtbot.addWidget(editor := XmlEditor("XML"))
    editor.show()
    editor.open(before)
    editor.select(before, before)
    for part in keys:
        for key in [part] if isinstance(part, Qt.Key) else part:
            QTest.keyClick(QApplication.activePopupWidget() or editor.box, key)
    return editor.text.removeprefix(before)


def test_a_start_tag_brings_its_end_tag(qtbot):
    assert typed(qtbot, "<url>", ["<pr", Qt.Key.Key_Return, "0.5"]) == "<priority>0.5</priority>"


def test_the_offer_suits_the_element_at_the_cursor(qtbot):
    assert typed(qtbot, "<url><v:video>", ["<v:du", Qt.Key.Key_Tab]) == "<v:duration></v:duration>"


def test_an_end_tag_closes_the_open_element(qtbot):
    assert typed(qtbot, "<url><loc>x", ["</", Qt.Key.Key_Return]) == "</loc>"


def test_typing_a_tag_in_full_is_not_disturbed(qtbot):
    assert typed(qtbot, "<url>", ["<loc>a</loc>"]) == "<loc>a</loc>"
