"""The list of the user's sites."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea, QWidget

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.memory.losses import loss_in
from editor.model.severity import Severity
from editor.ui.panels.home.site_card import SiteCard
from editor.ui.state import site_list
from editor.ui.state.job_queue import JobQueue
from editor.ui.state.site_list import KnownSite
from editor.ui.style import boxes, look, theme
from editor.ui.widgets import messages

_WIDTH = 66  # in lines of text


class SitesPage(QScrollArea):
    """Lists the sites again whenever the window is activated, since a build may have run meanwhile."""

    open_requested = Signal(object)  # with the KnownSitemap
    put_back_requested = Signal(object)

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.queue, self._shown = JobQueue(self), list[object]()
        offers = {"open": tr("Open a File…"), "open-web": tr("Open a Website…"), "new": tr("New Sitemap")}
        buttons = [
            look.button(text, actions[name].trigger, "main" if name == "open" else None)
            for name, text in offers.items()
        ]
        for button in buttons:
            button.setAutoDefault(True)  # so that Enter presses it while it has the focus
        heading = boxes.row(look.label(tr("Your sites"), wrap=False, bold=True, scale=1.7), None, *buttons)
        self._warning = look.styled(look.label(), severity=Severity.WARNING)
        self._warning.hide()
        self._cards = boxes.stack(gap=12)
        self._hint = look.label(tr("Or drop a sitemap or a spreadsheet here."), muted=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        boxes.stack(heading, self._warning, self._cards, self._hint, None, on=(centre := QWidget()), gap=28)
        centre.setMaximumWidth(_WIDTH * self.fontMetrics().height())
        page, margins = look.frame("surface"), (theme.MARGIN, 3 * theme.MARGIN, theme.MARGIN, theme.MARGIN)
        boxes.row(None, centre, None, on=page, margins=margins).setStretchFactor(centre, 100)
        self.setWidget(page)
        self._list_the_sites()

    def show_dragging(self, is_dragging: bool) -> None:
        self._hint.setFont(theme.font(1.25 if is_dragging else 1, bold=is_dragging))

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.WindowActivate and self.isEnabled():
            self._list_the_sites()
        elif event.type() is QEvent.Type.Hide and not event.spontaneous():
            self.queue.finish()
        return super().event(event)

    def _list_the_sites(self) -> None:
        sites = site_list.known_sites(self._warn)
        shown: list[object] = [
            (site[1:], [(one.seen, one.changed_at, one.is_gone) for one in site.sitemaps]) for site in sites
        ]
        if shown != self._shown:
            self._shown = shown
            self.queue.drop_the_unneeded()
            boxes.empty(self._cards)
            for site in sites:
                self._add_card(site)

    def _add_card(self, site: KnownSite) -> None:
        card = SiteCard(site)
        card.open_requested.connect(self.open_requested)
        card.put_back_requested.connect(self.put_back_requested)
        card.forget_requested.connect(self._forget, Qt.ConnectionType.QueuedConnection)  # once its menu has closed
        self._cards.addWidget(card)
        if card.sitemap.changed_at and not card.sitemap.is_gone:
            self.queue.add(
                lambda progress: loss_in(card.sitemap.paths, card.sitemap.memory, progress=progress),
                lambda loss: card.show_state(loss.count_gone if loss else 0),
                lambda refusal: self._warn(str(refusal)),
                is_needed=False,
            )

    def _forget(self, site: KnownSite) -> None:
        question, answers = tr("Forget {site}?", site=site.name), [tr("Forget It"), messages.CANCEL]
        cost = tr(
            "Its kept edits, versions, audits, publishing history, keys and settings are deleted for good. "
            "The sitemap itself and the live site stay as they are."
        )
        if messages.ask(self.window(), question, cost, answers, is_risky=True) == answers[0]:
            self.queue.drop_the_unneeded()
            try:
                site_list.forget(site)
            except SitemapError as refusal:
                messages.refuse(self, tr("Not all of it could be forgotten."), refusal)
            self._shown = [None]
            self._list_the_sites()

    def _warn(self, warning: str) -> None:
        self._warning.setText(look.breakable(warning))
        self._warning.show()
