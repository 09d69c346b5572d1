"""The formats of a report, by the ending of its file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.file_source import FileSource
from editor.files.guarded_write import write_files
from editor.report.contents import Report
from editor.report.html_report import html_bytes
from editor.report.table_reports import csv_report_bytes, workbook_bytes


def _pdf_bytes(report: Report) -> bytes:
    from editor.report.pdf_report import pdf_bytes  # the other formats do without Qt

    return pdf_bytes(report)


_WRITERS: dict[str, Callable[[Report], bytes]] = {
    ".html": html_bytes,
    ".htm": html_bytes,
    ".pdf": _pdf_bytes,
    ".csv": csv_report_bytes,
    ".xlsx": workbook_bytes,
}


def require_a_format(path: Path) -> None:
    """Raises unless a report of this name can be made. Call it on the main thread, before work that may take hours."""
    if path.suffix.lower() not in _WRITERS:
        raise SitemapError(tr("“{path}” doesn't end in .html, .pdf, .csv or .xlsx, as a report must.", path=path))
    if path.suffix.lower() == ".pdf":
        try:
            from editor.report.pdf_printer import require_fonts
        except ImportError as error:  # a server may lack the system libraries that Qt draws with
            raise SitemapError(tr("A PDF can't be made on this computer: {cause}.", cause=error)) from error
        require_fonts()


def write_report(path: Path, report: Report, sources: Sequence[FileSource]) -> None:
    require_a_format(path)
    write_files({path: [_WRITERS[path.suffix.lower()](report)]}, sources)
