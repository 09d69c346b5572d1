"""An account's properties, and the sitemaps of each: to look at, add to and remove."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.base.words import printable
from editor.model.severity import Severity
from editor.ui.dialogs.form import Form
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.widgets import messages
from editor.ui.widgets.lists.lines import Lines
from editor.ui.widgets.notices import Notices
from editor.web.google import console_links
from editor.web.google.account import AccessToken
from editor.web.google.console import Console, property_for
from editor.web.google.replies import Property, Submitted
from editor.web.transport.client import Client, online
from editor.web.typed_addresses import sitemap_address

_REMOVE = tr("&Remove")


class ConsoleDialog(QDialog):
    """Lists the sitemaps of each Search Console property, and submits and removes them."""

    def __init__(
        self,
        parent: QWidget,
        token: AccessToken,
        browse: Callable[[str], object],
        properties: list[Property],
        address: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Search Console"))
        self._token, self._jobs, self._said = token, Jobs(self, patience=0), Notices()
        self._listed: list[Submitted] = []
        form, fitting = Form(), property_for(properties, address)
        names = {one.site_url: printable(f"{one.site_url} ({one.permission_title})") for one in properties}
        self._property = form.choice(
            tr("&Property:"), names or {"": tr("This account has none")}, fitting.site_url if fitting else None
        )
        self._address, self._submit = QLineEdit(address), QPushButton(tr("&Submit"), default=True)
        self._address.setAccessibleName(tr("Sitemap"))
        row = QHBoxLayout()
        row.addWidget(self._address)
        row.addWidget(self._submit)
        form.rows.addRow(tr("Sitemap:"), row)
        self._lines = Lines(
            tr("Sitemaps"), (tr("Sitemap"), tr("State"), tr("Found"), tr("Submitted"), tr("Last read")), selectable=True
        )
        buttons = QDialogButtonBox()
        self._remove = buttons.addButton(tr("&Remove the Selected…"), QDialogButtonBox.ButtonRole.ResetRole)
        add = buttons.addButton(tr("&Add a Property…"), QDialogButtonBox.ButtonRole.ResetRole)
        report = buttons.addButton(tr("Open in the &Browser"), QDialogButtonBox.ButtonRole.ResetRole)
        report.setEnabled(bool(properties))
        close = buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        for button in (self._remove, add, report, close):
            button.setAutoDefault(False)
        column = QVBoxLayout(self)
        for part in (form, self._lines, self._said, ProgressStrip(self._jobs), buttons):
            column.addWidget(part, part is self._lines)
        self.resize(860, 400)
        buttons.rejected.connect(self.reject)
        add.clicked.connect(lambda: browse(console_links.new_property_page()))
        report.clicked.connect(lambda: browse(console_links.sitemaps_page(self._property.value())))
        self._submit.clicked.connect(self._submit_address)
        self._remove.clicked.connect(self._remove_selected)
        self._lines.selectionModel().selectionChanged.connect(self._enable)
        self._jobs.busy_changed.connect(self._enable)
        form.changed.connect(self._list)
        self._address.setFocus()
        self._list()

    def done(self, result: int) -> None:
        self._jobs.drop()
        super().done(result)

    def _list(self) -> None:
        self._show([], "")
        if self._property.value():
            self._run(tr("Asking Search Console"), lambda _console, _site: "")

    def _submit_address(self) -> None:
        def submit(console: Console, site: str) -> str:
            console.submit(site, address := sitemap_address(typed))
            return tr("Submitted {address}. Google reads it when it sees fit.", address=address)

        typed = self._address.text()
        self._run(tr("Submitting"), submit)

    def _remove_selected(self) -> None:
        def remove(console: Console, site: str) -> str:
            for address in chosen:
                console.remove(site, address)
            return tr("Removed.")

        chosen = [self._listed[line].path for line in self._lines.selected_lines()]
        names = ", ".join(chosen[:5])
        if len(chosen) > 5:
            names = tr("{names} and {count} more", names=names, count=len(chosen) - 5)
        question = tr("Remove {names} from Search Console?", names=names)
        explanation = tr("That only takes it out of the report. Google may go on reading it while it is on the site.")
        if messages.ask(self, question, explanation, [_REMOVE, messages.CANCEL]) == _REMOVE:
            self._run(tr("Removing"), remove)

    def _run(self, title: str, act: Callable[[Console, str], str]) -> None:
        """Runs `act` in a job, and then reloads the list of sitemaps."""
        site = self._property.value()

        def work(client: Client, _: Progress) -> tuple[list[Submitted], str]:
            console = Console(client, self._token)
            said = act(console, site)
            return console.sitemaps(site), said

        self._jobs.run(
            title, lambda progress: online(work, progress), lambda found: self._answered(*found), self._refused
        )

    def _answered(self, listed: list[Submitted], said: str) -> None:
        self._show(listed, said or ("" if listed else tr("No sitemap has been submitted for this property.")))

    def _show(self, listed: list[Submitted], said: str) -> None:
        def line(number: int) -> list[str]:
            one = listed[number]
            return [printable(one.path), one.state, one.found, one.last_submitted[:10], one.last_downloaded[:10]]

        self._listed = listed
        self._lines.show_lines(len(listed), line)
        self._said.clear()
        if said:
            self._said.post("said", said)
        self._enable()

    def _refused(self, refusal: SitemapError) -> None:
        self._said.post("said", str(refusal), severity=Severity.ERROR)

    def _enable(self) -> None:
        is_ready = not self._jobs.is_busy and bool(self._property.value())
        self._submit.setEnabled(is_ready)
        self._remove.setEnabled(is_ready and self._lines.selectionModel().hasSelection())
