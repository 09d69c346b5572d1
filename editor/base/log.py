"""The log of unexpected errors, which a user can send with a report. It never holds a secret."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from editor.base.data_folder import data_folder
from editor.base.errors import with_causes
from editor.base.patterns import lazy_pattern
from editor.base.version import VERSION
from editor.base.words import shortened

MAX_BYTES = 200_000  # of the log, and of the one older file that is kept
_NEAR_SECRETS = "It was raised near passwords or keys, so its message is left out."
_WEB_ADDRESS_SECRETS = lazy_pattern(r"(?<=://)[^\s/]*(?=@)|(?<=\S\?)[^\s'\"]*=[^\s'\"]*")
_NAMED_SECRETS = lazy_pattern(
    r"((?:password|passphrase|secret|token|key|cookie|authorization)['\"]?\s*[:=]|\b(?:bearer|basic)\b).+", re.I
)
_LONGEST_MESSAGE = 500


def log_path() -> Path:
    return data_folder() / "errors.log"


@contextmanager
def near_secrets() -> Iterator[None]:
    """Surrounds work with passwords, keys or tokens. An error from it is logged without its message."""
    try:
        yield
    except Exception as error:
        error.add_note(_NEAR_SECRETS)
        raise


def log_error(error: BaseException) -> None:
    """Appends the error to the log. A failure to write is ignored, so that it causes no second error."""
    import logging.handlers  # these are slow to import, and seldom needed
    import platform

    heading = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, version {VERSION}, "
    heading += f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            log_path(), maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        with closing(handler):
            handler.emit(logging.makeLogRecord({"msg": f"{heading}\n{safe_traceback(error)}\n"}))


def read_log() -> str:
    """The text of the log, with the oldest error first."""
    text = ""
    for path in (log_path().with_suffix(".log.1"), log_path()):
        with suppress(OSError):
            text += path.read_text("utf-8", "replace")
    return text


def safe_traceback(error: BaseException) -> str:
    """The traceback of an error and of those that led to it, without the values of variables."""
    import traceback

    errors = list(with_causes(error))
    may_hold_secrets = any(_NEAR_SECRETS in getattr(one, "__notes__", ()) for one in errors)
    parts = [
        "".join(traceback.format_tb(one.__traceback__))
        + f"{type(one).__name__}: {_NEAR_SECRETS if may_hold_secrets else _without_secrets(str(one))}"
        for one in reversed(errors)
    ]
    return "\nThat led to:\n".join(parts)


def _without_secrets(message: str) -> str:
    """The message, shortened and with secrets masked. Even a sitemap's URLs may hold a login or a token."""
    line = shortened(message, _LONGEST_MESSAGE)
    return _NAMED_SECRETS.sub(r"\1 …", _WEB_ADDRESS_SECRETS.sub("…", line))
