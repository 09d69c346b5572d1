"""Export: which rows, in which format, as one file or split."""

from typing import NamedTuple

from editor.base.translation import tr, trn
from editor.formats.format_list import WRITERS
from editor.formats.writer import Format
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES, NAMESPACE, OLD_NAMESPACE, Kind
from editor.model.values.urls import site_address
from editor.moves.edited_urls import EditedUrls
from editor.operations.exchange.export import Split
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.scope_chooser import ScopeChooser
from editor.ui.style import boxes, look
from editor.ui.table.view import TableView


class Target(NamedTuple):
    """What an export is to write."""

    format: Format
    ending: str
    namespace: str = NAMESPACE
    with_extensions: bool = False
    split: Split | None = None


FOR_REVIEW = Target("review", ".xlsx")
_TARGETS: dict[Target | None, str] = {
    Target("xml", ".xml"): WRITERS["xml"].title,
    Target("xml", ".xml.gz"): tr("XML sitemap, gzipped (.xml.gz)"),
    **{Target(writer.name, writer.ending): writer.title for writer in WRITERS.values() if writer.name != "xml"},
    None: tr("Report with charts and problems (.html)"),
    Target("xml", ".xml", OLD_NAMESPACE): tr("XML sitemap, Google's old protocol 0.84"),
}
_LIMITS = {
    (MAX_ENTRIES, MAX_BYTES): tr("50,000 URLs or 50 MB, as the protocol allows"),
    (MAX_ENTRIES - 1, 10_000_000): tr("49,999 URLs or 10 MB, for Naver and Baidu"),
    (10_000, 10_000_000): trn("{count} URL", "{count} URLs", 10_000),
    (1_000, 10_000_000): trn("{count} URL", "{count} URLs", 1_000),
}


class ExportDialog(FormDialog):
    """Asks which rows to export, in which format, and whether to split them."""

    def __init__(self, table: TableView, last: Target | None, edited: EditedUrls, *, splitting: bool = False) -> None:
        super().__init__(table.window(), tr("Export"), tr("Export…"))
        form, checker = self.form, table.rows_model.state.working.checker
        self._may_split = checker.document.kind is Kind.URLSET
        self.scope = ScopeChooser(form, table, "all")
        self.format = form.choice(tr("For&mat:"), _TARGETS, last or next(iter(_TARGETS)))
        one = tr("Merged into &one") if len(checker.document.files) > 1 else tr("&One")
        self._files = form.radios(
            tr("Files:"),
            {"one": one, "size": tr("Split by si&ze"), "folder": tr("Split by &top folder")},
            "size" if splitting else "one",
        )
        self._limits = form.choice(tr("&Each at most:"), _LIMITS)
        self._base = form.text(tr("They will &be at:"), checker.site or "", "https://www.example.com")
        self._extensions = form.radios(
            tr("Images, videos, news and languages:"),
            {True: tr("Give them &columns"), False: tr("&Leave them out")},
            True,
        )
        self._has_extensions = any(entry.extensions for entry in checker.document.entries)
        self.wants_redirects = False
        self._offer_redirects(edited)
        form.changed.connect(self._show_what_applies)
        self._show_what_applies()
        self.format.setFocus()

    def target(self) -> Target | None:
        """Returns what to write, or None if the HTML report is chosen."""
        if (target := self.format.value()) is None:
            return None
        if not self._is_splitting():
            return target._replace(with_extensions=self._offers_extensions() and self._extensions.value())
        by_folder, compressed = self._files.value() == "folder", target.ending.endswith(".gz")
        split = Split(site_address(self._base.text()) or "", *self._limits.value(), by_folder, compressed)
        return target._replace(ending=".xml", split=split)

    def _offer_redirects(self, edited: EditedUrls) -> None:
        def take_the_offer() -> None:
            self.wants_redirects = True
            self.reject()

        changed, deleted = len(edited.changed), len(edited.deleted)
        if changed:
            text = trn("You have changed {count} URL.", "You have changed {count} URLs.", changed)
            offer = trn("Export Its &Redirect…", "Export Their &Redirects…", changed)
        elif deleted:
            text = trn("You have deleted {count} page.", "You have deleted {count} pages.", deleted)
            offer = tr("Decide on &Redirects…")
        else:
            return
        card = look.frame("card")
        boxes.row(
            look.label(text, wrap=False), None, look.button(offer, take_the_offer), on=card, margins=(12, 6, 6, 6)
        )
        self.form.rows.addRow(card)

    def _format_name(self) -> Format | None:
        target = self.format.value()
        return target.format if target else None

    def _offers_extensions(self) -> bool:
        return self._has_extensions and self._format_name() in ("csv", "excel-csv", "xlsx")

    def _is_splitting(self) -> bool:
        return self._may_split and self._format_name() == "xml" and self._files.value() != "one"

    def _show_what_applies(self) -> None:
        rows, target = self.form.rows, self._format_name()
        self.scope.set_enabled(target is not None)
        rows.setRowVisible(self._files, self._may_split and target == "xml")
        rows.setRowVisible(self._extensions, self._offers_extensions())
        for setting in (self._limits, self._base):
            rows.setRowVisible(setting, self._is_splitting())
        self.confirm.setEnabled(not self._is_splitting() or site_address(self._base.text()) is not None)
        self.fit()
