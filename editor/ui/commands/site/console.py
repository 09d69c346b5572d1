"""Register with Google, and the sitemaps that Search Console has."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.ui.commands.site.google_access import GoogleAccess, NotSignedIn
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.site.console import ConsoleDialog
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web.google import console_links
from editor.web.google.console import Console
from editor.web.google.replies import Property


class ConsoleCommands:
    """Registers the sitemap with Search Console, and lists those that it has."""

    def __init__(self, web: WebAccess) -> None:
        self._web, self._context = web, web.context
        self.google = GoogleAccess(web)

    def register(self) -> None:
        def through_the_api() -> None:
            self.google.run(tr("Asking Search Console"), properties, self._show)

        def properties(console: Console, _: object) -> list[Property]:
            console.property_of(address)
            return console.properties()

        def refused(refusal: SitemapError) -> None:
            if not isinstance(refusal, NotSignedIn):
                through_the_api()
                return
            QGuiApplication.clipboard().setText(address)
            said = tr(
                "Copied {address}. Paste it under “Add a new sitemap” on the page that opens in your browser.",
                address=address,
            )
            pages = {
                kind: console_links.sitemaps_page(name)
                for kind, name in console_links.possible_properties(address).items()
            }
            self._web.browse(pages.pop("site"))
            titles = {"Domain": tr("Open the Domain Property"), "folder": tr("Open the Folder Property")}
            offers: list[Offer] = [(titles[kind], partial(self._web.browse, page)) for kind, page in pages.items()]
            offers.append((tr("Sign In Instead…"), lambda: self.google.sign_in(then=through_the_api)))
            self._context.results.post("result", said, offers)

        if address := self._web.address() or "":
            self._context.state.jobs.run(
                tr("Opening the keyring"), lambda _: self.google.token(), lambda _: through_the_api(), refused
            )

    def show_sitemaps(self) -> None:
        self.google.run(tr("Asking Search Console"), lambda console, _: console.properties(), self._show)

    def _show(self, properties: list[Property]) -> None:
        window, address = self._context.window, self._web.likely_address()
        messages.run(ConsoleDialog(window, self.google.token(), self._web.browse, properties, address))
