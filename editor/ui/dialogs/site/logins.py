"""The logins of a window, and network jobs that ask for one when a site wants it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.state.jobs import Jobs
from editor.ui.widgets import messages
from editor.web.transport.client import Client, online
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import SiteAccess, with_login

T = TypeVar("T")


class Logins:
    """What the user has given for each origin. It lasts until the window closes."""

    def __init__(self, window: QWidget, jobs: Jobs, known: dict[str, SiteAccess]) -> None:
        self.window, self.jobs, self.known = window, jobs, known

    def run(
        self,
        title: str,
        work: Callable[[Client, Progress], T],
        done: Callable[[T], object],
        refused: Callable[[SitemapError], object],
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        def ask_or_refuse(refusal: SitemapError) -> None:
            if not isinstance(refusal, NeedsLogin):
                refused(refusal)
            elif self.ask(refusal.origin):
                self.run(title, work, done, refused, stopped)

        self.jobs.run(title, lambda progress: online(work, progress, self.known), done, ask_or_refuse, stopped)

    def ask(self, origin: str) -> bool:
        dialog = FormDialog(self.window, tr("Password"), tr("Continue"))
        known = self.known.get(origin)
        if known and known.login:
            dialog.form.say(tr("{origin} did not accept that.", origin=origin))
        else:
            dialog.form.say(tr("{origin} asks for a user name and password.", origin=origin))
        name, password = dialog.form.text(tr("&User name:")), dialog.form.secret(tr("&Password:"))
        dialog.form.note(tr("They are sent to this site alone, and forgotten when the window closes."))
        if is_given := messages.run(dialog):
            self.known[origin] = with_login(known, name.text(), password.text())
        return is_given
