"""Check the Pages. It runs while the user edits, and its answers reach the table a few times a second."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QSpinBox

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.model.entry import column
from editor.model.severity import Severity
from editor.model.values import urls
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.request_limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.site.site_failures import site_failures
from editor.ui.commands.context import CommandContext
from editor.ui.commands.site.web_access import DELAY_NOTICE, WebAccess
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.scope_chooser import ScopeChooser
from editor.ui.dialogs.site.access_rows import AccessRows, staging_box
from editor.ui.state.jobs import Jobs
from editor.ui.table.columns import STATUS, TITLE
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web import check_plan
from editor.web.home_page import known_home_of
from editor.web.live_check import LiveCheck, own_site_of
from editor.web.transport.client import Client, online
from editor.web.transport.site_access import SiteAccess, granted_to

_DELIVERY_MILLISECONDS = 250


class CheckDialog(FormDialog):
    """Asks which pages to check, and says which hosts that will contact."""

    def __init__(self, context: CommandContext, logins: Mapping[str, SiteAccess]) -> None:
        super().__init__(context.window, tr("Check the Pages"), tr("Start"))
        self._working = context.working
        self._scope = ScopeChooser(self.form, context.table)
        known = self._working.checker.pages
        self._again = (
            self.form.flags("", {tr("Also ask those that have an ans&wer already"): False})[0] if known else None
        )
        self.connections = QSpinBox(
            minimum=1, maximum=MOST_CONNECTIONS, value=context.settings.connections or USUAL_CONNECTIONS
        )
        self.form.add(tr("&Connections to a host:"), self.connections)
        self._hosts = self.form.say("")
        self.form.note(
            tr(
                "Each page and each language alternate is asked for its status, redirects, noindex and "
                "canonical. You can go on editing meanwhile."
            )
        )
        self._home = known_home_of(self._working)
        self.staging = staging_box(self.form, is_ticked=False)
        self._access = AccessRows(self.form, logins.get(urls.origin_of(self._home) or ""))
        self._access.fold.set_applies(self._home is not None)
        self.require(self.logins)
        self._scope.changed.connect(self._count)
        if self._again:
            self._again.toggled.connect(self._count)
            self.staging.toggled.connect(self._again.setChecked)  # the earlier answers were those of a closed site
        self._count()

    def logins(self) -> dict[str, SiteAccess]:
        """Returns the login for the sitemap's own site only, not for other hosts that it lists."""
        return granted_to(self._home, self._access.access()) if self._home else {}

    def _count(self) -> None:
        entries = self._working.document.at(self._scope.rows)
        self.locs = [*column(entries, "loc"), *check_plan.alternates_of(entries)]
        is_afresh = self._again is None or self._again.isChecked()
        self.pages = check_plan.to_check(self.locs, PageStore() if is_afresh else self._working.checker.pages)
        nothing = tr("None of these rows has a web address.") if is_afresh else tr("All of these rows have an answer.")
        self._hosts.setText(check_plan.announcement(self.pages) if self.pages else nothing)
        self.confirm.setEnabled(bool(self.pages))


class PageCheckCommands(QObject):
    """Runs the live check, and hands its answers to the document as they come."""

    def __init__(self, web: WebAccess, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._web, self._context, self._state, self._jobs = web, web.context, web.context.state, jobs
        self._locs: Sequence[str | None] = ()
        self._is_staging = False
        self._arrived: deque[PageRecord] = deque()
        self._waiting: set[str] = set()
        self._notes: list[str] | None = None  # None unless the check came to its end
        self._timer = QTimer(self, interval=_DELIVERY_MILLISECONDS)
        self._timer.timeout.connect(self._deliver)
        self._state.opened.connect(self._abandon)

    def ask(self) -> None:
        if messages.run(dialog := CheckDialog(self._context, self._web.logins)):
            self._web.logins.update(dialog.logins())
            self._context.settings.connections = dialog.connections.value()
            self._locs, self._is_staging = dialog.locs, dialog.staging.isChecked()
            self._start(dialog.pages)

    def _start(self, pages: list[str]) -> None:
        self._jobs.drop()
        self._take_arrivals()
        state, connections = self._state, self._context.settings.connections or USUAL_CONNECTIONS
        listed_by = state.working.address if state.working.source.is_from_the_web else None
        site = own_site_of(state.working, is_staging=self._is_staging)
        arrived = self._arrived = deque()  # a check that was dropped may still add to the old one

        def check(client: Client, progress: Progress) -> list[str]:
            live_check = LiveCheck(client, arrived.append, connections, listed_by, self._web.delay_met.emit, site)
            return live_check.run(pages, progress)

        def work(progress: Progress) -> list[str]:
            return online(check, progress, self._web.logins)

        self._notes, self._waiting = None, set(pages)
        self._context.results.withdraw("pages")
        self._context.columns.show(STATUS)
        self._context.columns.offer(TITLE)
        self._timer.start()
        self._jobs.run(trn("Checking {count} page", "Checking {count} pages", len(pages)), work, self._end, self._fail)

    def _end(self, notes: list[str]) -> None:
        self._notes = notes

    def _fail(self, refusal: SitemapError) -> None:
        self._notes = [str(refusal)]

    def _deliver(self) -> None:
        """Hands over the answers so far, unless a job or a dialog's preview may be reading the problems."""
        if self._state.jobs.is_busy or QApplication.activeModalWidget():
            return
        has_ended = not self._jobs.is_busy
        self._take_arrivals()
        if has_ended:
            self._timer.stop()
            self._context.notices.withdraw(DELAY_NOTICE)
            self._report()

    def _take_arrivals(self) -> None:
        if pages := [self._arrived.popleft() for _ in range(len(self._arrived))]:
            self._waiting.difference_update(page.url for page in pages)
            self._state.learn(pages)

    def _report(self) -> None:
        known = self._context.working.checker.pages
        verdicts = {loc: verdict for loc in self._locs if loc and (verdict := known.verdict_of(loc))}
        states = Counter(verdict.state for verdict in verdicts.values())
        notes = self._notes or [failure.in_words for failure in site_failures(verdicts.items())]
        stopped = []
        if self._notes is None:
            stopped.append(
                trn("Stopped, with {count} page to go.", "Stopped, with {count} pages to go.", len(self._waiting))
            )
        offers: list[Offer] = []
        if origin := check_plan.wanting_a_login(known):
            offers = [(tr("Enter the Password…"), lambda: self._go_on() if self._web.online.ask(origin) else None)]
        elif self._waiting or states["unknown"] or states["server-error"]:
            offers = [(tr("Continue") if self._waiting else tr("Try Those Again"), self._go_on)]
        text = " ".join([*stopped, check_plan.summary(states), *notes[:3]])
        self._context.results.post("pages", text, offers, Severity.WARNING if notes else Severity.NOTE)

    def _go_on(self) -> None:
        known = self._context.working.checker.pages
        settled = PageStore(page for page in known if page.url not in self._waiting)
        self._start(check_plan.to_check(self._locs, settled))

    def _abandon(self) -> None:
        self._jobs.drop()
        self._timer.stop()
        self._arrived, self._locs = deque(), ()
