"""Verify on Site: where to ask, and what was found."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from editor.base.translation import tr
from editor.base.words import printable
from editor.model.pages.page_names import page_name
from editor.model.values import urls
from editor.moves.proof import WORDING, Proof
from editor.moves.site_move import SiteMove
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.access_rows import AccessRows
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.lists.lines import Lines
from editor.web.transport.site_access import SiteAccess, granted_to
from editor.web.typed_addresses import web_address


class VerifyDialog(FormDialog):
    """Asks whether to verify on the live or on a staging site, and says which hosts that will contact."""

    def __init__(self, parent: QWidget, move: SiteMove, staging: str, logins: Mapping[str, SiteAccess]) -> None:
        super().__init__(parent, tr("Verify on Site"), tr("Verify"))
        self._move = move
        self.form.say(tr("Each old address should reach its target in one permanent hop."))
        self._is_staging = self.form.radios(
            tr("Ask:"), {False: tr("The &live site"), True: tr("A sta&ging site")}, bool(staging)
        )
        self._address = self.form.text(tr("Its &address:"), staging, "https://staging.example.com")
        hosts = urls.host_name(move.old.site), urls.host_name(move.new.site)
        self._hosts = self.form.note(
            tr(
                "This will contact {hosts}, and any host that a page redirects to.",
                hosts=", ".join(dict.fromkeys(hosts)),
            )
        )
        self._access = AccessRows(self.form, logins.get(urls.origin_of(staging) or move.new.site))
        self.require(lambda: (self.staging, self.logins()))
        self._is_staging.group.idToggled.connect(self._show_what_applies)
        self._show_what_applies()

    @property
    def staging(self) -> str:
        return web_address(self._address.text()) if self._is_staging.value() else ""

    def logins(self) -> dict[str, SiteAccess]:
        return granted_to(self.staging or self._move.new.site, self._access.access())

    def _show_what_applies(self) -> None:
        self.form.rows.setRowVisible(self._address, self._is_staging.value())
        self.form.rows.setRowVisible(self._hosts, not self._is_staging.value())
        if self._is_staging.value():
            self._address.setFocus()
        self.fit()


class ProofDialog(QDialog):
    """Lists the faults that were found. It is accepted to verify again."""

    def __init__(self, parent: QWidget, proof: Proof, rest: str, export: Callable[[QWidget], object]) -> None:
        """`rest` is about the pages that have no redirect."""
        super().__init__(parent)
        self.setWindowTitle(tr("Verify on Site"))
        faults = [fault for _, of_a_kind in proof.by_kind() for fault in of_a_kind]
        worst = max((WORDING[fault.kind].severity for fault in faults), default=None)
        icon = look.icon("check", "added") if worst is None else look.severity_icon(worst)
        heading = boxes.row(look.IconLabel(icon, 24), headline := look.label(proof.headline, bold=True, scale=1.1))
        heading.setStretchFactor(headline, 1)
        advice = [f"{WORDING[kind].title} ({len(its):,}). {WORDING[kind].advice}" for kind, its in proof.by_kind()]
        sentences = [*filter(None, [proof.about_the_site]), *advice, *proof.notes, *filter(None, [rest])]
        buttons = QDialogButtonBox()
        buttons.addButton(
            look.button(tr("Export &Report…"), lambda: export(self)), QDialogButtonBox.ButtonRole.ActionRole
        )
        buttons.addButton(look.button(tr("Verify &Again"), self.accept), QDialogButtonBox.ButtonRole.ActionRole)
        close = buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        column = boxes.stack(heading, on=self, margins=(theme.MARGIN,) * 4, gap=theme.MARGIN)
        if sentences:
            column.addWidget(look.label("\n".join(map(printable, sentences))))
        if faults:
            site = next(iter(proof.targets))
            lines = Lines(tr("Faults"), (tr("Problem"), tr("Address"), tr("Details")), prose=2)
            lines.show_lines(
                len(faults),
                lambda at: (
                    WORDING[faults[at].kind].title,
                    page_name(faults[at].url, site),
                    printable(faults[at].detail),
                ),
            )
            column.addWidget(lines, 1)
            self.resize(980, 560)
        column.addWidget(buttons)
        self.setMinimumWidth(520)
        close.setDefault(True)
        close.setFocus()
