"""What `edit` and `fix` share: they open a file or a whole site, change it, and write it again."""

from collections.abc import Sequence
from functools import cached_property

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, shortened
from editor.cli import inputs
from editor.cli.flags import Location
from editor.cli.notes import say
from editor.formats.common.read_result import ReadOptions
from editor.model.protocol import Kind
from editor.operations.exchange.unattended_save import about_an_emptied, emptied_files
from editor.working.working_copy import WorkingCopy

whole_site_option = click.option(
    "--whole-site", is_flag=True, help="Given an index, work on the pages of its sitemaps, as the window does."
)
_ABOUT_THE_FLAG = "Add --whole-site to work on the pages of its sitemaps."


class Rewrite:
    """The working copy of a command's input, and the rules for writing it out."""

    def __init__(self, location: Location, options: ReadOptions, ignore: Sequence[str], *, whole_site: bool) -> None:
        opened = inputs.read_and_tell(location, options, children=whole_site)
        self.working = WorkingCopy.open(opened, options.site, ignore)
        self._location, self._options, self._ignore = location, options, ignore
        if opened.document.kind is Kind.INDEX:
            if whole_site:
                why = shortened(" ".join(opened.notices), 400) or "It lists none."
                raise SitemapError(f"{location}: None of the index's sitemaps could be read. {why}")
            say(f"{location}: This is an index, so only its own rows are worked on. {_ABOUT_THE_FLAG}")

    @property
    def is_only_the_index(self) -> bool:
        return self.working.document.kind is Kind.INDEX

    @cached_property
    def whole_site(self) -> WorkingCopy | None:
        """What --whole-site would work on. None if no sitemap of the index can be read."""
        opened = inputs.read_quietly(self._location, self._options, children=True)
        if opened.document.kind is Kind.INDEX:
            return None
        return WorkingCopy.open(opened, self._options.site, self._ignore)

    def needing_the_flag(self, what: str) -> str:
        return f"{self._location}: This is an index, and {what}. {_ABOUT_THE_FLAG}"

    def refuse_an_emptied_sitemap(self) -> None:
        """Refuses fixes that would delete every row of a sitemap. Only an edit may do that."""
        for file in emptied_files(self.working.as_saved, self.working.document):
            if file.frame.kind is Kind.URLSET:
                raise SitemapError(
                    f"{self._location}: The fixes would leave {file.name or 'the sitemap'} without any of its "
                    f"{counted(file.entry_count, 'row')}, so nothing was written. `sitemap-cli check` says why."
                )

    def check_what_is_left(self) -> None:
        """Refuses to write an index that has lost all its rows, and warns about a sitemap that has lost all of them."""
        document = self.working.document
        for file in emptied_files(self.working.as_saved, document):
            if file.frame.kind is Kind.INDEX:
                hint = f" {_ABOUT_THE_FLAG}" if document.kind is Kind.INDEX else ""
                raise SitemapError(f"{self._location}: That would leave the index empty, so nothing was written.{hint}")
            say(about_an_emptied(file))
