"""The Help menu."""

import html

from PySide6.QtWidgets import QMessageBox, QWidget

from editor import __version__
from editor.ui.actions import Action, Need
from editor.ui.dialogs import messages
from editor.ui.panels.filter_box import HELP


def help_actions(window: QWidget) -> list[Action]:
    def filter_terms() -> None:
        rows = "".join(
            f"<tr><td><tt>{html.escape(term)}</tt></td><td>{html.escape(meaning)}</td></tr>" for term, meaning in HELP
        )
        text = (
            "<p>A row must match every term. "
            f"Put quotes around a term's text if it has spaces.</p><table cellspacing=6>{rows}</table>"
        )
        messages.run(QMessageBox(QMessageBox.Icon.NoIcon, "Filter Terms", text, parent=window))

    def about() -> None:
        text = "Opens broken sitemaps, changes only what you change, and undoes anything."
        messages.ask(window, f"{messages.APPLICATION} {__version__}", text, ["OK"], QMessageBox.Icon.Information)

    return [
        Action("filter-help", "&Filter Terms", filter_terms, Need.NOTHING, ["F1"], always=True),
        Action("about", "&About Sitemap Editor", about, Need.NOTHING, always=True),
    ]
