"""Choosing the window's language, which takes a new start."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication, QWidget

from editor.base.translation import language, tr
from editor.ui.state.languages import language_for
from editor.ui.state.settings import Settings
from editor.ui.widgets import messages


def choose(window: QWidget, settings: Settings, choice: str, open_path: Path | None) -> None:
    settings.language = choice
    if language_for(choice) == language():
        return
    now = tr("&Restart Now")
    answer = messages.ask(
        window,
        tr("The language changes when Sitemap Editor starts again."),
        tr("You are asked about unsaved changes first."),
        [now, tr("Later")],
    )
    if answer == now:
        _restart(open_path)


def _restart(open_path: Path | None) -> None:
    QApplication.closeAllWindows()
    if not any(window.isVisible() for window in QApplication.topLevelWidgets()):
        is_bundled = hasattr(sys, "frozen")
        arguments = [] if is_bundled else ["-m", "editor.ui.app"]
        QProcess.startDetached(sys.executable, [*arguments, str(open_path)] if open_path else arguments)
