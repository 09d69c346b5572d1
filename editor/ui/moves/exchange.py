"""What the workbench reads and writes, and its check of the site."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.files.file_reader import load_file
from editor.model.severity import Severity
from editor.moves.old_sitemap import old_sitemap_of
from editor.moves.proof import Proof
from editor.moves.redirect_file import refuse_a_source
from editor.operations.exchange import unattended_save
from editor.operations.exchange.decision_table import ImportedDecisions, decisions_in
from editor.operations.exchange.export import as_sitemaps
from editor.report.move_report import move_report
from editor.report.report_formats import write_report
from editor.ui.dialogs.moves.proof import ProofDialog, VerifyDialog
from editor.ui.dialogs.moves.redirects import RedirectDialog
from editor.ui.dialogs.site.logins import Logins
from editor.ui.moves.move_state import MoveState
from editor.ui.state.settings import Settings
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Notices
from editor.web.move_check import MoveCheck
from editor.web.pages.robots import Robots
from editor.web.transport.client import Client

T = TypeVar("T")
_RESULT = "result"


class MoveExchange(QObject):
    """Imports decisions, exports redirects and the sitemap of old URLs, and verifies."""

    _delay_met = Signal(Robots)  # from any thread

    def __init__(self, state: MoveState, logins: Logins, notices: Notices, settings: Settings) -> None:
        super().__init__(state)
        self._state, self._move = state, state.move
        self._logins, self._window, self._notices, self._settings = logins, logins.window, notices, settings
        self._staging = self._move.new.staging
        self._delay_met.connect(self._say_why_it_is_slow)

    def import_decisions(self) -> None:
        def take(imported: ImportedDecisions) -> None:
            self._state.decide(tr("Imported {name}", name=name), imported.change)
            severity = Severity.WARNING if len(imported.notes) > 1 else Severity.NOTE
            self._notices.post(_RESULT, printable(" ".join(imported.notes)), severity=severity)

        if path := messages.file_to_open(
            self._window, tr("Import Decisions"), self._move.sources[-1].path, messages.TABLE_FILES
        ):
            name = path.name
            self._run(tr("Reading {name}", name=name), lambda _: decisions_in(load_file(path), self._move), take)

    def export_redirects(self) -> None:
        dialog = RedirectDialog(self._window, self._move.plan(), self._move.sources, self._settings)
        if rest := self._move.about_the_rest():
            dialog.mention(rest)
        if messages.run(dialog):
            offers = [(tr("Verify on Site…"), self.verify)]
            self._notices.post(_RESULT, dialog.report, offers, dialog.severity)

    def export_the_old_urls(self) -> None:
        def write(path: Path, _progress: Progress) -> str:
            refuse_a_source(path, self._move.sources)
            document = old_sitemap_of(self._move.plan())
            unattended_save.export(as_sitemaps(document, path, self._move.old.site), "xml", self._move.sources)
            return trn(
                "Wrote {count} old URL to {name}. Put it on the old site, and submit it in Search Console.",
                "Wrote {count} old URLs to {name}. Put it on the old site, and submit it in Search Console.",
                len(document.entries),
                name=path.name,
            )

        suggested = self._move.sources[-1].suggested_path("").with_name("sitemap-old-urls.xml")
        if path := messages.file_to_write(self._window, tr("Export the Sitemap of Old URLs"), suggested, "*.xml"):
            self._run(
                tr("Exporting {name}", name=path.name), partial(write, path), partial(self._notices.post, _RESULT)
            )

    def verify(self) -> None:
        if messages.run(dialog := VerifyDialog(self._window, self._move, self._staging, self._logins.known)):
            self._staging = dialog.staging
            self._logins.known.update(dialog.logins())
            self._ask_the_site()

    def _ask_the_site(self) -> None:
        def work(client: Client, progress: Progress) -> Proof:
            return MoveCheck(self._move, self._staging).run(client, progress, self._delay_met.emit)

        def tell_of_the_stop() -> None:
            self._notices.post(_RESULT, tr("You stopped the check, so there is no result."))

        self._notices.withdraw(_RESULT)
        self._logins.run(
            tr("Verifying"), work, self._show_the_proof, partial(self._refuse, tr("Verifying")), tell_of_the_stop
        )

    def _show_the_proof(self, proof: Proof) -> None:
        offers = [(tr("Show"), lambda: self._show_the_proof(proof))] if proof.faults else []
        offers += [] if proof.faults else [(tr("Export the Sitemap of Old URLs…"), self.export_the_old_urls)]
        self._notices.post(_RESULT, proof.summary, offers, Severity.WARNING if proof.faults else Severity.NOTE)
        export = partial(self._export_the_report, proof)
        if messages.run(ProofDialog(self._window, proof, self._move.about_the_rest(), export)):
            self._ask_the_site()

    def _export_the_report(self, proof: Proof, parent: QWidget) -> None:
        suggested = self._move.sources[-1].suggested_path("-move.pdf")
        if path := messages.file_to_write(parent, tr("Export Report"), suggested, messages.REPORT_FILES):
            self._run(
                tr("Exporting {file}", file=path.name),
                lambda _: write_report(path, move_report(self._move, proof), self._move.sources),
                lambda _: self._notices.post(_RESULT, tr("Exported the report to {file}.", file=path.name)),
            )

    def _run(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self._logins.jobs.run(title, work, done, partial(self._refuse, title))

    def _refuse(self, title: str, refusal: SitemapError) -> None:
        messages.refuse(self._window, tr("{title} failed.", title=title), refusal)

    def _say_why_it_is_slow(self, robots: Robots) -> None:
        self._notices.post(_RESULT, robots.delay_in_words)
