"""Site Move, and the redirects for the URLs that were changed in the editor."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.moves.decisions import kept_decisions
from editor.moves.edited_urls import EditedUrls
from editor.moves.side import Side, require_pages
from editor.moves.site_move import SiteMove
from editor.ui.commands import help_menu
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.moves.redirects import RedirectDialog
from editor.ui.dialogs.moves.start import MoveRequest, OpenSitemap, start_a_move
from editor.ui.moves.workbench import Workbench
from editor.ui.widgets import messages
from editor.working.working_copy import WorkingCopy


class MoveCommands:
    """Opens the workbench. A window has one at a time."""

    def __init__(self, web: WebAccess) -> None:
        self._web, self._context = web, web.context
        self._request = MoveRequest()
        self._workbench: Workbench | None = None

    def start(self) -> None:
        if self._workbench:
            self._workbench.state.keep()
        start_a_move(self._web.online, self._request, self._open_sitemap(), self._show)

    def export_for(self, edited: EditedUrls) -> None:
        def pair(progress: Progress) -> SiteMove:
            new = Side.of(working.document, working.sources, _titles_known_to(working))
            old = replace(new, name=tr("As opened"), urls=[*edited.changed, *edited.deleted, *stayed(new)], media=())
            return SiteMove(old, new, kept_decisions(old.site), progress, edited.changed)

        def stayed(new: Side) -> list[str]:
            renamed = set(edited.changed.values())
            return [url for url in new.urls if url not in renamed]

        working = self._context.working
        if self._workbench:
            self._workbench.state.keep()
        self._context.state.run(tr("Pairing the pages"), pair, self._export if edited.changed else self._show)

    def _export(self, move: SiteMove) -> None:
        context = self._context
        dialog = RedirectDialog(context.window, move.plan(), context.working.sources, context.settings)
        if count := move.open_count:
            text = trn(
                "{count} deleted row gets no redirect, since its page may still be live.",
                "{count} deleted rows get no redirect, since their pages may still be live.",
                count,
            )
            dialog.mention(
                text, (tr("Decide…"), lambda: QTimer.singleShot(0, context.window, partial(self._show, move)))
            )
        if messages.run(dialog):
            context.tell(dialog.report, severity=dialog.severity)

    def _open_sitemap(self) -> OpenSitemap | None:
        """It is a copy, so that the workbench can read it while it is being edited."""
        if not self._context.state.is_open:
            return None
        working = self._context.working
        document, sources, titles = working.document.copy(), working.sources, _titles_known_to(working)

        def side(is_new: bool) -> Side:
            require_pages(document, sources, is_new=is_new)
            return Side.of(document, sources, titles)

        return OpenSitemap(working.source.name, working.source.path, side)

    def _show(self, move: SiteMove, request: MoveRequest | None = None) -> None:
        earlier, self._request = self._workbench, request or self._request
        if earlier and not earlier.close():
            return
        if earlier:  # the user may have gone on deciding while the pages were paired
            with suppress(SitemapError):
                move.adopt(kept_decisions(move.old.site))
        workbench = self._workbench = Workbench(move, self._web.logins, self._context.settings)
        if earlier:
            workbench.restoreGeometry(earlier.saveGeometry())
        workbench.other_sitemaps_wanted.connect(partial(self._start_again, workbench))
        workbench.manual_wanted.connect(lambda: help_menu.show_manual(workbench, "moves.md"))
        workbench.closed.connect(self._forget)
        workbench.show()
        workbench.activateWindow()

    def _start_again(self, workbench: Workbench) -> None:
        workbench.state.keep()
        start_a_move(workbench.logins, self._request, self._open_sitemap(), self._show, workbench.state.move)

    def close_the_workbench(self) -> None:
        if self._workbench:
            self._workbench.close()

    def _forget(self) -> None:
        self._workbench = None


def _titles_known_to(working: WorkingCopy) -> dict[str, str]:
    known = [*(working.crawl.listable if working.crawl else ()), *working.checker.pages]
    return {page.url: page.title for page in known if page.title}
