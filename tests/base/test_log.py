"""The log holds unexpected errors, stays small, and holds no secret."""

import pytest
from PySide6.QtWidgets import QApplication

from editor.base import log
from editor.base.log import log_error, log_path, read_log
from editor.base.progress import no_progress
from editor.cli.commands import check
from editor.cli.main import main
from editor.web.publish import sftp
from editor.web.publish.connector import connect
from editor.web.publish.destination import Access, Destination
from tests.support import sitemap, write_text
from tests.ui.driver import click, clicking, named

SECRET = "hunter" + "2"  # so that it stands in no line of a traceback


def failing_with(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_command_logs_an_unexpected_error_and_says_so_in_one_line(tmp_path, monkeypatch, capsys):
    write_text(path := tmp_path / "in.xml", sitemap("/a"))
    monkeypatch.setattr(check, "problem_lines", failing_with(KeyError("the cause")))
    assert main(["check", str(path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert str(log_path()) in line
    assert "KeyError: 'the cause'" in read_log() and "in check" in read_log()


def test_a_refusal_is_not_logged(tmp_path):
    assert main(["check", str(tmp_path / "none.xml")]) == 2
    assert not log_path().exists()


def test_an_error_near_a_password_is_logged_without_its_message(monkeypatch):
    monkeypatch.setattr(sftp, "connect", failing_with(ValueError(f"could not encode {SECRET}")))
    destination = Destination.parse("sftp://deploy@shop.test/")
    with pytest.raises(ValueError) as raised, connect(destination, Access(SECRET), no_progress):
        pass
    wrapped = RuntimeError(str(raised.value))
    wrapped.__cause__ = raised.value
    log_error(wrapped)
    assert "ValueError" in read_log() and "RuntimeError" in read_log()
    assert SECRET not in read_log()


@pytest.mark.parametrize(
    "message",
    ["https://deploy:{}@shop.test/a", "https://shop.test/a?t={}", "{{'password': '{}'}}", "Authorization: Bearer {}"],
)
def test_a_login_or_token_in_any_other_message_is_masked(message):
    log_error(ValueError(f"at {message.format(SECRET)}"))
    assert "ValueError: at " in read_log()
    assert SECRET not in read_log()


def test_the_log_stays_small_and_keeps_the_newest(home, monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 2000)
    for number in range(200):
        log_error(ValueError(number))
    assert sum(path.stat().st_size for path in home.iterdir()) <= 4000
    assert read_log().rstrip().endswith("ValueError: 199")


def test_a_log_that_cannot_be_written_raises_nothing(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("SITEMAP_EDITOR_HOME", str(home / "file" / "below"))
    log_error(ValueError())
    assert read_log() == ""


def test_the_window_logs_an_error_and_help_shows_it(app, windows):
    def reading(expected, *buttons):
        def answer(dialog):
            assert expected in named(dialog, "Log").toPlainText()
            for button in (*buttons, "Close"):
                click(dialog, button)

        return answer

    app.menu("Help", "Show Log", reading(""))
    app.do(lambda: windows.report(KeyError, KeyError("<b>x"), None), clicking("OK", "Show Log"))
    app.menu("Help", "Show Log", reading("KeyError: '<b>x'", "Copy All"))
    assert "KeyError: '<b>x'" in QApplication.clipboard().text()
