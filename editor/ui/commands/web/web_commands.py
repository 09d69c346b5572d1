"""The commands that use the network. Each is imported on first use, so editing never waits for it."""

from functools import cached_property
from typing import TYPE_CHECKING

from editor.ui.commands.context import CommandContext
from editor.ui.commands.open_commands import OpenCommands
from editor.ui.panels.docks import Docks
from editor.ui.state.jobs import Jobs

if TYPE_CHECKING:
    from editor.ui.commands.web.announce_commands import AnnounceCommands
    from editor.ui.commands.web.console_commands import ConsoleCommands
    from editor.ui.commands.web.download_commands import DownloadCommands
    from editor.ui.commands.web.page_check_commands import PageCheckCommands
    from editor.ui.commands.web.publish_commands import PublishCommands
    from editor.ui.commands.web.search_commands import SearchCommands
    from editor.ui.commands.web.web_access import WebAccess


class WebCommands:
    """Makes each group of web commands when it is first used."""

    def __init__(self, context: CommandContext, opener: OpenCommands, docks: Docks) -> None:
        self._context, self._opener, self._docks = context, opener, docks
        self.page_check = Jobs(context.window, patience=0)  # beside the window's own, since it leaves editing free

    @cached_property
    def _web(self) -> "WebAccess":
        from editor.ui.commands.web.web_access import WebAccess

        return WebAccess(self._context)

    @cached_property
    def download(self) -> "DownloadCommands":
        from editor.ui.commands.web.download_commands import DownloadCommands

        return DownloadCommands(self._web, self._opener)

    @cached_property
    def pages(self) -> "PageCheckCommands":
        from editor.ui.commands.web.page_check_commands import PageCheckCommands

        return PageCheckCommands(self._web, self.page_check)

    @cached_property
    def publisher(self) -> "PublishCommands":
        from editor.ui.commands.web.publish_commands import PublishCommands

        return PublishCommands(self._web, lambda: self.console.register(), lambda: self.announcer.ask())

    @cached_property
    def announcer(self) -> "AnnounceCommands":
        from editor.ui.commands.web.announce_commands import AnnounceCommands

        return AnnounceCommands(self._web)

    @cached_property
    def console(self) -> "ConsoleCommands":
        from editor.ui.commands.web.console_commands import ConsoleCommands

        return ConsoleCommands(self._web)

    @cached_property
    def search(self) -> "SearchCommands":
        from editor.ui.commands.web.search_commands import SearchCommands

        return SearchCommands(self.console.google, self._docks.reports)
