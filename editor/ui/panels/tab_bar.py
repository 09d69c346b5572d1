"""The tabs above the table: Pages, and whichever of Images, Videos, News and Languages the sitemap has."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton, QWidget

from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.change import Change
from editor.model.extensions.item_kinds import ITEM_KINDS
from editor.model.protocol import Kind
from editor.model.values.language_codes import X_DEFAULT
from editor.ui.state.background_scan import BackgroundScan
from editor.ui.style import boxes, look
from editor.ui.table.model import TableModel
from editor.ui.table.tab_words import PAGES, TABS

_NAMES = (PAGES, *TABS)


class TableTabs(QWidget):
    """Its plus button opens a tab that has nothing yet."""

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self._model, self._state = model, model.state
        self._counts: dict[str, int] = {}
        self._scan = BackgroundScan(self._state, self._count)
        self.bar = QTabBar(expanding=False, drawBase=False, usesScrollButtons=False)
        self.bar.setAccessibleName(tr("What the table shows"))
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for _ in _NAMES:
            self.bar.addTab("")
        self._more, menu = look.icon_button("add", tr("Add images, videos, news or languages")), QMenu(self)
        self._more.setMenu(menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._offers = {name: menu.addAction(TABS[name].title, partial(model.show_tab, name)) for name in TABS}
        boxes.row(self.bar, self._more, None, on=self, gap=2)
        self.bar.currentChanged.connect(self._choose)
        self._scan.ready.connect(self._take_the_counts)
        model.rearranged.connect(self._refresh)
        self._state.opened.connect(self._start_again)
        self._state.changed.connect(self._count_again)

    def _choose(self, index: int) -> None:
        self._model.show_tab(_NAMES[index])
        self._refresh()  # a running job keeps the tab that it has

    def _count(self, progress: Progress) -> dict[str, int]:
        items = self._state.working.items
        counts = {name: sum(items.counts(kind, progress)) for name, kind in ITEM_KINDS.items()}
        return counts | {"hreflang": sum(code.lower() != X_DEFAULT for code in items.languages(progress))}

    def _start_again(self) -> None:
        self._counts = {}
        self._scan.forget()
        self._scan.start_unobtrusively()
        self._refresh()

    def _count_again(self, change: Change) -> None:
        if change.touches("extensions") or self._scan.result is None:
            self._scan.forget()
            self._scan.start_unobtrusively()

    def _take_the_counts(self) -> None:
        self._counts = self._scan.result or {}
        self._refresh()

    def _refresh(self) -> None:
        document = self._state.working.document
        has_pages = document.kind is Kind.URLSET
        counts = self._counts | {PAGES: len(document.main_rows)}
        self.bar.blockSignals(True)
        for index, name in enumerate(_NAMES):
            self.bar.setTabVisible(index, name in (PAGES, self._model.tab) or bool(counts.get(name)))
        # The texts come afterwards, since Qt forgets to lay out after a call that changes nothing.
        for index, name in enumerate(_NAMES):
            title = TABS[name].title if name != PAGES else tr("Pages") if has_pages else tr("Sitemaps")
            self.bar.setTabText(index, f"{title}  {counts[name]:,}" if name in counts else title)
        self.bar.setCurrentIndex(_NAMES.index(self._model.tab))
        self.bar.blockSignals(False)
        for name, offer in self._offers.items():
            offer.setVisible(not self.bar.isTabVisible(_NAMES.index(name)))
        self._more.setVisible(has_pages and any(offer.isVisible() for offer in self._offers.values()))
