"""Themes, the command palette, the start page, panels, and text that can be translated."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QStyleHints
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QStyleOptionViewItem

from editor.ui.widgets import look, theme
from tests.support import entry, image, sitemap
from tests.ui.driver import lines, named, press, said, type_in

GROUNDS = theme.Colours._fields[: theme.Colours._fields.index("text")]
INKS = theme.Colours._fields[len(GROUNDS) : theme.Colours._fields.index("on_accent")]


def contrast(ink, paper):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3])
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    darker, lighter = sorted(map(luminance, (ink, paper)))
    return lighter / darker


def is_dark(app):
    return app.window.grab().toImage().pixelColor(400, 3).lightness() < 128


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_every_ink_can_be_read_on_every_ground(colours):
    pairs = [(ink, ground) for ink in INKS for ground in GROUNDS]
    pairs += [("on_accent", "accent"), ("text", "text_selection"), ("text", "found")]
    assert [pair for pair in pairs if contrast(*(getattr(colours, name) for name in pair)) < 4.5] == []


def test_the_theme_is_chosen_and_remembered_and_icons_follow_it(app, launch):
    app.open(sitemap("/a"))
    assert not is_dark(app)
    app.menu("View", "Theme/Dark")
    assert is_dark(app)
    assert look.icon("add").pixmap(24).toImage().pixelColor(12, 12).lightness() > 200
    theme.themes().choose("light")
    assert is_dark(launch())


def test_the_system_theme_follows_the_system(app, monkeypatch):
    for scheme in (Qt.ColorScheme.Dark, Qt.ColorScheme.Light):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _, scheme=scheme: scheme)
        QApplication.styleHints().colorSchemeChanged.emit(scheme)
        assert is_dark(app) == (scheme is Qt.ColorScheme.Dark)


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


def test_the_start_page_offers_recent_files(app, launch):
    app.open(sitemap("/a"), name="R&D.xml")
    (again := launch()).click("RD.xml")
    assert again.paths == ["/a"]


@pytest.mark.parametrize(("item", "name"), [("Problems, Folders", "Site"), ("Entry", "Entry")])
def test_a_panel_that_was_closed_stays_closed(app, launch, item, name):
    app.open(sitemap("/a"))
    app.menu("View", item)
    app.open(sitemap(entry("/a b", extra=image("/p.jpg")), "/c?d&e"), name="faulty.xml")
    for view in ("xml", "table"):
        app.switch_to(view)
    assert not app.is_shown(name)
    app.state.stack.setClean()
    app.window.close()
    (again := launch()).open(sitemap("/a b"))
    assert not again.is_shown(name)


def test_a_panel_that_only_had_no_room_comes_back(app):
    app.open(sitemap("/a"))
    for width in (700, 1100):
        app.window.resize(width, 650)
        app.qtbot.waitUntil(lambda width=width: app.is_shown("Entry") == (width == 1100))


def test_a_long_word_may_be_broken_but_not_within_a_day_or_a_time():
    pieces = look.breakable("2025-03-14T09:30:00+01:00 /shop/seeds/sweet-peas").split("\u200b")
    assert pieces == ["2025-03-14", "T09:30:00+01:00", " /", "shop/", "seeds/", "sweet-", "peas"]


def test_the_entry_panel_has_room_for_a_date_with_its_time(app):
    app.open(sitemap(entry("/a", "2025-03-14T09:30:00+01:00")))
    app.settle()
    field = named(app.window, "Last modified", QLineEdit)
    field.setFocus()
    press("End", "Home")
    start = field.cursorRect().x()
    press("End")
    assert field.cursorRect().x() - start == pytest.approx(field.fontMetrics().horizontalAdvance(field.text()), abs=2)


def test_a_narrow_list_of_repairs_still_shows_what_each_changed(app):
    app.open(sitemap(entry("/a-long-folder/a-long-name?colour=green&size=small-or-medium")))
    app.click("Show Repairs")
    repairs, option = named(app.window, "Repairs"), QStyleOptionViewItem()
    option.rect = QRect(0, 0, repairs.fontMetrics().horizontalAdvance("x" * 24), 20)
    repairs.itemDelegateForColumn(3).initStyleOption(option, repairs.model().index(0, 3))
    assert "een&amp;siz" in option.text
    assert option.fontMetrics.horizontalAdvance(option.text) < option.rect.width()


def test_text_for_translation_is_literal_and_has_its_values():
    faults = []
    for path in (Path(__file__).parents[2] / "editor").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and (forms := {"tr": 1, "trn": 2}.get(getattr(call.func, "id", ""))):
                given = {keyword.arg for keyword in call.keywords}
                texts = [getattr(text, "value", None) for text in call.args[:forms]]
                if not all(isinstance(text, str) for text in texts):
                    faults.append((path.name, call.lineno))
                elif {name for text in texts for _, name, *_ in Formatter().parse(text) if name} | {
                    "count"
                } != given | {"count"}:
                    faults.append((path.name, texts))
    assert faults == []
