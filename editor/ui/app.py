"""`sitemap-editor [FILE | URL] [--line N]`: starts the program and opens its first window."""

import argparse
import builtins
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from editor.base.collector import collector_paused
from editor.base.errors import SitemapError
from editor.base.log import log_error
from editor.base.version import VERSION
from editor.lines.typed_lines import LineAndColumn, line_and_column
from editor.model.values.urls import is_absolute
from editor.ui.state import languages
from editor.ui.state.settings import Settings
from editor.ui.style import resources

if TYPE_CHECKING:
    from editor.ui.window.open_windows import Windows


def main(arguments: Sequence[str] | None = None) -> int:
    application, _windows = start(arguments)
    return application.exec()


@collector_paused()
def start(arguments: Sequence[str] | None) -> tuple[QCoreApplication, "Windows"]:
    parser = argparse.ArgumentParser("sitemap-editor", description="Open, repair and bulk edit XML sitemaps.")
    parser.add_argument(
        "names",
        metavar="FILE",
        nargs="*",
        help="a sitemap, table, list or feed; several open together. Or the address of a site, to open its sitemaps.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    parser.add_argument("--line", metavar="N[:COLUMN]", type=_line, help="show this line of the first file")
    given = parser.parse_args(arguments)
    address = _web_address_in(given.names, parser)
    files = [] if address else [Path(name) for name in given.names]
    if given.line and not files:
        parser.error("--line needs a FILE")
    _remove_pysides_import_hook()
    application = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("sitemap-editor")
    QApplication.setDesktopFileName("sitemap-editor")
    QApplication.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    languages.install(Settings().language, application)
    from editor.ui.window.open_windows import Windows  # imported late: its modules translate text on load

    windows = Windows()
    sys.excepthook = windows.report
    threading.excepthook = _log_failure_of_a_thread
    if sys.platform == "darwin":  # the Finder hands files over as events
        application.installEventFilter(windows)
    windows.new(files[0] if files else None)
    QTimer.singleShot(0, lambda: windows.start(files, given.line, address))
    return application, windows


def _web_address_in(names: Sequence[str], parser: argparse.ArgumentParser) -> str | None:
    """Only a name with `http://` or `https://` counts, so that a mistyped file name contacts nobody."""
    if not any(map(is_absolute, names)):
        return None
    if len(names) > 1:
        parser.error("give one web address, and no file with it")
    from editor.web.typed_addresses import web_address

    try:
        return web_address(names[0])
    except SitemapError as refusal:
        parser.error(str(refusal))


def _remove_pysides_import_hook() -> None:
    """PySide reads the source of every imported module, only to support `from __feature__`, which none of ours uses."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _line(text: str) -> LineAndColumn:
    try:
        return line_and_column(text)
    except SitemapError as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from refusal


def _log_failure_of_a_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value:
        log_error(failure.exc_value)


if __name__ == "__main__":
    sys.exit(main())
