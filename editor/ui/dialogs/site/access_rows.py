"""The rows of a dialog for a site that wants a login, headers or another user agent."""

from PySide6.QtWidgets import QCheckBox

from editor.base.translation import tr
from editor.ui.dialogs.form import Form
from editor.web.transport.site_access import SiteAccess, parsed_headers

_USER_AGENT = "User-Agent"


class AccessRows:
    """Asks for a staging site's login and headers. The rows start folded, unless some are `known` already."""

    def __init__(self, form: Form, known: SiteAccess | None) -> None:
        with form.folded(tr("&Login and headers"), is_open=bool(known)) as self.fold:
            self._name, self._password = form.text(tr("User name:")), form.secret(tr("Password:"))
            self._agent = form.text(tr("User agent:"), "", "SitemapEditor")
            self._headers = form.lines(tr("Headers:"), "", tr("One on each line, such as X-Token: 123"))
            form.note(tr("These are sent to this site alone, and forgotten when the window closes."))
        self._offered = self._texts()
        self.offer(known)

    def offer(self, known: SiteAccess | None) -> None:
        """Fills in the values known for a site, unless the user has edited the fields."""
        if self._texts() != self._offered:
            return
        access = known or SiteAccess()
        name, password = access.login or ("", "")
        self._name.setText(name)
        self._password.setText(password)
        self._agent.setText(access.headers.get(_USER_AGENT, ""))
        lines = (f"{header}: {value}" for header, value in access.headers.items() if header != _USER_AGENT)
        self._headers.setPlainText("\n".join(lines))
        self._offered = self._texts()

    def access(self) -> SiteAccess:
        name, password, agent, headers = self._texts()
        login = (name.strip(), password) if name or password else None
        return SiteAccess(login, parsed_headers(headers.splitlines(), agent))

    def _texts(self) -> tuple[str, str, str, str]:
        return self._name.text(), self._password.text(), self._agent.text(), self._headers.toPlainText()


def staging_box(form: Form, *, is_ticked: bool) -> QCheckBox:
    text = tr("My sta&ging site: set aside a site-wide block or noindex")
    return form.flags("", {text: is_ticked})[0]
