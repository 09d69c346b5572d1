"""Check the Pages. It runs while the user edits, and its answers reach the table a few times a second."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QSpinBox

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.model.entry import column
from editor.model.pages.facts import Answer
from editor.model.pages.site_failures import site_failures
from editor.model.severity import Severity
from editor.model.values import urls
from editor.ui.commands.context import CommandContext
from editor.ui.commands.site.web_access import DELAY_NOTICE, WebAccess
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.scope_chooser import ScopeChooser
from editor.ui.dialogs.site.access_rows import AccessRows
from editor.ui.state.jobs import Jobs
from editor.ui.table.columns import STATUS
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web import visits
from editor.web.home_page import known_home_of
from editor.web.live_check import LiveCheck
from editor.web.transport.client import Client, online
from editor.web.transport.limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.web.transport.site_access import SiteAccess, granted_to

_DELIVERY_MILLISECONDS = 250


class CheckDialog(FormDialog):
    """Asks which pages to check, and says which hosts that will contact."""

    def __init__(self, context: CommandContext, logins: Mapping[str, SiteAccess]) -> None:
        super().__init__(context.window, tr("Check the Pages"), tr("Start"))
        self._working = context.working
        self._scope = ScopeChooser(self.form, context.table)
        known = self._working.checker.answers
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
        self._access = AccessRows(self.form, logins.get(urls.origin_of(self._home) or ""))
        self._access.fold.set_applies(self._home is not None)
        self.require(self.logins)
        self._scope.changed.connect(self._count)
        if self._again:
            self._again.toggled.connect(self._count)
        self._count()

    def logins(self) -> dict[str, SiteAccess]:
        """Returns the login for the sitemap's own site only, not for other hosts that it lists."""
        return granted_to(self._home, self._access.access()) if self._home else {}

    def _count(self) -> None:
        entries = self._working.document.at(self._scope.rows)
        self.locs = [*column(entries, "loc"), *visits.alternates_of(entries)]
        is_afresh = self._again is None or self._again.isChecked()
        self.pages = visits.to_check(self.locs, {} if is_afresh else self._working.checker.answers)
        nothing = tr("None of these rows has a web address.") if is_afresh else tr("All of these rows have an answer.")
        self._hosts.setText(visits.announcement(self.pages) if self.pages else nothing)
        self.confirm.setEnabled(bool(self.pages))


class PageCheckCommands(QObject):
    """Runs the live check, and hands its answers to the document as they come."""

    def __init__(self, web: WebAccess, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._web, self._context, self._state, self._jobs = web, web.context, web.context.state, jobs
        self._locs: Sequence[str | None] = ()
        self._arrived: deque[tuple[str, Answer]] = deque()
        self._waiting: set[str] = set()
        self._notes: list[str] | None = None  # None unless the check came to its end
        self._timer = QTimer(self, interval=_DELIVERY_MILLISECONDS)
        self._timer.timeout.connect(self._deliver)
        self._state.opened.connect(self._abandon)

    def ask(self) -> None:
        if messages.run(dialog := CheckDialog(self._context, self._web.logins)):
            self._web.logins.update(dialog.logins())
            self._context.settings.connections = dialog.connections.value()
            self._locs = dialog.locs
            self._start(dialog.pages)

    def _start(self, pages: list[str]) -> None:
        self._jobs.drop()
        self._take_arrivals()
        state, connections = self._state, self._context.settings.connections or USUAL_CONNECTIONS
        listed_by = state.working.address if state.working.source.is_from_the_web else None
        arrived = self._arrived = deque()  # a check that was dropped may still add to the old one

        def check(client: Client, progress: Progress) -> list[str]:
            live_check = LiveCheck(
                client, lambda *found: arrived.append(found), connections, listed_by, self._web.delay_met.emit
            )
            return live_check.run(pages, progress)

        def work(progress: Progress) -> list[str]:
            return online(check, progress, self._web.logins)

        self._notes, self._waiting = None, set(pages)
        self._context.results.withdraw("pages")
        self._context.columns.show(STATUS)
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
        if answers := dict(self._arrived.popleft() for _ in range(len(self._arrived))):
            self._waiting -= answers.keys()
            self._state.learn(answers)

    def _report(self) -> None:
        known = self._context.working.checker.answers
        answered = {loc: answer for loc in self._locs if loc and (answer := known.of(loc))}
        states = Counter(answer.state for answer in answered.values())
        notes = self._notes or [failure.in_words for failure in site_failures(answered.items())]
        stopped = []
        if self._notes is None:
            stopped.append(
                trn("Stopped, with {count} page to go.", "Stopped, with {count} pages to go.", len(self._waiting))
            )
        offers: list[Offer] = []
        if origin := visits.wanting_a_login(known):
            offers = [(tr("Enter the Password…"), lambda: self._go_on() if self._web.ask_login(origin) else None)]
        elif self._waiting or states["unknown"] or states["server-error"]:
            offers = [(tr("Continue") if self._waiting else tr("Try Those Again"), self._go_on)]
        text = " ".join([*stopped, visits.summary(states), *notes[:3]])
        self._context.results.post("pages", text, offers, Severity.WARNING if notes else Severity.NOTE)

    def _go_on(self) -> None:
        known = self._context.working.checker.answers
        self._start(visits.to_check(self._locs, {url: known[url] for url in known.keys() - self._waiting}))

    def _abandon(self) -> None:
        self._jobs.drop()
        self._timer.stop()
        self._arrived, self._locs = deque(), ()
