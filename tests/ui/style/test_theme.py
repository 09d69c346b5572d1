"""The light and dark themes, and how text is laid out in them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QStyleHints
from PySide6.QtWidgets import QApplication

from editor.ui.style import look, theme
from tests.support import sitemap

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


def test_a_long_word_may_be_broken_but_not_within_a_day_or_a_time():
    pieces = look.breakable("2025-03-14T09:30:00+01:00 /shop/seeds/sweet-peas").split("\u200b")
    assert pieces == ["2025-03-14", "T09:30:00+01:00", " /", "shop/", "seeds/", "sweet-", "peas"]
