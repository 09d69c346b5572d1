"""Publish, and Roll Back."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import printable
from editor.model.change import Change
from editor.model.edits import after
from editor.model.severity import Severity
from editor.ui.commands.site.destination_choice import ask_for_a_destination
from editor.ui.commands.site.server_login import enter, is_meant_despite
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.site.publication import MOST_WARNINGS, ReleaseDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web.pages.robots import sitemap_line
from editor.web.publish import publisher
from editor.web.publish.destination import Destination
from editor.web.publish.publish_history import History, Publication
from editor.web.publish.release import Release, prepare
from editor.working import save_plan

_ROLL_BACK = tr("&Roll Back")


class PublishCommands:
    """Publishes the sitemap after a review, and rolls a publication back."""

    def __init__(self, web: WebAccess, register: Callable[[], object], announce: Callable[[], object]) -> None:
        self._web, self._context, self._state = web, web.context, web.context.state
        self._next_steps: list[Offer] = [
            (tr("Register with Google…"), register),
            (tr("Announce to IndexNow…"), announce),
        ]

    def publish(self) -> None:
        context, state = self._context, self._state
        chosen = ask_for_a_destination(self._web, self._web.likely_address(), tr("Publish"), tr("Review…"))
        if chosen is None:
            return
        address, destination = chosen
        context.set_address(address)
        index_dates = state.working.pending_dates()
        document = after(state.working.document, index_dates).without_removed_files()
        kinds = [source.kind for source in state.working.present_sources]
        self._web.run(
            tr("Comparing with the live sitemap"),
            lambda client, progress: prepare(client, document, kinds, address, progress),
            lambda release: self._review(release, destination, index_dates),
        )

    def _review(self, release: Release, destination: Destination, index_dates: Change) -> None:
        def published(said: str) -> None:
            self._state.commit(
                save_plan.INDEX_DATES, PlannedEdit(index_dates, report="", is_the_users=False), lambda _: confirm(said)
            )

        def confirm(said: str) -> None:
            self._context.tell(said)
            self._web.run(
                tr("Fetching the published sitemap"),
                lambda client, progress: publisher.confirm(client, release, progress),
                lambda confirmation: self._report(said, confirmation, release.address),
            )

        errors = self._context.working.checker.total(Severity.ERROR)
        if messages.run(ReleaseDialog(self._context.window, release, destination, errors)) and self._is_sure(release):
            enter(
                self._context,
                tr("Publishing"),
                destination,
                lambda store, progress, sure: publisher.publish(
                    release, store, destination, progress, regardless=sure, is_reviewed=True
                ),
                published,
            )

    def _is_sure(self, release: Release) -> bool:
        warnings = "\n\n".join(map(printable, release.warnings[:MOST_WARNINGS]))
        return not warnings or is_meant_despite(
            self._context, tr("Publish all the same?"), warnings, tr("&Publish Anyway")
        )

    def _report(self, said: str, confirmation: publisher.Confirmation, address: str) -> None:
        results, text = self._context.results, f"{said} {confirmation.message}"
        if confirmation.is_served:
            results.post("result", text, self._next_steps)
        else:
            results.post("result", text, [(tr("Roll Back…"), self.roll_back)], Severity.WARNING)
        results.withdraw("robots")
        if confirmation.about_robots:
            copy = tr("Copy the Line"), lambda: QGuiApplication.clipboard().setText(sitemap_line(address))
            results.post("robots", confirmation.about_robots, [copy], Severity.WARNING)

    def roll_back(self) -> None:
        def latest(_: object) -> Publication:
            if publication := History(address).latest() if address else None:
                return publication
            raise SitemapError(
                tr("This sitemap has not been published from this computer, or all of that is rolled back.")
            )

        address = self._context.working.address
        self._state.run(tr("Rolling back"), latest, self._take_back)

    def _take_back(self, publication: Publication) -> None:
        destination = Destination.parse(publication.destination)
        question = tr("Put the site's sitemap back as it was before {when}?", when=publication.when)
        explanation = tr("This changes {label}. The sitemap in this window stays as it is.", label=destination.label)
        if messages.ask(self._context.window, question, explanation, [_ROLL_BACK, messages.CANCEL]) == _ROLL_BACK:
            enter(
                self._context,
                tr("Rolling back"),
                destination,
                lambda store, progress, sure: publisher.roll_back(publication, store, progress, regardless=sure),
                self._context.tell,
            )
