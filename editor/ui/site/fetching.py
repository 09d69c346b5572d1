"""Open from the Web."""

from editor.base.progress import Progress, stage
from editor.formats.read_result import ReadOptions
from editor.ui.commands.opening import Opened, Opening
from editor.ui.dialogs import messages
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.site.online import Online
from editor.web.client import Client
from editor.web.discovery import open_address
from editor.web.typed_addresses import web_address
from editor.web.visits import host_name


class Fetching:
    def __init__(self, online: Online, opening: Opening) -> None:
        self._online, self._opening = online, opening
        self._typed = ""

    def ask(self) -> None:
        dialog = FormDialog(self._online.space.window, "Open from the Web", "Open")
        line = dialog.form.text("&Address:", self._typed, "example.com, or https://example.com/sitemap.xml")
        line.selectAll()
        dialog.form.note(
            "Give a site, and its sitemaps are found through robots.txt or by their usual names. "
            "This contacts that site, and any host that its robots.txt or index names."
        )
        dialog.require(lambda: web_address(line.text()))
        if messages.run(dialog):
            self._typed = line.text()
            self._opening.after_asking(lambda: self._fetch(web_address(self._typed)))

    def _fetch(self, address: str) -> None:
        def work(client: Client, progress: Progress) -> Opened:
            site = open_address(client, address, ReadOptions(), stage(progress, 0, 0.85))
            return Opened.of(site, None, stage(progress, 0.85, 1))

        self._online.run(f"Opening {host_name(address)}", work, self._opening.show)
