import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from editor.cli.main import main
from editor.lines.typed_lines import line_and_column
from editor.ui.state.recovery_copy import orphans
from editor.ui.state.settings import Settings
from editor.ui.table.columns import PRIORITY
from tests.support import entry, index_of, sitemap, text_of, write_text
from tests.ui.driver import clicking, said

EDIT_AND_WAIT = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from editor.ui.window.open_windows import Windows

application, windows = QApplication([]), Windows()
for name in sys.argv[1:]:
    window = windows.new()
    window.page.commands.opener.load([Path(name)])
    while not window.page.state.is_open:
        application.processEvents()
    model = window.page.context.table.model()
    model.setData(model.index(0, 4), "0.1")
application.exec()
"""


def test_work_in_several_windows_comes_back_after_a_kill(app, windows, home, qtbot):
    paths = [app.write(sitemap(f"/{name}"), f"{name}.xml") for name in "ab"]
    with subprocess.Popen([sys.executable, "-c", EDIT_AND_WAIT, *paths], cwd=Path(__file__).parents[3]) as process:
        try:
            qtbot.waitUntil(lambda: len(list(home.glob("recovery/*/manifest.json"))) == 2, timeout=60_000)
            assert list(orphans()) == []  # not while their windows live
        finally:
            process.kill()
    app.do(lambda: windows.start([paths[0]]), clicking("Restore"), clicking("Restore"))
    qtbot.waitUntil(lambda: all(window.page.state.is_open for window in windows.open))
    restored = {
        window.page.state.working.source.path: text_of(window.page.state.working.document) for window in windows.open
    }
    assert restored == {path: sitemap(entry(f"/{path.stem}", priority="0.1")) for path in paths}
    assert all(window.isWindowModified() for window in windows.open)


def test_saving_removes_the_recovery_copy(app, home):
    app.open(sitemap("/a"))
    app.edit(0, PRIORITY, "0.1")
    app.qtbot.waitUntil(lambda: bool(list(home.glob("recovery/*/manifest.json"))))
    app.keys("Ctrl+S")
    assert list(home.glob("recovery/*/manifest.json")) == []
    app.qtbot.waitUntil(lambda: not list(home.glob("recovery/*")))  # the rest goes in the background


@pytest.mark.parametrize(("version", "offered"), [(1, 1), (99, 0)])
def test_version_1_opens_and_a_newer_one_is_left_alone(app, windows, home, version, offered):
    folder = home / "recovery" / "x"
    folder.mkdir(parents=True)
    write_text(folder / "0.xml", sitemap("/kept"))
    write_text(
        folder / "manifest.json",
        f'{{"version":{version},"time":1.5,"entries":1,"site":"https://shop.test","files":[{{"name":"","path":null,'
        '"stamp":[1,2],"kind":"urlset","compressed":false,"holds_code":false,"front_matter":"",'
        '"is_damaged_on_disk":false,"needs_saving":true,"children":{}}]}',
    )
    app.do(lambda: windows.start([]), *[clicking("Restore")] * offered)
    app.qtbot.waitUntil(
        lambda: [text_of(window.page.state.working.document) for window in windows.open] == [sitemap("/kept")] * offered
    )
    assert (folder / "manifest.json").exists()


def test_settings_of_version_1_are_read(home):
    write_text(
        home / "settings.ini",
        '[General]\nversion=1\nrecent="[\\"/x/a.xml\\", \\"/x/b.xml\\"]"\n\n'
        '[ignored-rules]\nhttps%253A%252F%252Fshop.test=[\\"url-fragment\\"]\n',
    )
    assert Settings().recent_files == [Path("/x/a.xml"), Path("/x/b.xml")]
    assert Settings().ignored_rules("https://shop.test") == ["url-fragment"]


def test_an_unexpected_exception_is_explained_and_the_document_stays(app, windows):
    app.open(sitemap("/a"))
    app.edit(0, PRIORITY, "0.1")
    app.do(lambda: windows.report(KeyError, KeyError("<b>x"), None), clicking("OK", "KeyError: '<b>x'"))
    assert app.column("priority") == ["0.1"]


def test_a_copy_without_the_web_fields_is_restored(app, windows, home):
    (folder := home / "recovery" / "old").mkdir(parents=True)
    write_text(folder / "0.xml", sitemap("/a"))
    file = (
        '{"name":"s.xml","path":null,"stamp":null,"kind":"urlset","compressed":false,"holds_code":false,"children":{}}'
    )
    write_text(folder / "manifest.json", f'{{"version":1,"time":1.5,"entries":1,"files":[{file}],"site":null}}')
    app.do(lambda: windows.start([]), clicking("Restore"))
    app.qtbot.waitUntil(lambda: windows.open and windows.open[0].page.state.is_open)
    assert text_of(windows.open[0].page.state.working.document) == sitemap("/a")


FIFTY = sitemap(*(f"/{number}" for number in range(50)))


@pytest.fixture
def orphan(app, home):
    """The folder of a recovery copy of a file with 50 rows."""
    (folder := home / "recovery" / "x").mkdir(parents=True)
    path = app.write(FIFTY, "good.xml")
    write_text(folder / "0.xml", FIFTY)
    write_text(
        folder / "manifest.json", json.dumps({"version": 1, "time": 1, "entries": 50, "files": [{"path": str(path)}]})
    )
    return folder


def test_the_line_that_the_command_line_names_is_shown_in_restored_work(app, windows, orphan):
    path, line = app.write(FIFTY, "good.xml"), FIFTY[: FIFTY.index("/25<")].count("\n") + 1
    app.do(lambda: windows.start([path], line_and_column(str(line))), clicking("Restore"))
    app.qtbot.waitUntil(lambda: windows.open[0].page.context.table.selected_rows() == [25])
    assert len(windows.open) == 1


def restored_in(windows, qtbot):
    qtbot.waitUntil(lambda: windows.open and windows.open[0].page.state.is_open)
    return windows.open[0].page.state.working


@pytest.mark.parametrize(
    ("name", "content", "button", "rows"),
    [
        ("0.xml", FIFTY[: FIFTY.index("/25<")], "Open What Is Left", 25),
        ("0.xml", sitemap("/0"), "Open What Is Left", 1),
        ("manifest.json", '{"version": 1, "ti', "Open What Is Left", 50),
    ],
    ids=["cut", "too few rows", "manifest"],
)
def test_what_is_left_of_a_damaged_copy_cannot_be_saved_over_the_file(
    app, windows, orphan, name, content, button, rows
):
    write_text(orphan / name, content)
    app.do(lambda: windows.start([]), clicking(button))
    working = restored_in(windows, app.qtbot)
    assert (len(working.document.entries), working.source.save_path) == (rows, None)
    assert "was damaged" in said(windows.open[0])


def test_an_empty_copy_is_not_offered_for_restoring(app, windows, orphan):
    write_text(orphan / "0.xml", "")
    app.do(lambda: windows.start([]), clicking("Discard", saying="is damaged"))
    assert not (orphan / "manifest.json").exists()


@pytest.mark.parametrize("lock", [b"", b"\0" * 40, b"1\nprogram\nanother-host\n"])
def test_a_damaged_lock_or_an_absurd_time_hides_no_work(app, windows, orphan, lock):
    (orphan / "lock").write_bytes(lock)
    write_text(
        orphan / "manifest.json", (orphan / "manifest.json").read_text("utf-8").replace('"time": 1', '"time": 1e300')
    )
    app.do(lambda: windows.start([]), clicking("Restore", saying="an unknown time"))
    assert restored_in(windows, app.qtbot).source.name == "good.xml"


def test_a_data_folder_out_of_reach_only_costs_the_recovery_copy(app, windows, home, monkeypatch):
    monkeypatch.setenv("SITEMAP_EDITOR_HOME", str(home / ("x" * 300)))
    app.do(lambda: windows.start([]))
    app.open(sitemap("/a"))
    app.edit(0, PRIORITY, "0.1")
    app.qtbot.waitUntil(lambda: "No recovery copy can be kept" in app.notices)
    app.keys("Ctrl+S")
    assert not app.window.isWindowModified()


def test_the_remains_of_a_site_can_be_saved(app, windows, orphan, tmp_path):
    for number, text in enumerate([index_of("a.xml", "b.xml"), sitemap("/a"), sitemap("/b")]):
        write_text(orphan / f"{number}.xml", text)
    write_text(orphan / "manifest.json", "")
    app.do(lambda: windows.start([]), clicking("Open What Is Left"))
    saved = restored_in(windows, app.qtbot).plan_save(tmp_path / "saved" / "index.xml").write()
    assert sorted(path.name for path in saved.written) == ["index.xml", "sitemap-1.xml", "sitemap-2.xml"]


def test_edits_that_are_restored_after_a_crash_are_kept_when_they_are_saved(app, windows, home, qtbot):
    path = app.open(generated := sitemap("/a", "/b"))
    app.edit(0, PRIORITY, "0.1")
    qtbot.waitUntil(lambda: any(home.glob("recovery/*/manifest.json")))
    shutil.copytree(next(home.glob("recovery/*")), home / "recovery" / "left", ignore=shutil.ignore_patterns("lock"))
    app.do(lambda: windows.start([]), clicking("Restore"))
    qtbot.waitUntil(lambda: windows.open[0].page.state.is_open)
    windows.open[0].menu_actions["save"].trigger()
    qtbot.waitUntil(lambda: not windows.open[0].isWindowModified())
    write_text(path, generated)
    assert main(["edit", str(path), "--reapply", "-o", str(path)]) == 0
    assert path.read_text("utf-8") == sitemap(entry("/a", priority="0.1"), "/b")
