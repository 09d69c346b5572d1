import io
import sys

import pytest

from editor.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `sitemap-cli` in a folder of the test's own. Gives its exit code, its output and its notes."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main(list(map(str, arguments))), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run
