"""From a crawl's graph to its Findings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.pages.facts import Answer
from editor.model.pages.findings import Cut, Findings, FoundPage, PageDate
from editor.model.values import urls
from editor.model.values.url_parameters import folded, parameters_of
from editor.web.crawl.frontier import MOST_ADDRESSES, Frontier
from editor.web.crawl.main_content import Fingerprint
from editor.web.crawl.options import CrawlLimits
from editor.web.crawl.page_dates import dates_of
from editor.web.crawl.page_visit import Visit, is_indexable
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.site_graph import Node
from editor.web.crawl.state import CrawlState
from editor.web.redirects import route_of

_NOT_ASKED = Answer("ok")  # the end of a redirect to another site


class CrawlResult:
    """Works out what a crawl that has ended, or was stopped, knows of each page."""

    def __init__(self, state: CrawlState, frontier: Frontier, scope: CrawlScope, limits: CrawlLimits) -> None:
        self._state, self._graph, self._scope, self._limits = state, frontier.graph, scope, limits
        # A button may have the address of a page, as `/posts/5` is both shown and deleted.
        self._actions = frontier.actions - {node.url for node in state.nodes if node.visit}
        self._unknown_queries = frontier.unknown_queries
        self._visits = {
            number: node.visit
            for number, node in enumerate(state.nodes)
            if node.visit and not node.is_a_spelling and (node.is_wanted or node.depth is not None)
        }
        self._not_found = self._fingerprint_of_errors()
        self._inlinks: Counter[int] = Counter()
        self._linked_from: dict[int, int] = {}
        self._count_links()

    def findings(self, listed: Sequence[str], *, has_a_cookie: bool) -> Findings:
        nodes = self._state.nodes
        indexable = {nodes[number].url: visit for number, visit in self._visits.items() if self._is_sound(visit)}
        page_dates, notes = dates_of(indexable, self._state.target, has_a_cookie=has_a_cookie)
        pages = {number: self._page(number, page_dates.get(nodes[number].url)) for number in self._visits}
        by_key = {
            key: page for key, number in self._graph.numbers.items() if (page := pages.get(self._graph.page_of(number)))
        }
        notes = [*self._notes(listed), *notes]
        return Findings(
            self._state.site,
            by_key,
            self._cuts(),
            self._why_incomplete(),
            notes,
            has_unknown_queries=bool(self._unknown_queries),
            follows_links=self._state.options.follows_links,
        )

    def _page(self, number: int, date: PageDate | None) -> FoundPage:
        node, visit = self._state.nodes[number], self._visits[number]
        is_filler = node.is_idle and node.space is not None and self._state.spaces[node.space].verdict == "cut"
        belongs = (
            is_indexable(visit, self._state.options)
            and self._is_sound(visit)
            and self._scope.may_list(node.url)
            and self._is_near(node)
            and not is_filler
        )
        source = self._linked_from.get(number)
        return FoundPage(
            node.url,
            route_of(node.url, visit.answer, self._answer_at).answer,
            belongs,
            visit.answer.state == "ok" and not self._is_sound(visit),
            node.depth,
            self._inlinks[number],
            None if source is None else self._state.nodes[source].url,
            date,
            visit.languages,
            visit.images,
        )

    def _answer_at(self, url: str, _named_by: str) -> Answer:
        number = self._graph.number_of(folded(url))
        visit = None if number is None else self._state.nodes[number].visit
        return visit.answer if visit else _NOT_ASKED

    def _is_sound(self, visit: Visit) -> bool:
        is_the_error_page = self._not_found is not None and visit.fingerprint == self._not_found
        return visit.answer.state == "ok" and not visit.says_not_found and not is_the_error_page

    def _is_near(self, node: Node) -> bool:
        deepest = self._limits.depth
        return deepest is None or (node.depth is not None and node.depth <= deepest)

    def _fingerprint_of_errors(self) -> Fingerprint | None:
        """The error page's fingerprint. None if the site shows its home page, or one empty shell, for any address."""
        state = self._state
        start = None if state.start is None else state.nodes[state.start].visit
        alike = sum(visit.fingerprint == state.not_found for visit in self._visits.values())
        if (start and start.fingerprint == state.not_found) or alike * 2 > len(self._visits):
            return None
        return state.not_found

    def _count_links(self) -> None:
        """Counts the links to each page, and notes the nearest page that links to it.

        A link to a redirect counts for its target too. The nearest page is handled last, so it overwrites the others.
        """
        nodes = self._state.nodes
        leading = {number for number, node in enumerate(nodes) if node.leads_to is not None}
        reached = [number for number in self._visits if nodes[number].depth is not None]
        for number in sorted(reached, key=lambda number: (nodes[number].depth, number), reverse=True):
            targets = set(nodes[number].links)
            for target in targets & leading:
                targets.update(self._graph.onward_from(target))
            targets.discard(number)
            self._inlinks.update(targets)
            self._linked_from.update(dict.fromkeys(targets, number))

    def _cuts(self) -> list[Cut]:
        skipped = Counter(node.space for node in self._state.nodes if not node.visit)
        cuts = []
        for name, space in self._state.spaces.items():
            if space.verdict == "cut":
                cuts.append(Cut(space.kind, space.example, skipped[name]))
        for kind, example in self._state.copies.items():
            cuts.append(Cut(kind, example, 0))
        return cuts

    def _why_incomplete(self) -> str:
        """Why a crawl that came to its end may still not have seen every link."""
        state = self._state
        if not state.options.follows_links:
            return ""
        if state.needs_scripts:
            return tr(
                "The start page has scripts but no links, so the site probably builds its links with JavaScript, "
                "which the crawl doesn't run."
            )
        if state.start is None or not (start := state.nodes[state.start].visit) or start.answer.state == "dead":
            return tr("There is no home page to follow links from.")
        if self._unknown_queries:
            return trn(
                "You are signed in, so {count} address with a query was left alone: {url}",
                "You are signed in, so {count} addresses with a query were left alone, such as {url}",
                len(self._unknown_queries),
                url=shortened(urls.address_on_site(min(self._unknown_queries, key=len)), 60),
            )
        if len(state.nodes) >= MOST_ADDRESSES:
            return tr("It keeps no more than {count} addresses.", count=MOST_ADDRESSES)
        if any(node.depth is not None and not self._is_near(node) and not node.visit for node in state.nodes):
            return trn("It went {count} click deep.", "It went {count} clicks deep.", self._limits.depth or 0)
        linked = (state.nodes[number] for number in self._visits if state.nodes[number].depth is not None)
        if silent := [node for node in linked if node.visit and node.visit.is_unanswered]:
            return trn(
                "{count} linked page gave no answer: {url}",
                "{count} linked pages gave no answer, such as {url}",
                len(silent),
                url=silent[0].url,
            )
        return ""

    def _notes(self, listed: Sequence[str]) -> Iterator[str]:
        state = self._state
        if urls.path_of(state.site) != "/" and not state.target.folder:
            yield tr("Only the pages in {folder} were crawled.", folder=state.site)
        if self._actions:
            yield trn(
                "Left {count} link alone that would do something, such as sign out or delete: {url}",
                "Left {count} links alone that would do something, such as sign out or delete. One is {url}",
                len(self._actions),
                url=shortened(_without_values(min(self._actions)), 100),
            )
        if large := [state.nodes[number].url for number, visit in self._visits.items() if visit.is_read_in_part]:
            yield trn(
                "Only the first 10 MB of {count} page were read: {url}",
                "Only the first 10 MB of {count} pages were read, such as {url}",
                len(large),
                url=large[0],
            )
        if foreign := [url for url in listed if not self._scope.may_ask(url) and not self._scope.is_excluded(url)]:
            yield trn(
                "{count} listed URL is not on this site, and was not asked: {url}",
                "{count} listed URLs are not on this site, and were not asked, such as {url}",
                len(foreign),
                url=shortened(foreign[0], 200),
            )
        if listed and state.options.exclude and state.options.follows_links:
            yield tr("A page that only excluded pages link to counts as an orphan.")


def _without_values(url: str) -> str:
    """The URL's path and parameter names. The values are hidden, since they may hold a nonce."""
    names = "&".join(f"{name}=…" for name, _ in parameters_of(url))
    return f"{urls.path_of(url)}?{names}" if names else urls.path_of(url)
