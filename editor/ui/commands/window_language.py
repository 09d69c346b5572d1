"""Choosing the window's language, which takes effect after a restart."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, Qt
from PySide6.QtWidgets import QApplication, QWidget

from editor.base.translation import language, tr
from editor.ui.state.jobs import Jobs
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
    """Closes all windows and restarts on quit.

    A window that is still saving closes later. If one stays open for another reason, the user cancelled.
    """
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.closeAllWindows()
    left_open = [window for window in application.topLevelWidgets() if window.isVisible()]
    if not left_open or any(jobs.is_busy for window in left_open for jobs in window.findChildren(Jobs)):
        arguments = [] if hasattr(sys, "frozen") else ["-m", "editor.ui.app"]
        arguments += [str(open_path)] if open_path else []
        application.aboutToQuit.connect(
            lambda: QProcess.startDetached(sys.executable, arguments), Qt.ConnectionType.SingleShotConnection
        )
