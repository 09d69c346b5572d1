"""The installer and the portable ZIP, as a user meets them. `dev.py windows-try` names this file."""

import ctypes
import os
import shutil
import subprocess
import time
import winreg
from contextlib import contextmanager
from pathlib import Path

import pytest

from editor import __version__
from tests.packaging.trials import eventually, try_the_libraries_for_files, try_the_libraries_for_the_web
from tests.support import entry, sitemap

DIST = Path(__file__).parents[2] / "dist" / "windows"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\SitemapEditor"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Sitemap Editor.lnk")
USERS_FOLDERS = {name: os.environ[name] for name in ("USERPROFILE", "APPDATA", "LOCALAPPDATA")}
CONTROL, RIGHT, ENTER, PERIOD, WM_CLOSE = 0x11, 0x27, 0x0D, 0xBE, 0x10
user32 = ctypes.windll.user32


def registry(key, name):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def users_path():
    return (registry("Environment", "Path") or "").split(";")


def install(options):
    """NSIS wants /D last and without quotes."""
    command = f'"{DIST}/sitemap-editor-{__version__}-setup.exe" /S {options}'
    return subprocess.run(command, env=os.environ | USERS_FOLDERS).returncode


def uninstall(folder):
    subprocess.run([folder / "uninstall.exe", "/S"], env=os.environ | USERS_FOLDERS, check=True)
    eventually(lambda: not (folder / "uninstall.exe").exists())  # a copy of it does the work


@pytest.fixture
def folder(tmp_path):
    assert registry(UNINSTALL_KEY, "DisplayName") is None, "Sitemap Editor is installed here, so this would replace it."
    folder = tmp_path / "내 프로그램" / "Sitemap Editor"
    yield folder
    if (folder / "uninstall.exe").exists():
        uninstall(folder)


@pytest.fixture
def bare():
    """The environment of a machine without Python."""
    kept = ("SITEMAP_EDITOR_", "SYSTEMROOT", "TEMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA")
    return lambda: {name: value for name, value in os.environ.items() if name.startswith(kept)} | {"PATH": ""}


def command_line(folder, environment, cwd):
    def cli(*arguments, typed=""):
        command = [folder / "sitemap-cli.exe", *arguments]
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=environment, cwd=cwd)
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return cli


def press(*keys):
    for key, flags in (*((key, 0) for key in keys), *((key, 2) for key in reversed(keys))):
        user32.keybd_event(key, user32.MapVirtualKeyW(key, 0), flags | (key == RIGHT), 0)
        time.sleep(0.1)


def titled(title):
    return eventually(lambda: user32.FindWindowW(None, f"{title} – Sitemap Editor"))


@contextmanager
def window_with(path, folder, environment):
    with subprocess.Popen([folder / "sitemap-editor.exe", path], env=environment) as program:
        try:
            user32.SetForegroundWindow(window := titled(path.name))
            time.sleep(2)  # nothing tells when Qt has taken the focus in
            yield
            user32.PostMessageW(window, WM_CLOSE, 0, 0)
            assert program.wait(60) == 0
        finally:
            program.kill()


def test_installing_editing_upgrading_and_uninstalling(folder, bare, home, tmp_path):
    path_before, default_before = users_path(), registry(r"Software\Classes\.xml", "")
    assert install(f"/D={folder}") == 0
    assert SHORTCUT.exists() and users_path() == path_before
    assert registry(UNINSTALL_KEY, "DisplayVersion") == __version__
    assert registry(r"Software\Classes\.xml\OpenWithProgids", "SitemapEditor.Sitemap") == ""
    assert registry(r"Software\Classes\.xml", "") == default_before
    opening = registry(r"Software\Classes\SitemapEditor.Sitemap\shell\open\command", "")
    assert opening == f'"{folder / "sitemap-editor.exe"}" "%1"'
    assert "ProductVersion".encode("utf-16-le") in (folder / "sitemap-editor.exe").read_bytes()

    path, before = tmp_path / "내 사이트맵.xml", sitemap(entry("/a", priority="0.5"), "/b")
    path.write_bytes(before.encode())
    assert "내 사이트맵.xml: 2 URLs" in command_line(folder, bare(), tmp_path)("check", path.name)
    with window_with(path, folder, bare()):
        for key in (RIGHT, RIGHT, RIGHT, ord("0"), PERIOD, ord("9"), ENTER):
            press(key)
        titled(f"{path.name}*")
        press(CONTROL, ord("S"))
        titled(path.name)
        assert path.read_bytes().decode() == before.replace("0.5", "0.9")
        assert install("") != 0  # not while it is running
    assert not (home / "errors.log").exists()

    settings = (home / "settings.ini").read_bytes()
    assert b"recent" in settings
    (stale := folder / "_internal" / "of_an_older_version.dll").touch()
    for options in ("/PATH", ""):  # the second remembers the folder and the choice
        assert install(options) == 0
        assert users_path().count(str(folder)) == 1
    assert not stale.exists() and (home / "settings.ini").read_bytes() == settings

    (folder / "mine.xml").touch()
    uninstall(folder)
    assert [file.name for file in folder.iterdir()] == ["mine.xml"]
    assert not SHORTCUT.exists() and users_path() == path_before
    assert registry(UNINSTALL_KEY, "DisplayName") is None
    assert registry(r"Software\Classes\.xml\OpenWithProgids", "SitemapEditor.Sitemap") is None
    assert (home / "settings.ini").exists()


def test_the_portable_zip_has_every_library_and_notice(google, site, server, bare, tmp_path):
    shutil.unpack_archive(DIST / f"sitemap-editor-{__version__}-portable.zip", tmp_path)
    folder = tmp_path / "sitemap-editor"
    cli = command_line(folder, bare(), tmp_path)
    try_the_libraries_for_files(cli, tmp_path)
    try_the_libraries_for_the_web(cli, tmp_path, google, site, server)
    notices = (folder / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    assert all(f"\n{name}" in notices for name in ("OpenSSL", "libffi", "Expat", "Microsoft Visual", "calamine "))
    for replaceable in ("paramiko/transport.py", "PySide6/Qt6Core.dll", "PySide6/translations/qtbase_ko.qm"):
        assert (folder / "_internal" / replaceable).exists()
