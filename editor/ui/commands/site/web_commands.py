"""The commands that use the network. Each is imported on first use, so editing never waits for it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from editor.base.translation import tr
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands
from editor.ui.panels.docks import Docks
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.style import theme

if TYPE_CHECKING:
    from editor.ui.commands.site.announcement import AnnounceCommands
    from editor.ui.commands.site.audit import AuditCommands
    from editor.ui.commands.site.console import ConsoleCommands
    from editor.ui.commands.site.crawl import CrawlCommands
    from editor.ui.commands.site.download import DownloadCommands
    from editor.ui.commands.site.move import MoveCommands
    from editor.ui.commands.site.page_check import PageCheckCommands
    from editor.ui.commands.site.publication import PublishCommands
    from editor.ui.commands.site.search import SearchCommands
    from editor.ui.commands.site.web_access import WebAccess

_STRIP_MARGINS = (theme.MARGIN, 4, theme.MARGIN, 4)


class WebCommands:
    """Makes each group of web commands when it is first used."""

    def __init__(
        self, context: CommandContext, opener: OpenCommands, docks: Docks, export_report: Callable[[], object]
    ) -> None:
        self._context, self._opener, self._docks, self._export_report = context, opener, docks, export_report
        # These two have their own Jobs, since the window's Jobs would lock editing.
        self.page_check, self.crawl = Jobs(context.window, patience=0), Jobs(context.window, patience=0)
        self._moves: MoveCommands | None = None
        self._crawl_strip = ProgressStrip(self.crawl, tr("Stop"), _STRIP_MARGINS)
        self.strips = (ProgressStrip(self.page_check, tr("Stop"), _STRIP_MARGINS), self._crawl_strip)

    def shut_down(self) -> None:
        self.page_check.drop()
        self.crawl.drop()
        if self._moves:
            self._moves.close_the_workbench()

    @cached_property
    def _web(self) -> "WebAccess":
        from editor.ui.commands.site.web_access import WebAccess

        return WebAccess(self._context)

    @cached_property
    def download(self) -> "DownloadCommands":
        from editor.ui.commands.site.download import DownloadCommands

        return DownloadCommands(self._web, self._opener)

    @cached_property
    def pages(self) -> "PageCheckCommands":
        from editor.ui.commands.site.page_check import PageCheckCommands

        return PageCheckCommands(self._web, self.page_check)

    @cached_property
    def audits(self) -> "AuditCommands":
        from editor.ui.commands.site.audit import AuditCommands

        return AuditCommands(self._web, self._export_report)

    @cached_property
    def crawler(self) -> "CrawlCommands":
        from editor.ui.commands.site.crawl import CrawlCommands

        return CrawlCommands(self._web, self._opener, self._crawl_strip, self.audits)

    @cached_property
    def publisher(self) -> "PublishCommands":
        from editor.ui.commands.site.publication import PublishCommands

        return PublishCommands(self._web, lambda: self.console.register(), lambda: self.announcer.ask())

    @cached_property
    def announcer(self) -> "AnnounceCommands":
        from editor.ui.commands.site.announcement import AnnounceCommands

        return AnnounceCommands(self._web)

    @cached_property
    def console(self) -> "ConsoleCommands":
        from editor.ui.commands.site.console import ConsoleCommands

        return ConsoleCommands(self._web)

    @cached_property
    def search(self) -> "SearchCommands":
        from editor.ui.commands.site.search import SearchCommands

        return SearchCommands(self.console.google, self._docks.bottom.reports)

    @property
    def moves(self) -> "MoveCommands":
        from editor.ui.commands.site.move import MoveCommands

        self._moves = self._moves or MoveCommands(self._web)
        return self._moves
