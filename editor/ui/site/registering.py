"""Register with Google, and the sitemaps that Search Console has."""

from PySide6.QtGui import QGuiApplication

from editor.base.errors import SitemapError
from editor.ui.dialogs import messages
from editor.ui.site.console_dialog import ConsoleDialog
from editor.ui.site.google import Google, NotSignedIn
from editor.ui.site.online import Online
from editor.web.google import console_links
from editor.web.google.console import Console
from editor.web.google.replies import Property


class Registering:
    def __init__(self, online: Online) -> None:
        self._online, self._space = online, online.space
        self.google = Google(online)

    def register(self) -> None:
        def through_the_api() -> None:
            self.google.run("Asking Search Console", properties, self._show)

        def properties(console: Console, _: object) -> list[Property]:
            console.property_of(address)
            return console.properties()

        def refused(refusal: SitemapError) -> None:
            if not isinstance(refusal, NotSignedIn):
                through_the_api()
                return
            QGuiApplication.clipboard().setText(address)
            said = f"Copied {address}. Paste it under “Add a new sitemap” on the page that opens in your browser."
            self._space.results.post(
                "result", said, [("Sign In Instead…", lambda: self.google.sign_in(then=through_the_api))]
            )
            self._online.browse(console_links.sitemaps_page(address))

        if address := self._online.address() or "":
            self._space.jobs.run(
                "Opening the keyring", lambda _: self.google.token(), lambda _: through_the_api(), refused
            )

    def show_sitemaps(self) -> None:
        self.google.run("Asking Search Console", lambda console, _: console.properties(), self._show)

    def _show(self, properties: list[Property]) -> None:
        messages.run(ConsoleDialog(self.google, properties, self._online.likely_address()))
