"""The installed package, with no Python on the PATH. `.ci/package` installs it and names this file."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.packaging.trials import eventually, try_the_libraries_for_files, try_the_libraries_for_the_web
from tests.support import entry, sitemap, write_text

PREFIX = Path("/usr")
XDOTOOL, XVFB = shutil.which("xdotool"), shutil.which("Xvfb")


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine without Python."""
    kept = {name: value for name, value in os.environ.items() if name.startswith("SITEMAP_EDITOR_") or name == "HOME"}
    return kept | {"PATH": str(tmp_path / "nothing"), "LANG": "C.UTF-8"}


@pytest.fixture
def cli(bare, tmp_path):
    def cli(*arguments, typed="", **more):
        command = [PREFIX / "bin/sitemap-cli", *arguments]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, env=bare | more, cwd=tmp_path)
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return cli


@pytest.fixture
def display():
    with subprocess.Popen([XVFB, "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def test_it_opens_edits_and_saves_under_x11(bare, display, tmp_path):
    def xdotool(*arguments):
        return subprocess.run([XDOTOOL, *arguments], env={"DISPLAY": display}, capture_output=True, text=True).stdout

    def titled(pattern):
        return eventually(lambda: xdotool("search", "--onlyvisible", "--name", pattern).split())[0]

    write_text(path := tmp_path / "sitemap.xml", before := sitemap(entry("/a", priority="0.5"), "/b"))
    command, log = [PREFIX / "bin/sitemap-editor", path], tmp_path / "log"
    with log.open("w") as said, subprocess.Popen(command, env=bare | {"DISPLAY": display}, stderr=said) as program:
        try:
            xdotool("windowfocus", "--sync", window := titled(r"^sitemap\.xml"))
            time.sleep(1)  # nothing tells when Qt has taken the focus in
            xdotool("key", "--delay", "100", "Right", "Right", "Right", "0", "period", "9", "Return")
            titled(r"^sitemap\.xml\*")
            xdotool("key", "ctrl+s")
            eventually(lambda: path.read_text("utf-8") == before.replace("0.5", "0.9"))
            xdotool("key", "F1")
            titled("Manual")
            xdotool("key", "Escape", "windowfocus", "--sync", window, "sleep", "1", "key", "ctrl+q")
            assert program.wait(30) == 0
        finally:
            program.kill()
    assert "Traceback" not in log.read_text("utf-8")


def test_every_library_for_files_came_along(cli, tmp_path):
    try_the_libraries_for_files(cli, tmp_path)


def test_every_library_for_the_web_came_along(google, site, server, cli, tmp_path):
    try_the_libraries_for_the_web(cli, tmp_path, google, site, server)


def test_the_desktop_finds_it():
    share = PREFIX / "share"
    assert "MimeType=application/xml" in (share / "applications/sitemap-editor.desktop").read_text("utf-8")
    assert (share / "icons/hicolor/scalable/apps/sitemap-editor.svg").exists()
    assert "sitemap-editor.desktop" in next(share.glob("metainfo/*SitemapEditor*")).read_text("utf-8")
    notices = (PREFIX / "lib/sitemap-editor/THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    assert all(f"\n{name} " in notices for name in ("Python", "PySide6_Essentials", "lxml", "paramiko", "requests"))


def test_the_licences_and_korean_came_along():
    inside = PREFIX / "lib/sitemap-editor"
    notices = (inside / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    assert all(f"\n{name}" in notices for name in ("ICU", "calamine ", "asn1 ", "GNU libiconv", "* HarfBuzz"))
    assert "The Sitemap Editor authors" in (PREFIX / "share/doc/sitemap-editor/copyright").read_text("utf-8")
    for name in ("paramiko/transport.py", "editor/base/catalogues/ko.mo", "PySide6/Qt/translations/qtbase_ko.qm"):
        assert (inside / "_internal" / name).exists()
