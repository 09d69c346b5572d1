import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from editor.ui.panels.entry.panel import EntryPanel
from editor.ui.window.main_window import MainWindow
from editor.ui.window.menus import MENUS
from editor.ui.window.open_windows import Windows
from tests.ui.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path, home):
    """Makes a window, and a Driver for it."""
    # Qt's own file dialog has settings too.
    for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(home))
    drivers = []

    def launch():
        for driver in drivers:
            driver.is_watching = False
        window = MainWindow(MENUS, lambda: None)
        if window.settings.layout("geometry").isEmpty():
            window.resize(1280, 760)  # the offscreen platform's screen is smaller than any real one
        window.offer_a_start()
        window.show()
        drivers.append(Driver(qtbot, window, tmp_path))
        return drivers[-1]

    yield launch
    for driver in drivers:
        driver.is_watching = False
        driver.views.xml.editor.discard()
        driver.window.findChild(EntryPanel).discard_drafts()
        driver.window.finish_editing()
        driver.state.stack.setClean()
        driver.window.close()
        driver.window.deleteLater()
    QApplication.clipboard().clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def windows(qtbot):
    windows = Windows()
    yield windows
    for window in windows.open:
        window.page.state.stack.setClean()
        window.close()
    qtbot.waitUntil(lambda: not windows.open)
