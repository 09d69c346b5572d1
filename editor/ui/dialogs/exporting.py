"""Export: which rows, in which format."""

from typing import NamedTuple

from editor.formats.writing import Format
from editor.model.protocol import NAMESPACE, OLD_NAMESPACE
from editor.ui.dialogs.plain import FormDialog
from editor.ui.dialogs.scope import Scope
from editor.ui.table.view import TableView


class Target(NamedTuple):
    format: Format
    ending: str
    namespace: str = NAMESPACE


_TARGETS = {
    Target("xml", ".xml"): "XML sitemap, protocol 0.9",
    Target("xml", ".xml.gz"): "XML sitemap, gzipped (.xml.gz)",
    Target("xml", ".xml", OLD_NAMESPACE): "XML sitemap, Google's old protocol 0.84",
    Target("csv", ".csv"): "CSV table",
    Target("xlsx", ".xlsx"): "Excel workbook (.xlsx)",
    Target("txt", ".txt"): "Text list, one URL to a line",
}


class ExportDialog(FormDialog):
    def __init__(self, table: TableView) -> None:
        super().__init__(table.window(), "Export", "Export…")
        self.scope = Scope(self.form, table, prefer_all=True)
        self.target = self.form.choice("F&ormat:", _TARGETS)
        self.target.setFocus()
