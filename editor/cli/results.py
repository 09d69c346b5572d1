"""How commands write their output, and what they refuse to write over."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, shortened
from editor.cli.notes import say
from editor.files.disk import identity_of, stamps_of
from editor.files.file_source import FileSource, sources_at
from editor.files.guarded_write import write_files
from editor.files.index_children import unopened_children
from editor.files.outputs import Output, contents_of
from editor.formats import writer
from editor.formats.common.read_result import XML_KINDS
from editor.formats.format_list import WRITERS
from editor.model.document import Document
from editor.model.entry import column
from editor.model.pages.site_failures import is_a_collapse
from editor.operations.exchange.export import for_export, is_too_large
from editor.working.working_copy import WorkingCopy

if TYPE_CHECKING:
    from editor.operations.site.audit import Audit

STANDARD_OUTPUT = "-"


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
    """Writes each document as one file. `sources` are the files that were read."""
    outputs = [
        Output(document, path, target, writer.is_gzip_name(path), with_extensions) for path, document in files.items()
    ]
    for output in outputs:
        _mind_the_limits(output, sources)
        for note in output.left_out:
            say(note)
    contents = contents_of(outputs, sources)
    if Path(STANDARD_OUTPUT) in contents:
        sys.stdout.buffer.writelines(contents[Path(STANDARD_OUTPUT)])
        sys.stdout.buffer.flush()
    else:
        as_seen, replaced = stamps_of(contents), sources_at(contents, sources).values()
        _refuse_if_changed([source for source in replaced if source.changed_on_disk])
        _name_originals(write_files(contents, sources, as_seen=as_seen))
        _name_front_matter(replaced)


def write_back(working: WorkingCopy, output: str, target: writer.Format) -> None:
    """A site is written as its index and sitemaps. In any other format, its pages make one table or list."""
    document = working.document
    if len(document.files) == 1:
        is_a_table_with_extensions = working.source.kind == "table" and any(column(document.entries, "extensions"))
        export({Path(output): document}, target, working.sources, with_extensions=is_a_table_with_extensions)
    elif target == "xml":
        save_site(working, output)
    else:
        refuse_inputs([Path(output)], working)
        if target == "txt" and output != STANDARD_OUTPUT:
            refuse_to_lose_pages(document)
        export({Path(output): for_export(document, document.main_rows)}, target, working.sources)


def save_site(working: WorkingCopy, output: str) -> None:
    """Over its own index, only what changed is written. Anywhere else all is, and no input is touched."""
    if output == STANDARD_OUTPUT:
        raise click.UsageError("A whole site is several files, so OUT must name its index. Or add --to csv.")
    plan = working.plan_save(Path(output))
    if not plan.is_in_place:
        refuse_inputs([Path(output), *plan.other_targets], working)
    _refuse_if_changed(plan.changed_by_others)
    saved = plan.write()
    _name_originals(saved.kept)
    _name_front_matter(saved.sources)
    for note in saved.notes:
        say(note)
    names = shortened(", ".join(map(str, saved.written)), 300)
    say(f"Wrote {counted(len(saved.written), 'file')}: {names}." if saved.written else "No file needed writing.")


def refuse_to_lose_pages(site: Document) -> None:
    """Before the pages of an index become other sitemaps, as a text list is one too."""
    if absent := site.absent_sitemaps:
        raise SitemapError(
            f"The index lists {counted(len(absent), 'sitemap')} that can't be read "
            f"({shortened(', '.join(absent), 200)}), whose pages would be lost. Nothing was written."
        )


def refuse_a_collapse(name: object, going: int, listed: int, says_why: str) -> None:
    """`says_why` is the command that lists the pages that would go."""
    if is_a_collapse(going, listed):
        raise SitemapError(
            f"{name}: {going:,} of its {counted(listed, 'page')} would go, so nothing was written. "
            f"`sitemap-cli {says_why}` says why. If they are gone for good, add --force."
        )


def check_destination(output: str | Path | None) -> None:
    """Before work that may take hours."""
    if output and output != STANDARD_OUTPUT and not Path(output).parent.is_dir():
        raise SitemapError(f"“{output}” can't be written: its folder doesn't exist.")


def write_report(path: Path, working: WorkingCopy, audit: "Audit | None" = None) -> None:
    from editor.report.html_report import report_bytes

    write_files({path: [report_bytes(working, audit)]}, working.sources)
    say(f"Wrote the report to {path}.")


def check_report_path(path: Path | None, working: WorkingCopy) -> None:
    check_destination(path)
    if path and sources_at([path], working.sources):
        raise SitemapError(f"The report would overwrite {path}. Give it a name of its own, such as report.html.")


def refuse_inputs(paths: Iterable[Path], working: WorkingCopy) -> None:
    """Refuses any path that leads to a file of the site, whether or not that file could be opened."""
    index = working.source.path
    site_files = [*working.paths, *unopened_children(index, working.document.files[0].children)] if index else []
    identities = set(map(identity_of, site_files))
    for path in filter(Path.exists, paths):
        if identity_of(path) in identities:
            raise SitemapError(
                f"That would overwrite {path}, which is one of the input's files. "
                "Let -o name the index itself, or an index in another folder."
            )


def _mind_the_limits(output: Output, sources: Sequence[FileSource]) -> None:
    """XML that is too large already may be mended as it is, on its way to being split."""
    if output.format == "xml" and is_too_large(output.document):
        size = f"{counted(len(output.document.entries), 'URL')} in {output.document.files[0].size / 2**20:,.0f} MB"
        fault = f"A sitemap may hold 50,000 URLs and 50 MB, and this one would have {size}."
        if any(source.kind not in XML_KINDS and not source.is_listed for source in sources):
            raise SitemapError(f"{fault} Use `convert --split`, which writes an index with several sitemaps.")
        say(f"{fault} `convert --split` writes an index with several sitemaps.")


def _name_front_matter(sources: Iterable[FileSource]) -> None:
    for source in sources:
        if source.front_matter:
            say(
                f"{source.path}: It keeps its front matter, so a search engine would refuse it as it is. "
                "That is right for a template. Written under another name, it has none."
            )


def _refuse_if_changed(changed: Sequence[FileSource]) -> None:
    """The window asks. Here there may be nobody to ask, and a check of the pages can take hours."""
    if changed:
        raise SitemapError(f"{changed[0].path}: Another program has changed it since it was read. Nothing was written.")


def _name_originals(kept: Mapping[Path, Path]) -> None:
    for path, original in kept.items():
        say(f"{path}: The file as it was before is kept as {original}")
