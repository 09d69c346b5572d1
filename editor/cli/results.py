"""How commands write their output, and what they check before they begin."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.cli.notes import say
from editor.files.file_source import FileSource, sources_at
from editor.formats import writer
from editor.formats.format_list import WRITERS
from editor.model.document import Document
from editor.operations.exchange import unattended_save
from editor.operations.exchange.export import as_sitemaps, is_too_large
from editor.site.site_failures import is_a_collapse
from editor.working.working_copy import WorkingCopy

if TYPE_CHECKING:
    from editor.site.audit import Audit

STANDARD_OUTPUT = str(unattended_save.STANDARD_OUTPUT)


def format_for(output: str, target: writer.Format | None) -> writer.Format:
    found = target or ("xml" if output == STANDARD_OUTPUT else writer.format_of(Path(output)))
    if found is None:
        endings = ", ".join(dict.fromkeys(known.ending for known in WRITERS.values()))
        raise SitemapError(f"“{output}” doesn't end in {endings} or .gz. Name its format with --to.")
    return found


def export(
    files: Mapping[Path, Document],
    target: writer.Format,
    sources: Sequence[FileSource],
    *,
    with_extensions: bool = False,
) -> None:
    for note in unattended_save.export(files, target, sources, with_extensions=with_extensions):
        say(note)


def export_as_sitemaps(document: Document, output: str, site: str, sources: Sequence[FileSource] = ()) -> None:
    """Writes new pages as one sitemap, or as an index and several if they are too many."""
    if output == STANDARD_OUTPUT and is_too_large(document):
        raise SitemapError(
            f"{counted(len(document.entries), 'page')} take several files, so OUT must name their index."
        )
    files = as_sitemaps(document, Path(output), site)
    if len(files) > 1:
        say(f"Wrote {counted(len(files) - 1, 'sitemap')} and the index, for {site}")
    export(files, "xml", sources)


def write_back(working: WorkingCopy, output: str, target: writer.Format) -> None:
    for note in unattended_save.write_back(working, Path(output), target):
        say(note)


def refuse_a_collapse(name: object, going: int, listed: int, says_why: str) -> None:
    """Refuses to write if too many pages would be removed. `says_why` is the command that lists those pages."""
    if is_a_collapse(going, listed):
        raise SitemapError(
            f"{name}: {going:,} of its {counted(listed, 'page')} would go, so nothing was written. "
            f"`sitemap-cli {says_why}` says why. If they are gone for good, add --force."
        )


def check_destination(output: str | Path | None) -> None:
    """Refuses an output path whose folder is missing. Call this before work that may take hours."""
    if output and output != STANDARD_OUTPUT and not Path(output).parent.is_dir():
        raise SitemapError(f"“{output}” can't be written: its folder doesn't exist.")


def write_reports(paths: Sequence[Path], working: WorkingCopy, audit: "Audit | None" = None) -> None:
    from editor.report.report_formats import write_report
    from editor.report.sitemap_report import sitemap_report

    for path in paths:
        write_report(path, sitemap_report(working, audit), working.sources)
        say(f"Wrote the report to {path}.")


def check_report_paths(paths: Sequence[Path], sources: Sequence[FileSource]) -> None:
    from editor.report.report_formats import require_a_format

    for path in paths:
        check_destination(path)
        if sources_at([path], sources):
            raise SitemapError(f"The report would overwrite {path}. Give it a name of its own, such as report.html.")
        require_a_format(path)
