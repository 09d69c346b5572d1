import sys

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox

from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, STATE, URL
from tests.support import entry, sitemap
from tests.ui.driver import click, press, said, type_in

Role = Qt.ItemDataRole


@pytest.mark.parametrize("leave", ["Return", "Tab", "Esc"])
def test_opening_and_closing_an_editor_changes_nothing(app, leave):
    text = sitemap(
        entry("/a\nb", "2024-05", "Often", "0.125"), entry("/b", "14/03/2025", "", "0,8"), entry("/c", priority="high")
    )
    app.open(text)
    for place in range(3):
        for column in (URL, DATE, FREQUENCY, PRIORITY):
            app.click_cell(place, column)
            press("F2")
            assert QApplication.focusWidget() is not app.table
            press(leave, "Esc")
    assert app.text == text
    assert not app.state.stack.count()


@pytest.mark.parametrize("locale", ["de_DE", "en_US"])
@pytest.mark.parametrize("typed", ["0.8", "0,8"])
def test_either_decimal_mark_in_any_locale(app, locale, typed):
    app.window.setLocale(QLocale(locale))
    app.open(sitemap("/a"))
    app.click_cell(0, PRIORITY)
    type_in(typed)
    press("Return")
    assert app.column("priority") == ["0.8"]


def test_the_spin_box_steps_from_the_default_within_range_and_can_be_unset(app):
    app.open(sitemap("/a"))
    assert app.index(0, PRIORITY).data() == "(0.5)"
    app.click_cell(0, PRIORITY)
    press("F2")
    assert isinstance(QApplication.focusWidget(), QAbstractSpinBox)
    press("Down", "Down", "Return")
    assert app.column("priority") == ["0.3"]
    press("F2", *["Up"] * 12, "Return")
    assert app.column("priority") == ["1.0"]
    app.edit(0, PRIORITY, "")
    assert app.text == sitemap("/a")


def test_the_dropdown_explains_its_values_and_can_be_unset(app):
    app.open(sitemap(entry("/a", changefreq="daily")))
    app.click_cell(0, FREQUENCY)
    press("F2")
    box = QApplication.focusWidget()
    assert isinstance(box, QComboBox)
    assert "does not mean “don't index”" in box.itemText(box.findData("never"))
    press("Down", "Return")
    assert app.column("changefreq") == ["weekly"]
    press("F2", "Home", "Return")
    assert app.column("changefreq") == [None]


def test_picking_another_day_keeps_the_time_and_zone(app):
    app.open(sitemap(entry("/a", "2024-05-01T10:00:00+09:00")))
    app.click_cell(0, DATE)
    press("F2", "Alt+Down", "Right", "Down", "Return")
    assert app.column("lastmod") == ["2024-05-09T10:00:00+09:00"]
    app.click_cell(0, DATE)
    press("F2", "Alt+Down")
    click(QApplication.activePopupWidget(), "Not set")
    assert app.column("lastmod") == [None]


def test_a_problem_shows_while_typing_and_marks_the_cell_afterwards(app):
    app.open(sitemap("/a"))
    app.click_cell(0, DATE)
    type_in("2023-02-29")
    assert "does not exist" in said(app.table)
    press("Backspace", "8")
    assert said(app.table) == ""
    press("Backspace", "9", "Return")
    cell = app.index(0, DATE)
    assert cell.data(Role.BackgroundRole)
    assert cell.data(Role.DecorationRole)
    assert "Check the month" in cell.data(Role.ToolTipRole)
    assert app.index(0, STATE).data(Role.DecorationRole)
    assert app.index(0, URL).data(Role.BackgroundRole) is None


def test_saving_takes_the_cell_that_is_being_typed(app):
    path = app.open(sitemap("/a"))
    app.click_cell(0, PRIORITY)
    type_in("0.2")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == sitemap(entry("/a", priority="0.2"))


def test_a_users_text_is_not_markup_in_a_tooltip(app):
    app.open(sitemap("/&lt;b&gt;x"))
    assert app.index(0).data().endswith("/<b>x")
    assert "<b>" not in app.index(0).data(Role.ToolTipRole)


def test_the_binding_keeps_its_references_to_none(app):
    """PySide6 6.12.0 lost one with each of these calls, and crashed in the end."""
    app.open(sitemap("/a"))
    cell, before = app.index(0, DATE), sys.getrefcount(None)
    for _ in range(2000):
        cell.data(Role.DecorationRole)
    assert sys.getrefcount(None) > before - 500
