"""Where each action appears."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from editor.ui.actions import SEPARATOR, Actions
from editor.ui.table.layout import ColumnLayout

_ = SEPARATOR

TOOLBAR = ("open", "save", "import", "export", _, "undo", "redo", _, "add", "delete-rows", _, "fix-all", "set-priority")
CONTEXT = (
    *("cut", "copy", "paste", "clear", "fill-down", _, "add", "duplicate", "delete-rows"),
    *(_, "set-priority", "set-frequency", "set-date", _, "browse", "check-pages"),
)


def build_menus(
    window: QMainWindow, actions: Actions, recent: QMenu, panels: Sequence[QAction], columns: ColumnLayout
) -> None:
    def submenu(title: str, *names: str | QAction) -> QMenu:
        actions.fill(menu := QMenu(title, window), names)
        return menu

    google = submenu(
        "Google &Search Console",
        *(
            "google-sitemaps",
            _,
            "inspect",
            "statistics",
            "page-queries",
            "priority-by-clicks",
            _,
            "sign-in",
            "sign-out",
        ),
    )
    menus: dict[str, Sequence[str | QMenu | QAction]] = {
        "&File": (
            *("new", "new-window", "open", "open-web", recent, "example", _, "save", "save-as", _, "import", "export"),
            *("export-problems", _, "compare", "compare-saved", _, "reopen", "original", _, "close", "quit"),
        ),
        "&Edit": (
            *("undo", "redo", _, "cut", "copy", "paste", "clear", "fill-down", "select-all", _),
            *("add", "duplicate", "delete-rows", "move-up", "move-down", _, "reformat"),
        ),
        "&View": (
            "filter",
            "next-problem",
            "previous-problem",
            _,
            *panels,
            _,
            submenu("&Columns", *columns.toggles.values()),
            columns.decoded_toggle,
        ),
        "&Bulk": (
            *("set-priority", "adjust-priority", "priority-by-depth", "priority-by-rules", "priority-by-number", _),
            *("set-frequency", "set-date", "cut-to-day", "add-zone", _),
            *(
                "replace",
                "move-site",
                "tidy-urls",
                "merge-duplicates",
                "apply-crawl",
                "generate-alternates",
                "move-to-file",
                "reorder",
                _,
            ),
            *("save-recipe", "apply-recipe"),
        ),
        "&Site": (
            "fix-all",
            _,
            "site-address",
            "rules",
            _,
            "open-web",
            "check-pages",
            "browse",
            _,
            "publish",
            "roll-back",
            _,
            "register",
            google,
            "announce",
        ),
        "&Help": ("filter-help", "about"),
    }
    for title, names in menus.items():
        actions.fill(window.menuBar().addMenu(title), names)
