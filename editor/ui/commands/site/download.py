"""Open from the Web, and fetching the live sitemap to compare with."""

from collections.abc import Callable
from functools import partial

from editor.base.progress import Progress
from editor.base.translation import tr
from editor.formats.common.read_result import ReadOptions
from editor.model.values.urls import host_name
from editor.ui.commands.files.opener import OpenCommands, Opened
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.access_rows import AccessRows
from editor.ui.widgets import messages
from editor.web.discovery import open_address
from editor.web.transport.client import Client
from editor.web.transport.site_access import granted_to
from editor.web.typed_addresses import web_address


class DownloadCommands:
    """Asks for an address, and opens the sitemaps that are there."""

    def __init__(self, web: WebAccess, opener: OpenCommands) -> None:
        self._web, self._opener = web, opener
        self._typed = ""

    def ask(self) -> None:
        dialog = FormDialog(self._web.context.window, tr("Open from the Web"), tr("Open"))
        line = dialog.form.text(tr("&Address:"), self._typed, tr("example.com, or https://example.com/sitemap.xml"))
        line.selectAll()
        dialog.form.note(
            tr(
                "Give a site, and its sitemaps are found through robots.txt or by their usual names. This "
                "contacts that site, and any host that its robots.txt or index names."
            )
        )
        access = AccessRows(dialog.form, None)
        dialog.require(lambda: (web_address(line.text()), access.access()))
        if messages.run(dialog):
            self._typed = line.text()
            address = web_address(self._typed)
            if given := access.access():
                self._web.logins.update(granted_to(address, given))
            self._opener.after_asking(lambda: self.fetch(address))

    def fetch(self, address: str, then: Callable[[], object] = lambda: None) -> None:
        def work(client: Client, progress: Progress) -> Opened:
            options = ReadOptions()
            return Opened.of(open_address(client, address, options, progress), options, progress)

        self._web.run(tr("Opening {address}", address=host_name(address)), work, partial(self._opener.show, then=then))

    def compare_with_the_live_sitemap(self) -> None:
        """Without a public address, the site's sitemaps are looked for as Open from the Web does."""
        context = self._web.context
        address, show = (
            context.working.address or context.memory.on_disk.site,
            context.views.changes.show_the_live_sitemap,
        )
        self._web.run(
            tr("Opening {address}", address=host_name(address)),
            lambda client, progress: open_address(client, address, ReadOptions(), progress).document,
            show,
            lambda refusal: show(str(refusal)),
            lambda: show(tr("The live sitemap was not fetched.")),
        )
