"""Saving from a script. Nobody can be asked, so it refuses wherever the window would ask a question.

Each function that writes returns its notes, which are sentences for the user to read afterwards.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.words import counted, shortened
from editor.files.disk import identity_of, stamps_of
from editor.files.file_source import FileSource, sources_at
from editor.files.guarded_write import write_files
from editor.files.index_children import unopened_children
from editor.files.outputs import Output, contents_of
from editor.formats import writer
from editor.formats.common.read_result import XML_KINDS
from editor.model.document import Document, SitemapFile
from editor.model.entry import column
from editor.operations.exchange.export import for_export, is_too_large
from editor.working.working_copy import WorkingCopy

STANDARD_OUTPUT = Path("-")


def write_back(working: WorkingCopy, path: Path, target: writer.Format) -> list[str]:
    """Writes the working copy to `path`. A site is an index and sitemaps in XML, and one file in other formats."""
    document = working.document
    if len(document.files) == 1:
        is_a_table_with_extensions = working.source.kind == "table" and any(column(document.entries, "extensions"))
        return export({path: document}, target, working.sources, with_extensions=is_a_table_with_extensions)
    if target == "xml":
        return _save_site(working, path)
    _refuse_inputs([path], working)
    if target == "txt" and path != STANDARD_OUTPUT:
        refuse_to_lose_pages(document)
    return export({path: for_export(document, document.main_rows)}, target, working.sources)


def export(
    files: Mapping[Path, Document],
    target: writer.Format,
    sources: Sequence[FileSource],
    *,
    with_extensions: bool = False,
) -> list[str]:
    """Writes each document as one file. `sources` are the files that were read."""
    outputs = [
        Output(document, path, target, writer.is_gzip_name(path), with_extensions) for path, document in files.items()
    ]
    notes = [note for output in outputs for note in (*_about_the_limits(output, sources), *output.left_out)]
    contents = contents_of(outputs, sources)
    if STANDARD_OUTPUT in contents:
        sys.stdout.buffer.writelines(contents[STANDARD_OUTPUT])
        sys.stdout.buffer.flush()
        return notes
    as_seen, replaced = stamps_of(contents), sources_at(contents, sources).values()
    _refuse_if_changed([source for source in replaced if source.changed_on_disk])
    kept = write_files(contents, sources, as_seen=as_seen)
    return [*notes, *_about_originals(kept), *_about_front_matter(replaced)]


def emptied_files(before: Document, now: Document) -> list[SitemapFile]:
    """The files of `before` that have entries there, but none in `now`."""
    return [old for old, new in zip(before.files, now.files, strict=True) if old.entry_count and not new.entry_count]


def about_an_emptied(file: SitemapFile) -> str:
    return f"{file.name} has no URLs left, which search engines take for an error."


def refuse_to_lose_pages(site: Document) -> None:
    """Raises if a listed sitemap can't be read. Call it before writing the pages as new sitemaps, XML or text."""
    if absent := site.absent_sitemaps:
        raise SitemapError(
            f"The index lists {counted(len(absent), 'sitemap')} that can't be read "
            f"({shortened(', '.join(absent), 200)}), whose pages would be lost. Nothing was written."
        )


def _save_site(working: WorkingCopy, index: Path) -> list[str]:
    """Saving over the site's own index writes only the changed files. Elsewhere it writes all, and never an input."""
    if index == STANDARD_OUTPUT:
        raise SitemapError("A whole site is several files, so OUT must name its index. Or add --to csv.")
    plan = working.plan_save(index)
    if not plan.is_in_place:
        _refuse_inputs([index, *plan.other_targets], working)
        refuse_strangers(index, plan.other_targets)
    _refuse_if_changed(plan.changed_by_others)
    saved = plan.write()
    names = shortened(", ".join(map(str, saved.written)), 300)
    summary = f"Wrote {counted(len(saved.written), 'file')}: {names}." if saved.written else "No file needed writing."
    return [*_about_originals(saved.kept), *_about_front_matter(saved.sources), *saved.notes, summary]


def _refuse_inputs(paths: Iterable[Path], working: WorkingCopy) -> None:
    """Refuses any path that leads to a file of the site, whether or not that file could be opened."""
    index = working.source.path
    site_files = [*working.paths, *unopened_children(index, working.document.files[0].children)] if index else []
    identities = set(map(identity_of, site_files))
    for path in filter(Path.exists, paths):
        if identity_of(path) in identities:
            raise SitemapError(
                f"That would overwrite {path}, which is one of the input's files. "
                "Write to the index itself, or to an index in another folder."
            )


def refuse_strangers(index: Path, sitemaps: Iterable[Path]) -> None:
    """An earlier copy of the site may be replaced. Without its index, a file of the same name is somebody else's."""
    if not index.exists() and (taken := [path for path in sitemaps if path.exists()]):
        raise SitemapError(
            f"One of the index's sitemaps would overwrite {taken[0]}. Remove that file, or choose another folder."
        )


def _refuse_if_changed(changed: Sequence[FileSource]) -> None:
    if changed:
        raise SitemapError(f"{changed[0].path}: Another program has changed it since it was read. Nothing was written.")


def _about_the_limits(output: Output, sources: Sequence[FileSource]) -> list[str]:
    """Warns of XML over the limits, or refuses it if it is converted. Large XML may be mended before it is split."""
    if output.format != "xml" or not is_too_large(output.document):
        return []
    size = f"{counted(len(output.document.entries), 'URL')} in {output.document.files[0].size / 2**20:,.0f} MB"
    fault = f"A sitemap may hold 50,000 URLs and 50 MB, and this one would have {size}."
    if any(source.kind not in XML_KINDS and not source.is_listed for source in sources):
        raise SitemapError(f"{fault} Use `sitemap-cli convert --split`, which writes an index with several sitemaps.")
    return [f"{fault} `sitemap-cli convert --split` writes an index with several sitemaps."]


def _about_front_matter(sources: Iterable[FileSource]) -> list[str]:
    return [
        f"{source.path}: It keeps its front matter, so a search engine would refuse it as it is. "
        "That is right for a template. Written under another name, it has none."
        for source in sources
        if source.front_matter
    ]


def _about_originals(kept: Mapping[Path, Path]) -> list[str]:
    return [f"{path}: The file as it was before is kept as {original}" for path, original in kept.items()]
