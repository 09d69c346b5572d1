"""Decides which address a crawl requests next, and records each answer. It runs on one thread and sends no request."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from editor.base.translation import tr
from editor.model.pages.facts import FAILED
from editor.model.pages.findings import CutKind
from editor.model.values import urls
from editor.model.values.url_parameters import folded
from editor.web.crawl.endless_spaces import EndlessSpaces
from editor.web.crawl.link_guard import LinkGuard
from editor.web.crawl.page_copies import PageCopies, folder_for
from editor.web.crawl.page_visit import Sighting, is_indexable
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.site_graph import Node, SiteGraph
from editor.web.crawl.state import CrawlState
from editor.web.redirects import has_the_way_back
from editor.web.transport.client import MOST_REDIRECTS

MOST_ADDRESSES = 1_000_000


class CrawlCounts(NamedTuple):
    """The numbers of pages that a crawl has found, queued and failed to fetch."""

    found: int = 0
    queued: int = 0
    failed: int = 0

    @property
    def in_words(self) -> str:
        return tr(
            "{found} found, {queued} queued, {failed} failed", found=self.found, queued=self.queued, failed=self.failed
        )


class Frontier:
    """The queue of a crawl: the nearest pages first, then the listed pages that no link has led to."""

    def __init__(self, state: CrawlState, scope: CrawlScope, guard: LinkGuard, deepest: int | None) -> None:
        self._state, self._scope, self._guard, self._deepest = state, scope, guard, deepest
        self.actions: set[str] = set()  # the addresses that were left alone. They hold nonces, so none is stored.
        self.unknown_queries: set[str] = set()
        self.graph = SiteGraph(state.nodes)
        self.spaces = EndlessSpaces(state.spaces, (node.url for node in state.nodes))
        self._copies = PageCopies(self.graph)
        self._linked: deque[int] = deque()
        self._unlinked: deque[int] = deque()
        self._queued: set[int] = set()
        self._being_asked: set[int] = set()
        self._index_files: dict[int, list[int]] = defaultdict(list)  # by the folder whose answer they wait for
        self._found: set[str] = set()
        self._failed = 0
        for number, node in enumerate(state.nodes):
            if node.visit and node.visit.is_unanswered:
                node.visit = None
            self._count(node)
            self._queue(number)
            if node.visit and not node.is_a_spelling:
                self._compare_with_its_folder(number)

    @property
    def counts(self) -> CrawlCounts:
        return CrawlCounts(len(self._found), len(self._queued) + len(self._being_asked), self._failed)

    def begin_at(self, url: str) -> int:
        number = self._state.start = self._number_for(url)
        self.graph.nodes[number].depth = 0
        self._queue(number)
        return number

    def want(self, url: str) -> None:
        """Queues an address whether or not a link leads to it."""
        if self._scope.may_ask(url):
            number = self._number_for(folded(url))
            self.graph.nodes[number].is_wanted = True
            self._queue(number)

    def take(self) -> int | None:
        while queue := self._linked or self._unlinked:
            number = queue.popleft()
            node = self.graph.nodes[number]
            if number not in self._queued:
                continue
            self._queued.remove(number)
            if self._guard.is_an_action(node.url):
                self.actions.add(node.url)
            elif self._guard.is_an_unknown_query(node.url):
                self.unknown_queries.add(node.url)
            elif not node.is_wanted and (original := self._copies.surely_copied_by(node.url)) is not None:
                self._lead(number, original, as_a_spelling=True)
            elif node.is_wanted or not self.spaces.is_cut(node.space):
                self._being_asked.add(number)
                return number
        return None

    def absorb(self, number: int, sighting: Sighting) -> None:
        node, answer = self.graph.nodes[number], sighting.visit.answer
        self._queued.discard(number)
        self._being_asked.discard(number)
        node.visit = sighting.visit
        if sighting.same_as:
            self._lead(number, self._number_for(urls.as_requested(sighting.same_as)), as_a_spelling=True)
            return
        if not self._state.target.folder and self._is_a_copy(number, sighting):
            return
        target = answer.target if node.hops < MOST_REDIRECTS else None
        if target and self._scope.may_ask(target) and not has_the_way_back(target, node.url):
            self._lead(number, self._number_for(folded(urls.as_requested(target)), node))
        self.actions.update(sighting.buttons)
        led_elsewhere = self._link(number, sighting.links)
        if node.space:
            node.is_idle = self.spaces.note_page(node.space, sighting.text, led_elsewhere=led_elsewhere)
        self._compare_with_its_folder(number)
        self._count(node)

    def _number_for(self, url: str, named_by: Node | None = None) -> int:
        number = self.graph.number_of(url)
        if number is not None:
            return number
        return self.graph.add(Node(url, space=named_by.space, hops=named_by.hops + 1) if named_by else Node(url))

    def _link(self, number: int, links: Sequence[str]) -> bool:
        """Records a page's links, and returns whether any of them is to a new address outside all spaces."""
        page, numbers, led_elsewhere = self.graph.nodes[number], [], False
        for url in links:
            known = self.graph.number_of(url)
            if known is None and self._guard.is_an_action(url):
                self.actions.add(url)
            elif known is None and len(self.graph.nodes) < MOST_ADDRESSES:
                space = None if self._state.target.folder else self.spaces.admit(url, page)
                known = self.graph.add(Node(url, number, space))
                led_elsewhere |= space is None
            elif known is not None and not page.space:
                self._free(known, page)
            if known is not None and known != number:
                numbers.append(known)
        page.set_links(numbers)
        self._spread_depth(number)
        return led_elsewhere

    def _free(self, number: int, page: Node) -> None:
        """Takes an address out of its space if an ordinary page links to it in an ordinary way."""
        node = self.graph.nodes[number]
        if node.space and self.spaces.space_for(node.url, page) is None:
            node.space = None
            self._queue(number)

    def _lead(self, number: int, target: int, *, as_a_spelling: bool = False) -> None:
        node = self.graph.nodes[number]
        node.leads_to, node.is_a_spelling = target, as_a_spelling
        self.graph.nodes[target].is_wanted |= node.is_wanted
        self._spread_depth(number)
        self._queue(target)

    def _spread_depth(self, number: int) -> None:
        for nearer in self.graph.spread_depth(number):
            self._queue(nearer)

    def _queue(self, number: int, *, at_any_depth: bool = False) -> None:
        node = self.graph.nodes[number]
        is_near = node.depth is not None and (self._deepest is None or node.depth <= self._deepest)
        if node.visit or node.is_a_spelling or not (is_near or node.is_wanted or at_any_depth):
            return
        if number not in self._being_asked:  # a listed page that a link reaches is queued again, further ahead
            self._queued.add(number)
            queue = self._linked if is_near or at_any_depth else self._unlinked
            queue.append(number)

    def _is_a_copy(self, number: int, sighting: Sighting) -> bool:
        """Whether a page copies a known one, which is then recorded. Its links would only lead to more copies."""
        originals: dict[CutKind, int | None] = {
            "paths": self._copies.repeated_by(number, sighting.links),
            "tokens": self._copies.differing_by_a_token(number),
        }
        for kind, original in originals.items():
            if original is not None:
                self._state.copies.setdefault(kind, self.graph.nodes[number].url)
                self._lead(number, original, as_a_spelling=True)
                return True
        return False

    def _compare_with_its_folder(self, number: int) -> None:
        """Merges `/index.html` into its folder's address if both show the same page. Either may answer first."""
        node = self.graph.nodes[number]
        folder_url = None if self._state.target.folder else folder_for(node.url)
        if folder_url and node.visit and node.visit.answer.state == "ok" and self._scope.may_ask(folder_url):
            folder = self._number_for(folder_url)
            self._queue(folder, at_any_depth=True)
            self._index_files[folder].append(number)
        else:
            folder = number
        if self.graph.nodes[folder].visit:
            for index_file in self._index_files.pop(folder, ()):
                if self._copies.same_content(index_file, folder):
                    self._lead(index_file, folder, as_a_spelling=True)

    def _count(self, node: Node) -> None:
        visit = node.visit
        if (
            visit
            and is_indexable(visit, self._state.options)
            and not node.is_a_spelling
            and self._scope.may_list(node.url)
        ):
            self._found.add(folder_for(node.url) or node.url)
        elif visit and visit.answer.state in FAILED and (node.is_wanted or node.depth is not None):
            self._failed += 1
