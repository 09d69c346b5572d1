"""What the web commands share: network jobs, the passwords and profiles of sites, and the sitemap's public address."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.severity import Severity
from editor.model.values import urls
from editor.site.profile import SiteProfile
from editor.site.site_folder import SiteFolder
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.logins import Logins
from editor.ui.state.site_profiles import move_to_profiles
from editor.ui.widgets import messages
from editor.web.pages.robots import Robots
from editor.web.transport.client import Client
from editor.web.transport.site_access import SiteAccess
from editor.web.typed_addresses import sitemap_address

T = TypeVar("T")
DELAY_NOTICE = "crawl-delay"  # the key of a notice that stays while pages are being fetched
_PROFILE_NOTICE = "profile"


class WebAccess(QObject):
    """Runs a window's network jobs, and asks for a site's password when one is wanted."""

    delay_met = Signal(Robots)  # from any thread

    def __init__(self, context: CommandContext) -> None:
        super().__init__(context.window)
        self.context = context
        self.logins: dict[str, SiteAccess] = {}  # until the window closes
        self.online = Logins(context.window, context.state.jobs, self.logins)
        self.delay_met.connect(self._say_why_it_is_slow)
        move_to_profiles(context.settings)

    def run(
        self,
        title: str,
        work: Callable[[Client, Progress], T],
        done: Callable[[T], object],
        refused: Callable[[SitemapError], object] | None = None,
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        self.online.run(title, work, done, refused or partial(self.context.report_failure, title), stopped)

    def profile_of(self, site: str) -> SiteProfile:
        """The site's profile, or a blank one with a warning if it can't be read."""
        try:
            return SiteFolder(site).profile()
        except SitemapError as refusal:
            self.context.notices.post(_PROFILE_NOTICE, str(refusal), severity=Severity.WARNING)
            return SiteProfile(site=site)

    def remember(self, site: str, change: Callable[[SiteProfile], object]) -> None:
        """Changes the site's stored profile, or warns that it can't."""
        try:
            with SiteFolder(site).changing_the_profile() as profile:
                change(profile)
        except SitemapError as refusal:
            text = tr("Your choices for this site can't be remembered. {cause}", cause=refusal)
            self.context.notices.post(_PROFILE_NOTICE, text, severity=Severity.WARNING)

    def likely_address(self) -> str:
        state = self.context.state
        first = next(filter(None, (urls.origin_of(entry.loc) for entry in state.working.document.entries[:100])), None)
        name = state.working.source.name if state.working.source.save_path else "sitemap.xml"
        site = state.working.site or first
        return state.working.address or (f"{site}/{name}" if site else "")

    def address(self) -> str | None:
        """The sitemap's public address, asked for if it isn't known."""
        if self.context.working.address is None:
            dialog = FormDialog(self.context.window, tr("Public Address"), tr("Continue"))
            dialog.form.say(tr("Where is this sitemap on the web?"))
            line = dialog.form.text(tr("&Address:"), self.likely_address(), "https://www.example.com/sitemap.xml")
            dialog.require(lambda: sitemap_address(line.text()))
            if messages.run(dialog):
                self.context.set_address(sitemap_address(line.text()))
        return self.context.working.address

    def browse(self, url: str) -> None:
        if not QDesktopServices.openUrl(QUrl(url)):
            QGuiApplication.clipboard().setText(url)
            self.context.results.post(
                "browser", tr("No web browser could be started. The page's address is copied: paste it in one.")
            )

    def _say_why_it_is_slow(self, robots: Robots) -> None:
        self.context.notices.post(DELAY_NOTICE, robots.delay_in_words)
