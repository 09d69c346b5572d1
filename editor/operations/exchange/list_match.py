"""A list of addresses set against a sitemap: which pages it means, and which it names in vain."""

from collections.abc import Sequence

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr
from editor.formats.file_format import Loaded
from editor.model.pages.sites import made_absolute
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.operations.exchange.page_finder import Match, PageFinder
from editor.operations.exchange.url_list import url_list_of
from editor.operations.urls.renames import RenamePages
from editor.working.working_copy import WorkingCopy


class ListMatch:
    """With `similar`, an address also stands for a page whose own differs by a slash, www, the scheme or case."""

    def __init__(self, working: WorkingCopy, loaded: Loaded, progress: Progress = no_progress) -> None:
        finder, self._texts = PageFinder(working), working.urls.texts
        self.list = url_list_of(loaded, finder.is_listed, progress)
        self.matches = {one: finder.find(one) for batch in batches(self.list.addresses, progress) for one in batch}

    def having(self, state: str) -> list[Match]:
        return [match for match in self.matches.values() if match.state == state]

    def rows(self, *, similar: bool) -> list[int]:
        return sorted({row for match in self.matches.values() for row in _rows_of(match, similar=similar)})

    def urls_to_add(self) -> list[str]:
        return list({page_key(match.url): match.url for match in self.having("missing")}.values())

    def listed_as(self, match: Match) -> str:
        return self._texts[match.rows[0]]

    def renaming(self, *, similar: bool) -> RenamePages:
        """A new address that is only a path stays on the host of its page."""
        urls_now: dict[str, str] = {}
        for old, new in self.list.pairs:
            for row in _rows_of(self.matches[old], similar=similar):
                loc = self._texts[row]
                url = made_absolute(new, urls.origin_of(loc)) or new
                if page_key(urls_now.setdefault(loc, url)) != page_key(url):
                    raise SitemapError(
                        tr(
                            "The list gives {old} two new addresses: {one} and {other}.",
                            old=old,
                            one=urls_now[loc],
                            other=url,
                        )
                    )
        return RenamePages(urls_now=urls_now)


def _rows_of(match: Match, *, similar: bool) -> Sequence[int]:
    return match.rows if similar or match.state == "found" else ()
