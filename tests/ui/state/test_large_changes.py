"""Changes past a certain size are applied in the background. Here every Change counts as one."""

import threading

import pytest

from editor.ui.panels.history import HistoryPanel
from editor.ui.state import document_state
from editor.ui.table.columns import PRIORITY
from editor.working.working_copy import WorkingCopy
from tests.support import SITE, entry, sitemap
from tests.ui.driver import click, fill, press

TEXT = sitemap(entry("/a", priority="7"), "/b", "/a")


@pytest.fixture(autouse=True)
def every_change_is_large(monkeypatch):
    monkeypatch.setattr(document_state, "_LARGE_CHANGE", 1)


def setting(value):
    def answer(dialog):
        fill(dialog, "Priority", value)
        press("Return")

    return answer


def problems(app):
    return {rule.name for rule in app.state.working.checker.counts()}


def test_they_are_made_undone_and_redone_like_any_other(app):
    app.open(TEXT)
    app.keys("Ctrl+A")
    app.keys("Ctrl+P", setting("0.3"))
    assert (app.column("priority"), problems(app)) == (["0.3"] * 3, {"url-duplicate", "priorities-all-same"})
    app.click_cell(0)
    app.keys("Del")
    app.edit(0, PRIORITY, "8")
    assert (app.paths, problems(app)) == (["/b", "/a"], {"priority-invalid"})
    for _ in range(3):
        app.keys("Ctrl+Z")
    assert (app.text, problems(app)) == (TEXT, {"url-duplicate", "priority-invalid"})
    app.menu("View", "Repairs and History")
    history = app.window.findChild(HistoryPanel)
    for step in (3, 1):
        app.do(lambda step=step: history.setCurrentRow(step))
        assert app.state.stack.index() == history.currentRow() == step
    app.filter(f"is:changed {SITE}/a")
    assert app.shown == ["/a", "/a"]


def test_cancel_leaves_the_document_and_its_history_as_they_were(app, monkeypatch):
    def held(working, change, progress):
        prepared = prepare(working, change, progress)
        while not threading.Event().wait(0.01):
            progress(1)
        return prepared

    prepare = WorkingCopy.prepare
    app.open(TEXT)
    app.edit(1, PRIORITY, "9")
    before = app.text, problems(app), app.state.stack.index()
    monkeypatch.setattr(WorkingCopy, "prepare", held)
    app.click_cell(1, PRIORITY)
    for key in ("Ctrl+Z", "Del"):
        press(key)
        app.do(lambda: click(app.window.statusBar(), "Cancel"))
        assert (app.text, problems(app), app.state.stack.index()) == before


def test_save_waits_for_a_value_that_is_going_into_many_cells(app, monkeypatch):
    def slow(working, change, progress):
        threading.Event().wait(0.3)
        return prepare(working, change, progress)

    prepare, path = WorkingCopy.prepare, app.open(TEXT)
    monkeypatch.setattr(WorkingCopy, "prepare", slow)
    app.click_cell(0, PRIORITY)
    press("Ctrl+Space", "1")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8").count("<priority>1</priority>") == 3
