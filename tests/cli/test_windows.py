"""What the command line meets on Windows. Most of it can be shown anywhere."""

import os
import subprocess
import sys
import threading

import pytest

from editor.cli.main import main
from editor.files import windows_rules
from tests.support import SITE, sitemap

only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere an open file is not locked.")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "사이트 맵 [1]").mkdir()
    for name in "ab":
        (folder / f"{name}.xml").write_bytes(sitemap(f"/{name}/한글").encode())
    monkeypatch.chdir(folder)
    monkeypatch.setattr(windows_rules, "ON_WINDOWS", True)
    return folder


def run(*arguments, **environment):
    command = [sys.executable, "-c", "import sys; from editor.cli.main import main; sys.exit(main())", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


def test_only_input_files_take_wildcards(folder, capsys):
    assert main(["convert", str(folder / "*.xml"), "-o", "both.txt"]) == 0
    assert (folder / "both.txt").read_text("utf-8").split() == [f"{SITE}/a/한글", f"{SITE}/b/한글"]
    assert main(["check", "a*.xml"]) == 0
    assert main(["check", "?.xml"]) == 2
    assert "matches 2 files" in capsys.readouterr().err


def test_other_arguments_arrive_as_typed(folder):
    (folder / "a.xml").write_bytes(sitemap("/$OS/*", "/b").encode())
    for word in ("$OS", "*"):
        done = run("edit", "a.xml", "--where", word, "--set", "priority=0.3", "--to", "csv", "-o", "-", OS="Windows_NT")
        assert f"{SITE}/$OS/*,,,0.3" in done.stdout.decode()


@pytest.mark.parametrize("name", ["aux.xml", "CON.xml.gz", "com1.xml", "nul .xml"])
def test_a_devices_name_is_refused(folder, name, capsys):
    assert main(["convert", "a.xml", "--to", "xml", "-o", name]) == 2
    assert "for a device" in capsys.readouterr().err


def test_a_name_that_only_begins_like_one_is_a_file(folder):
    assert main(["convert", "a.xml", "-o", "auxiliary.xml"]) == 0


def test_a_folder_as_input_is_called_one(folder, capsys):
    assert main(["check", str(folder)]) == 2
    assert "it is a folder" in capsys.readouterr().err


@only_on_windows
def test_a_file_that_is_held_for_a_moment_is_saved(folder):
    with (folder / "b.xml").open() as held:
        threading.Timer(0.3, held.close).start()
        assert main(["convert", "a.xml", "-o", "b.xml"]) == 0
    assert (folder / "b.xml").read_bytes() == (folder / "a.xml").read_bytes()


@only_on_windows
def test_one_that_stays_held_names_the_likely_holders(folder, capsys):
    with (folder / "b.xml").open():
        assert main(["convert", "a.xml", "-o", "b.xml"]) == 2
    assert "such as Excel" in capsys.readouterr().err
    assert sorted(path.name for path in folder.iterdir()) == ["a.xml", "b.xml"]


@pytest.mark.parametrize("encoding", ["cp949", "cp1252", "ascii"])
def test_korean_paths_are_printed_whatever_the_consoles_encoding(folder, encoding):
    done = run("check", str(folder / "a.xml"), PYTHONIOENCODING=encoding)
    assert done.returncode == 0 and b"1 URL, 0 repairs" in done.stderr
    assert "한글" in run("convert", "a.xml", "--to", "csv", "-o", "-", PYTHONIOENCODING=encoding).stdout.decode()
