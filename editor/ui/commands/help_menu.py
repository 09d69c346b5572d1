"""The Help menu."""

from collections.abc import Iterable

from PySide6.QtWidgets import QMenu, QWidget

from editor.base.translation import tr
from editor.base.version import VERSION
from editor.ui.widgets import messages


def show_manual(window: QWidget, link: str) -> None:
    from editor.ui.dialogs.help.manual import Manual

    (window.findChild(Manual) or Manual(window)).open_at(link)


def show_log(window: QWidget) -> None:
    from editor.ui.dialogs.help.log import LogDialog

    messages.run(LogDialog(window))


def show_about(window: QWidget) -> None:
    text = tr(
        "Opens broken sitemaps, changes only what you change, and undoes anything.\n\n"
        "Free software under the MIT licence. Made with Qt for Python, which is used under the LGPL."
    )
    messages.ask(window, f"{messages.APPLICATION} {VERSION}", text, [tr("OK")])


def show_palette(window: QWidget, menus: Iterable[QMenu]) -> None:
    from editor.ui.dialogs.help.command_palette import CommandPalette

    CommandPalette(window, menus).show()
