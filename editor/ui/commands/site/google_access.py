"""The window's sign-in to Search Console, and the jobs that use it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.widgets import messages
from editor.web import vault
from editor.web.google import account, browser_sign_in, console_links
from editor.web.google.account import AccessToken, Account, NeedsSignIn
from editor.web.google.console import Console, NoProperty
from editor.web.transport.client import Client

T = TypeVar("T")

_CHOOSE, _ADD = tr("&Choose the File…"), tr("&Add the Site in Search Console")
_GUIDE = tr(
    "Sitemap Editor signs in with a file from your own Google Cloud project, which is free.\n\n1. At "
    "console.cloud.google.com, make a project and enable the “Google Search Console API”.\n\n2. Set up the "
    "OAuth consent screen, with yourself as a test user. Under Credentials, make an OAuth client of the "
    "type “Desktop app” and download its file. You then sign in through the browser.\n\nOr make a service "
    "account, download a JSON key, and add the account's address to the property's users in Search Console."
)


class NotSignedIn(NeedsSignIn):
    """No sign-in is stored at all, as opposed to one that has expired."""


class GoogleAccess(QObject):
    """Holds a window's sign-in, and runs jobs that talk to Search Console."""

    _page_wanted = Signal(str)  # emitted by the sign-in's thread, to open a URL in the browser

    def __init__(self, web: WebAccess) -> None:
        super().__init__(web.context.window)
        self.web, self._context = web, web.context
        self._token: AccessToken | None = None
        self._page_wanted.connect(self._browse)

    def token(self) -> AccessToken:
        """The sign-in's token. The first call belongs in a job, since the keyring may have to be unlocked."""
        if self._token is None:
            kept = account.recall_account()
            if kept is None:
                raise NotSignedIn(tr("Sign in to Search Console first."))
            self._token = AccessToken(kept)
        return self._token

    def run(
        self,
        title: str,
        work: Callable[[Console, Progress], T],
        done: Callable[[T], object],
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        def refused(refusal: SitemapError) -> None:
            if isinstance(refusal, NeedsSignIn):
                self._token = None
                self.sign_in(str(refusal), lambda: self.run(title, work, done, stopped))
            elif not isinstance(refusal, NoProperty):
                self._context.report_failure(title, refusal)
            elif messages.ask(self._context.window, str(refusal), "", [_ADD, messages.CANCEL]) == _ADD:
                self.web.browse(console_links.new_property_page())

        self.web.run(
            title, lambda client, progress: work(Console(client, self.token()), progress), done, refused, stopped
        )

    def sign_in(self, why: str = tr("Sign in to Search Console."), then: Callable[[], object] = lambda: None) -> None:
        window = self._context.window
        if messages.ask(window, why, _GUIDE, [_CHOOSE, messages.CANCEL]) != _CHOOSE:
            return

        def work(path: Path, client: Client, progress: Progress) -> tuple[AccessToken, bool]:
            found = account.read_credentials(path)
            if not isinstance(found, Account):
                found = browser_sign_in.sign_in(client, found, self._page_wanted.emit, progress)
            token = AccessToken(found)
            token.header(client)
            return token, account.keep_account(found)

        def done(outcome: tuple[AccessToken, bool]) -> None:
            self._token, is_kept = outcome
            self._context.tell(
                tr("Signed in.")
                if is_kept
                else tr("Signed in, until this window closes. {no_keyring}", no_keyring=vault.NO_KEYRING)
            )
            then()

        if path := messages.file_to_open(
            window, tr("OAuth Client or Service Account Key"), None, tr("JSON files (*.json)")
        ):
            self.web.run(tr("Signing in"), lambda client, progress: work(path, client, progress), done)

    def sign_out(self) -> None:
        self._token = None
        self._context.state.run(
            tr("Signing out"), lambda _: account.forget_account(), lambda _: self._context.tell(tr("Signed out."))
        )

    def _browse(self, url: str) -> None:
        self._context.tell(tr("Sign in with the page that opens in your browser."))
        self.web.browse(url)
