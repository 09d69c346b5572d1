"""`sitemap-editor [FILE]`: starts the program, and looks after its windows."""

import argparse
import sys
import time
import traceback
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from editor import __version__
from editor.checks.checker import Checker
from editor.model.words import counted, shortened
from editor.ui import recovery
from editor.ui.commands.opening import checker_for
from editor.ui.dialogs import messages
from editor.ui.window import MainWindow

_RESTORE, _DISCARD, _LATER = "Restore", "Discard", "Ask Me Next Time"


class Windows:
    def __init__(self) -> None:
        self.open: list[MainWindow] = []
        self._is_reporting = False

    def new(self) -> MainWindow:
        window = MainWindow(self.new)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: self.open.remove(window))
        self.open.append(window)
        window.show()
        return window

    def start(self, paths: Sequence[Path]) -> None:
        """Offers back what a crash left, then opens the files that weren't among it."""
        restored = [
            record.origin.path
            for copy, manifest in recovery.orphans()
            if self._offer(copy, manifest)
            for record in manifest.files
        ]
        if wanted := [path for path in paths if path.absolute() not in restored]:
            self._vacant().opening.load(wanted)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`. The windows stay open, with their documents."""
        details = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            sys.stderr.write(details)
        if not self._is_reporting:  # a fault in painting would come again with every repaint
            self._is_reporting = True
            explanation = (
                "Your sitemap is still open. "
                f"To be safe, save it under a new name.\n\n{shortened(f'{kind.__name__}: {error}', 300)}"
            )
            messages.ask(
                QApplication.activeWindow(),
                "Something went wrong in Sitemap Editor.",
                explanation,
                ["OK"],
                QMessageBox.Icon.Critical,
                details,
            )
            self._is_reporting = False

    def _vacant(self) -> MainWindow:
        return (
            next((window for window in self.open if not window.session.is_open and not window.space.jobs.is_busy), None)
            or self.new()
        )

    def _offer(self, copy: recovery.Copy, manifest: recovery.Manifest) -> bool:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(manifest.time))
        question = f"Restore your unsaved work on “{manifest.files[0].origin.name}”?"
        explanation = (
            "Sitemap Editor ended before it was saved. "
            f"The copy is from {when} and has {counted(manifest.entries, 'row')}."
        )
        answer = messages.ask(self.open[-1] if self.open else None, question, explanation, [_RESTORE, _DISCARD, _LATER])
        if answer == _DISCARD:
            copy.discard()
        elif answer == _LATER:
            copy.lock.unlock()
        else:
            window = self._vacant()

            def show(checker: Checker) -> None:
                window.session.open(checker, [record.origin for record in manifest.files])
                window.session.stack.resetClean()
                repaired = any(record.is_damaged_on_disk for record in manifest.files)
                changes = "your edits and the repairs that it needed" if repaired else "your edits"
                window.space.notices.post(
                    "restored", f"Restored, with {changes}. File ▸ Compare with Saved shows what differs."
                )
                window.recovery.adopt(copy)

            window.space.run(
                "Restoring",
                lambda progress: checker_for(copy.document(manifest, progress), manifest.site, progress),
                show,
            )
        return answer == _RESTORE


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("sitemap-editor", description="Open, repair and bulk edit XML sitemaps.")
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="a sitemap, table, list or feed; several open together"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    paths = parser.parse_args(arguments).files
    application = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("sitemap-editor")
    QApplication.setWindowIcon(QIcon(str(files("editor.resources") / "icon.svg")))
    windows = Windows()
    sys.excepthook = windows.report
    windows.new()
    QTimer.singleShot(0, lambda: windows.start(paths))
    return application.exec()
