"""The dialogs for choosing where to publish, and for reviewing what that will change."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.model.severity import Severity
from editor.operations.exchange.comparison import KIND_TITLES, described
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.state.settings import Settings
from editor.ui.style import look
from editor.ui.widgets import messages
from editor.ui.widgets.lists.lines import Lines
from editor.web.publish.destination import Destination, Protocol
from editor.web.publish.release import Release
from editor.web.typed_addresses import sitemap_address

MOST_WARNINGS = 4
_PROTOCOLS: dict[Protocol, str] = {
    "sftp": tr("By &SFTP"),
    "ftps": tr("By FT&PS"),
    "folder": tr("To a folder on this &computer"),
}


class DestinationDialog(FormDialog):
    """Asks for the sitemap's public address, and the folder that it is served from."""

    def __init__(
        self, parent: QWidget, settings: Settings, address: str, last: Destination | None, title: str, verb: str
    ) -> None:
        super().__init__(parent, title, verb)
        self.setMinimumWidth(620)
        form = self.form
        self._address = form.text(tr("Public &address:"), address, "https://www.example.com/sitemap.xml")
        self._protocol = form.radios(tr("Publish:"), _PROTOCOLS, last.protocol if last else "sftp")
        self._server = form.text(
            tr("Ser&ver:"), last.server if last and last.host else "", tr("example.com, or example.com:2222")
        )
        self._user = form.text(tr("&User name:"), last.user if last else "")
        key_file = settings.key_file_of(last.account) if last else ""
        self._key_file = form.text(tr("SSH &key:"), key_file, tr("Empty for a password, or your usual SSH keys"))
        self._folder = form.text(tr("&Folder:"), last.folder if last else "", tr("public_html, or /var/www/html"))
        form.note(
            tr("The folder is the one that the public address is served from. A password is asked for when needed.")
        )
        choose_key = self._key_file.addAction(look.icon("open"), QLineEdit.ActionPosition.TrailingPosition)
        self._choose = self._folder.addAction(look.icon("open"), QLineEdit.ActionPosition.TrailingPosition)
        for action, choose in ((choose_key, self._choose_key_file), (self._choose, self._choose_folder)):
            action.setText(tr("Choose…"))
            action.triggered.connect(choose)
        form.changed.connect(self._show_what_applies)
        self._show_what_applies()
        self.require(lambda: (self.address(), self.destination()))

    def address(self) -> str:
        return sitemap_address(self._address.text())

    def destination(self) -> Destination:
        protocol, folder = self._protocol.value(), self._folder.text().strip()
        if protocol == "folder":
            return Destination.local(folder)
        return Destination.remote(protocol, self._server.text(), self._user.text().strip(), folder)

    def key_file(self) -> str:
        return self._key_file.text().strip()

    def _show_what_applies(self) -> None:
        protocol = self._protocol.value()
        for line in (self._server, self._user):
            self.form.rows.setRowVisible(line, protocol != "folder")
        self.form.rows.setRowVisible(self._key_file, protocol == "sftp")
        self._choose.setVisible(protocol == "folder")
        self.fit()

    def _choose_key_file(self) -> None:
        if path := messages.file_to_open(
            self, tr("Private Key"), Path.home() / ".ssh" / "key", tr("Keys (id_* *.pem *.key)")
        ):
            self._key_file.setText(str(path))

    def _choose_folder(self) -> None:
        if path := messages.folder_to_use(self, tr("The Site's Folder")):
            self._folder.setText(str(path))


class ReleaseDialog(FormDialog):
    """Shows what publishing will change on the site."""

    def __init__(self, parent: QWidget, release: Release, destination: Destination, errors: int) -> None:
        lines = Lines(tr("Differences"), (tr("Difference"), "URL", tr("Live"), tr("New")))
        found = release.differences or []
        super().__init__(parent, tr("Publish"), tr("Publish"), lines if found else None)
        self.form.say(release.summary).setStyleSheet("font-weight: bold")
        if errors:
            self.form.say(
                trn(
                    "The sitemap has {count} error. Search engines may refuse it.",
                    "The sitemap has {count} errors. Search engines may refuse it.",
                    errors,
                ),
                Severity.ERROR,
            )
        for warning in release.warnings[:MOST_WARNINGS]:
            self.form.say(printable(warning), Severity.WARNING)
        for note in release.notes[:4]:
            self.form.say(printable(note))
        names = shortened(", ".join(upload.name for upload in release.uploads), 120)
        self.form.note(
            tr(
                "For {label}: {names}. What differs is uploaded, and the old kept for Roll Back.",
                label=destination.label,
                names=names,
            )
        )
        # What goes away matters most, so it comes first.
        found = sorted(found, key=lambda one: ("removed", "added", "moved", "changed").index(one.kind))

        def line(number: int) -> list[str]:
            one = found[number]
            return [printable(text) for text in (KIND_TITLES[one.kind], one.loc, *described(one))]

        lines.show_lines(len(found), line)
