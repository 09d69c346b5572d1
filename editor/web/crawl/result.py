"""From a crawl's graph to the records of its pages."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.crawl import Crawl, Cut
from editor.site.later_pages import is_a_later_page
from editor.site.page_dates import give_dates
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.site_folder import SiteCopy
from editor.site.verdict import FAILED, verdict_of
from editor.web.crawl.frontier import Frontier
from editor.web.crawl.gaps import why_unfinished
from editor.web.crawl.notes import about_the_reach, about_what_is_left_out
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.site_graph import Node
from editor.web.crawl.state import CrawlState
from editor.web.pages.redirects import with_its_chain


class CrawlResult:
    """Works out what a crawl that has ended, or was stopped, knows of each page."""

    def __init__(
        self, state: CrawlState, frontier: Frontier, scope: CrawlScope, deepest: int | None, listed: Sequence[str]
    ) -> None:
        self._state, self._frontier, self._graph, self._scope = state, frontier, frontier.graph, scope
        self._deepest, self._listed = deepest, listed
        self._listed_keys = {page_key(url.partition("#")[0]) for url in listed}
        frontier.merge_slash_twins(self._listed_keys)
        self._pages = {
            number: with_its_chain(node.page, self._record_at)
            for number, node in enumerate(state.nodes)
            if node.page and not node.is_a_spelling and (node.is_wanted or node.depth is not None)
        }
        self._note_the_links()

    def crawl(self, *, has_a_cookie: bool, interruption: str) -> Crawl:
        """`interruption` is why the crawl ended early, if it did."""
        state = self._state
        copy = SiteCopy(state.target.site, state.target.source, has_a_cookie, state.options.is_staging)
        working = [page for page in self._pages.values() if verdict_of(page).state == "ok"]
        about_dates = give_dates(
            working, copy, state.began, are_files=bool(state.target.folder), is_interrupted=bool(interruption)
        )
        store = self._store()
        listable: list[PageRecord] = []
        later: list[PageRecord] = []
        fragments: list[PageRecord] = []
        has_whole_pages = any(page.media == "html" and not page.is_a_fragment for page in working)
        for number, page in self._pages.items():
            if not self._may_be_listed(state.nodes[number], page):
                continue
            is_listed = page_key(page.url) in self._listed_keys
            if not is_listed and page.is_a_fragment and page.depth is None and has_whole_pages:
                fragments.append(page)
            elif not is_listed and is_a_later_page(page, store):
                later.append(page)
            else:
                listable.append(page)
        return Crawl(
            site=state.site,
            copy=copy,
            began=state.began,
            options=state.options,
            pages=store,
            listable=sorted(listable, key=lambda page: page.url),
            cuts=self._cuts(),
            unfinished=interruption or why_unfinished(state, self._frontier, store, self._deepest, self._listed_keys),
            can_go_on=bool(interruption),
            notes=[
                *about_the_reach(state, self._frontier, self._scope, self._listed),
                *about_what_is_left_out(later, fragments),
                *about_dates,
            ],
            has_unknown_queries=bool(self._frontier.unknown_queries),
        )

    def _record_at(self, url: str, _named_by: str) -> PageRecord | None:
        number = self._graph.number_of(self._scope.as_asked(url)) if urls.origin_of(url) else None
        return None if number is None else self._state.nodes[self._graph.page_of(number)].page

    def _store(self) -> PageStore:
        store = PageStore(self._pages.values())
        for number, node in enumerate(self._state.nodes):
            if node.is_a_spelling and (page := self._pages.get(self._graph.page_of(number))):
                store.add_spelling(node.url, page)
        return store

    def _may_be_listed(self, node: Node, page: PageRecord) -> bool:
        is_filler = node.is_idle and node.space is not None and self._state.spaces[node.space].verdict == "cut"
        is_near = self._deepest is None or (node.depth is not None and node.depth <= self._deepest)
        return self._state.is_indexable(page) and not is_filler and is_near and self._scope.may_list(node.url)

    def _note_the_links(self) -> None:
        """Gives each page its click depth and its incoming links. A link to a redirect counts for its target too."""
        nodes, pages = self._state.nodes, self._pages
        leading = {number for number, node in enumerate(nodes) if node.leads_to is not None}
        failing = {number for number, page in pages.items() if verdict_of(page).state in FAILED}
        inlinks: Counter[int] = Counter()
        nearest: dict[int, str] = {}
        sources: dict[int, list[str]] = defaultdict(list)  # of each failing page
        farthest_first = sorted(pages, key=lambda number: (_distance_of(nodes[number]), number), reverse=True)
        for number in farthest_first:
            node, targets = nodes[number], set(nodes[number].links)
            onward = targets & leading
            targets.update(map(self._graph.page_of, onward))
            for target in targets & failing:
                sources[target].append(node.url)
            if node.depth is not None:
                targets.update(further for target in onward for further in self._graph.onward_from(target))
                targets.discard(number)
                inlinks.update(targets)
                nearest.update(dict.fromkeys(targets - failing, node.url))
        for number, page in pages.items():
            page.depth, page.inlinks = nodes[number].depth, inlinks[number]
            page.linked_from = (nearest[number],) if number in nearest else tuple(reversed(sources.get(number, [])))

    def _cuts(self) -> list[Cut]:
        skipped = Counter(node.space for node in self._state.nodes if not node.page)
        cuts = []
        for name, space in self._state.spaces.items():
            if space.verdict == "cut":
                cuts.append(Cut(space.kind, space.example, skipped[name]))
        for kind, example in self._state.copies.items():
            cuts.append(Cut(kind, example, 0))
        return cuts


def _distance_of(node: Node) -> float:
    return float("inf") if node.depth is None else node.depth
