"""A generator that writes over the file, and ways to work the list of kept edits."""

import time

from PySide6.QtTest import QTest

from editor.ui.source.changes.counterparts import CounterpartList
from editor.ui.source.changes.edit_row import EditRow
from editor.ui.widgets.day_names import day_name
from tests.support import SITE, entry, rows_by_lxml, sitemap
from tests.ui.driver import LEFT, choosing, said

PAGES = ("/", "/about", "/blog/a", "/blog/b", "/tag/x", "/tag/y")


def today():
    return day_name(time.time())


def built(*more, without=(), **priorities):
    paths = [path for path in (*PAGES, *more) if path not in without]
    return sitemap(*(entry(path, "2024-01-01", None, priorities.get(path[1:], "0.5")) for path in paths))


def rebuild(path, text):
    path.write_bytes(text.encode())


def priorities_in(path):
    return {loc.removeprefix(SITE): priority for loc, _, _, priority in rows_by_lxml(path.read_bytes())}


def save(app):
    app.keys("Ctrl+S")
    app.remember()


def reopen(app, path):
    app.keys("Ctrl+O", choosing(path))
    app.remember()


def compare_with(app, text):
    """Clicks the first line of the list in the Changes view that has this text."""
    if app.views.name != "changes":
        app.switch_to("changes")
    app.remember()
    listed = app.window.findChild(CounterpartList)
    index = next(index for index in map(listed.model().index, range(len(listed.lines))) if text in index.data())
    app.do(lambda: QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualRect(index).center()))
    app.remember()


def kept(app):
    """Each sentence of the kept edits with what is said beside it."""
    compare_with(app, "Your kept edits")
    return [said(row) for row in app.window.findChildren(EditRow) if row.isVisible()]


def click(app, text, *answers):
    app.click(text, *answers)
    app.remember()
