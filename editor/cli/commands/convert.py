"""The `convert` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, shortened
from editor.cli import flags, inputs, results
from editor.cli.notes import naming, say
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format, is_gzip_name
from editor.model.pages.sites import guess_site
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES, Kind
from editor.operations.exchange.export import Split, for_export, split
from editor.operations.exchange.import_plan import check_kinds
from editor.operations.exchange.unattended_save import refuse_to_lose_pages
from editor.operations.rows.adoption import adopt


def _flattened(
    _context: click.Context, _parameter: click.Parameter, groups: Sequence[Sequence[flags.Location]]
) -> Sequence[flags.Location]:
    return [location for group in groups for location in group]


@click.command()
@click.argument("paths", metavar="IN...", type=flags.LOCATIONS, nargs=-1, required=True, callback=_flattened)
@flags.output_option
@flags.format_option
@click.option("--merge", is_flag=True, help="Write an index's pages as one sitemap.")
@click.option("--split", "splitting", is_flag=True, help="Write an index at OUT, with sitemaps beside it.")
@click.option("--max-urls", type=click.IntRange(1, MAX_ENTRIES), help="With --split: the most URLs in a file.")
@click.option("--max-bytes", type=click.IntRange(1, MAX_BYTES), help="With --split: the largest file, unpacked.")
@click.option("--by-folder", is_flag=True, help="With --split: a file for each top folder.")
@click.option("--gzip", "compressed", is_flag=True, help="With --split: gzip the sitemaps.")
@click.option("--with-extensions", is_flag=True, help="In a table: add columns for images, videos, news and languages.")
@flags.reader_options
def convert(
    paths: Sequence[flags.Location],
    output: str,
    target: Format | None,
    merge: bool,
    splitting: bool,
    max_urls: int | None,
    max_bytes: int | None,
    by_folder: bool,
    compressed: bool,
    with_extensions: bool,
    options: ReadOptions,
) -> int:
    """Convert, merge or split sitemaps, tables, lists and feeds.

    Broken syntax is repaired. No value of an XML sitemap is changed.
    """
    target = results.format_for(output, target)
    if splitting and (target != "xml" or output == "-"):
        raise click.UsageError("--split writes XML files, so OUT must name one.")
    if not splitting and (max_urls or max_bytes or by_folder or compressed):
        raise click.UsageError("--max-urls, --max-bytes, --by-folder and --gzip go with --split.")
    file_sets = [inputs.read_and_tell(path, options, children=merge or splitting or target != "xml") for path in paths]
    document = for_export(file_sets[0].document, file_sets[0].document.main_rows)
    if merge and document.kind is Kind.INDEX:
        raise SitemapError(f"{paths[0]}: None of the index's sitemaps is in its folder, so there is nothing to merge.")
    makes_a_text_sitemap = target == "txt" and output != results.STANDARD_OUTPUT and document.kind is not Kind.INDEX
    for path, opened in zip(paths, file_sets, strict=True):
        if merge or splitting or makes_a_text_sitemap:
            with naming(path):
                refuse_to_lose_pages(opened.document)
    if target != "xml" and document.kind is Kind.INDEX:
        say(f"{paths[0]}: None of its sitemaps could be read, so the index's own entries are written.")
    for path, (source, _, _) in zip(paths[1:], file_sets[1:], strict=True):
        with naming(path):
            check_kinds(document, source)
        document.apply(adopt(document, source, source.at(source.main_rows)))
    sources = [source for opened in file_sets for source in opened.sources]
    written = {Path(output): document}
    if splitting:
        base_url = options.site or guess_site(document.entries)
        if base_url is None:
            raise SitemapError(
                "The index needs the address of the folder that the files will be in. Add --base-url URL."
            )
        how = Split(
            base_url,
            max_urls or MAX_ENTRIES,
            max_bytes or MAX_BYTES,
            by_folder,
            compressed or is_gzip_name(Path(output)),
        )
        written = split(document, Path(output), how)
        if replaced := [path.name for path in written if path.exists()]:
            say(f"Replaced {shortened(', '.join(replaced), 200)}.")
        say(f"Wrote {counted(len(written) - 1, 'sitemap')} and the index, for {base_url}/.")
    results.export(written, target, sources, with_extensions=with_extensions)
    return 0
