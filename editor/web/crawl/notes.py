"""What a crawl tells the user about the pages that it did not ask, or does not list."""

from collections.abc import Iterator, Sequence

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.values import urls
from editor.model.values.url_parameters import parameters_of
from editor.site.page_record import PageRecord
from editor.web.crawl.frontier import Frontier
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.state import CrawlState


def about_the_reach(state: CrawlState, frontier: Frontier, scope: CrawlScope, listed: Sequence[str]) -> Iterator[str]:
    if urls.path_of(state.site) != "/" and not state.target.folder:
        yield tr("Only the pages in {folder} were crawled.", folder=state.site)
    start = None if state.start is None else state.nodes[state.start].page
    if start and start.is_built_by_scripts and not state.needs_scripts:
        yield tr(
            "The start page is mostly built by JavaScript, which the crawl doesn't run. "
            "If few pages were found, that is why."
        )
    # A button may have the address of a page, as `/posts/5` is both shown and deleted.
    if actions := frontier.actions - {node.url for node in state.nodes if node.page}:
        yield trn(
            "Left {count} link alone that would do something, such as sign out or delete: {url}",
            "Left {count} links alone that would do something, such as sign out or delete. One is {url}",
            len(actions),
            url=shortened(_without_values(min(actions)), 100),
        )
    if foreign := [url for url in listed if not scope.may_ask(url) and not scope.is_excluded(url)]:
        yield trn(
            "{count} listed URL is not on this site, and was not asked: {url}",
            "{count} listed URLs are not on this site, and were not asked, such as {url}",
            len(foreign),
            url=shortened(foreign[0], 200),
        )
    if listed and state.options.exclude and state.options.follows_links:
        yield tr("A page that only excluded pages link to counts as an orphan.")


def about_what_is_left_out(later_pages: Sequence[PageRecord], fragments: Sequence[PageRecord]) -> Iterator[str]:
    if later_pages:
        yield trn(
            "{count} later page of a list was followed, but needs no entry: {url}",
            "{count} later pages of lists were followed, but need no entry, such as {url}",
            len(later_pages),
            url=shortened(later_pages[0].url, 200),
        )
    if fragments:
        yield trn(
            "Left out {count} file that is only a part of other pages: {url}",
            "Left out {count} files that are only parts of other pages, such as {url}",
            len(fragments),
            url=shortened(fragments[0].url, 200),
        )


def _without_values(url: str) -> str:
    """The URL's path and parameter names. The values are hidden, since they may hold a nonce."""
    names = "&".join(f"{name}=…" for name, _ in parameters_of(url))
    return f"{urls.path_of(url)}?{names}" if names else urls.path_of(url)
