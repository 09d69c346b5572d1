"""The bar below the table, which edits many rows in two clicks."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton

from editor.base.translation import tr, trn
from editor.model.protocol import Kind
from editor.operations.urls.language_folders import language_folders
from editor.ui.style import boxes, look, theme
from editor.ui.table.chosen_rows import Reach, usual_reach
from editor.ui.table.view import TableView

_GAP = 6
_BUTTONS_OF_TABS = {
    "image": ("replace",),
    "video": ("details", "replace"),
    "news": ("details", "replace"),
    "hreflang": ("replace", "link"),
}


class BulkBar(QFrame):
    """Edits the selected rows if more than one cell is selected, otherwise all shown rows, and says which."""

    menu_opening = Signal(QMenu, str)  # for a field, 'details', or '' for the other commands
    replace_requested = Signal()
    link_requested = Signal()
    delete_requested = Signal()

    def __init__(self, table: TableView) -> None:
        super().__init__()
        look.styled(self, "footer")
        self.setAccessibleName(tr("Bulk edit"))
        self._table = table
        self._scope = look.label(wrap=False, bold=True)
        titles = {"priority": tr("Priority"), "changefreq": tr("Frequency"), "lastmod": tr("Date")}
        titles |= {"details": tr("Set"), "": tr("More")}
        self._buttons = {name: self._menu_button(title, name) for name, title in titles.items()}
        self._buttons |= {"replace": look.tool_button(tr("Replace…")), "link": look.tool_button("")}
        self._buttons["replace"].clicked.connect(self.replace_requested)
        self._buttons["link"].clicked.connect(self.link_requested)
        self._delete = look.tool_button(tr("Delete"))
        self._delete.setIcon(look.icon("delete"))
        self._delete.clicked.connect(self.delete_requested)
        margins = theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP
        boxes.row(self._scope, *self._buttons.values(), None, self._delete, on=self, margins=margins, gap=_GAP)
        self._scope.setContentsMargins(0, 0, 4, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        table.selection_changed.connect(self._refresh)
        table.rows_model.tab_changed.connect(self._name_the_languages)

    @property
    def reach(self) -> Reach:
        return usual_reach(self._table)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _menu_button(self, title: str, field: str) -> QToolButton:
        def fill() -> None:
            menu.clear()
            self.menu_opening.emit(menu, field)

        menu = QMenu(self)
        menu.aboutToShow.connect(fill)
        button = look.menu_button(title, menu)
        button.setAccessibleName(tr("Bulk edit: {what}", what=title))
        return button

    def _refresh(self) -> None:
        model, reach = self._table.rows_model, usual_reach(self._table)
        count = self._table.selected_count if reach == "selected" else model.rowCount()
        texts = {
            "selected": trn("Set for the {count} selected", "Set for the {count} selected", count),
            "filtered": trn("Set for the {count} shown", "Set for the {count} shown", count),
            "all": trn("Set for the {count} URL", "Set for all {count} URLs", count),
        }
        has_urls = model.arrangement.kind is Kind.URLSET and not model.item_cells
        nothing = tr("Nothing to set") if model.item_cells else tr("No URLs to set")
        self._scope.setText(texts[reach if has_urls or reach != "all" else "filtered"] if count else nothing)
        for part in (self._scope, *self._buttons.values()):
            part.setEnabled(count > 0)
        names = _BUTTONS_OF_TABS.get(model.tab, ("", *model.arrangement.kind.fields))
        self._fit([button for name, button in self._buttons.items() if name in names], count, reach)

    def _name_the_languages(self) -> None:
        if self._table.rows_model.tab == "hreflang":
            first, *others = language_folders(self._table.rows_model.state.working).values() or [""]
            if 1 <= len(others) <= 2:
                text = tr("Link {first} with {others}…", first=first, others=tr(" and ").join(others))
            else:
                text = tr("Link by Folders…")
            self._buttons["link"].setText(look.menu_text(text))

    def _fit(self, wanted: list[QToolButton], count: int, reach: Reach) -> None:
        """Fits the buttons to the width.

        Delete first shrinks to its icon and count. Then buttons without room are hidden, since the menus have them too.
        """
        spare = self.width() - 2 * theme.MARGIN - self._scope.sizeHint().width()
        for button in self._buttons.values():
            spare -= button.sizeHint().width() + _GAP if button in wanted else 0
            button.setVisible(button in wanted and spare >= 0)
        if self._table.rows_model.tab == "hreflang":
            words = tr("Unlink {count}", count=count) + ("" if reach == "selected" else "…")
        elif reach == "selected":
            words = trn("Delete {count}", "Delete {count}", count)
        else:
            words = trn("Delete {count}…", "Delete All {count}…", count)
        is_worded = spare >= self.fontMetrics().horizontalAdvance(words) + 5 * _GAP
        styles = Qt.ToolButtonStyle
        self._delete.setText(words if is_worded else f"{count:,}")
        self._delete.setAccessibleName(words)
        self._delete.setToolTip(words)
        self._delete.setToolButtonStyle(styles.ToolButtonTextOnly if is_worded else styles.ToolButtonTextBesideIcon)
        self._delete.setVisible(count > 0 and spare >= self._delete.sizeHint().width() + _GAP)
