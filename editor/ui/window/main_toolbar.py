"""Which buttons the toolbar has, in which order."""

from typing import get_args

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from editor.base.translation import tr
from editor.ui.panels.views import ViewName
from editor.ui.state.file_lines import FileLines
from editor.ui.style import look
from editor.ui.widgets.toolbar import ToolBar
from editor.ui.window.actions import Actions


class MainToolBar(ToolBar):
    """The toolbar of a window that has a document."""

    def __init__(self, actions: Actions, entry_toggle: QAction, lines: FileLines) -> None:
        super().__init__()
        self._lines, self._changes = lines, actions["view-changes"]
        opening, site, bulk = QMenu(self), QMenu(self), QMenu(tr("Bulk Edit"), self)
        actions.fill(opening, ["open-web", "new", "new-from-site"])
        actions.fill(site, ["find-pages", "review-found", "update-dates"])
        opening.addMenu(actions.menus["recent"])
        bulk.setIcon(look.icon("priority"))
        bulk.menuAction().setIconVisibleInMenu(False)
        bulk.addActions(actions.menus["bulk"].actions())
        self.add_button(actions["open"], opening)
        self.add_button(actions["save"])
        self.add_icon(actions["undo"])
        self.add_icon(actions["redo"])
        self.addSeparator()
        self.add_switch(actions[f"view-{name}"] for name in get_args(ViewName))
        self.addSeparator()
        self.add_button(actions["add"])
        self.add_button(bulk.menuAction(), bulk)
        self.add_button(actions["import"])
        self.add_button(actions["export"])
        self.add_stretch()
        self.add_button(actions["check-pages"], site)
        self.add_button(actions["publish"])
        self.add_icon(actions["palette"])
        self.add_icon(entry_toggle)
        for button in self.findChildren(QToolButton):
            if button.defaultAction() is self._changes:  # so that its count moves no other button
                button.setMinimumWidth(button.sizeHint().width() + self.fontMetrics().horizontalAdvance("  99+"))
        lines.changes.ready.connect(self._count_changes)

    def _count_changes(self) -> None:
        is_begun = self._lines.state.working.document.entries or self._lines.state.is_modified
        pending = self._lines.changes.result
        count = sum(len(changes.pairs) for changes in pending.changes) if pending and is_begun else 0
        shown = "99+" if count > 99 else count
        self._changes.setIconText(tr("Changes  {count}", count=shown) if count else tr("Changes"))
