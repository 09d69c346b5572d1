"""Decides which address a crawl requests next, and records each answer. It runs on one thread and sends no request."""

from collections import defaultdict, deque
from collections.abc import Container, Sequence
from typing import NamedTuple

from editor.base.translation import tr
from editor.model.values import urls
from editor.site.crawl import CutKind
from editor.site.verdict import FAILED, MOST_REDIRECTS, UNDECIDED, has_the_way_back, verdict_of
from editor.web.crawl.endless_spaces import EndlessSpaces
from editor.web.crawl.link_guard import LinkGuard
from editor.web.crawl.page_copies import PageCopies, folder_for, plain_form_of
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.site_graph import Node, SiteGraph
from editor.web.crawl.state import CrawlState
from editor.web.pages.page_source import Reading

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
        self._long_forms: dict[int, list[int]] = defaultdict(list)  # by the plain form whose page they wait for
        self._found: set[str] = set()
        self._failed = 0
        for number, node in enumerate(state.nodes):
            if node.page and verdict_of(node.page).state in UNDECIDED:
                node.page = None
            self._count(node)
            self._queue(number)
            if node.page and not node.is_a_spelling:
                self._compare_with_its_plain_form(number)

    @property
    def counts(self) -> CrawlCounts:
        return CrawlCounts(len(self._found), len(self._queued) + len(self._being_asked), self._failed)

    def begin_at(self, url: str) -> int:
        number = self._state.start = self._number_for(url)
        self.graph.nodes[number].depth = 0
        self._queue(number)
        return number

    def want(self, url: str) -> None:
        """Queues an address as it is written, whether or not a link leads to it."""
        if self._scope.may_ask(url):
            url = url.partition("#")[0]
            number = self._number_for(url)
            node = self.graph.nodes[number]
            node.is_wanted = True
            if node.page is None:
                node.url = url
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

    def absorb(self, number: int, reading: Reading) -> None:
        node, page, hrefs = self.graph.nodes[number], reading.record, reading.hrefs
        self._queued.discard(number)
        self._being_asked.discard(number)
        node.page = page
        if reading.same_as:
            self._lead(number, self._number_for(urls.as_requested(reading.same_as)), as_a_spelling=True)
            return
        links = self._scope.pages_to_follow(reading)
        if not self._state.target.folder and self._is_a_copy(number, links):
            return
        target = (page.redirect or verdict_of(page).target) if node.hops < MOST_REDIRECTS else None
        if target and self._scope.may_ask(target) and not has_the_way_back(target, node.url):
            self._lead(number, self._number_for(self._scope.as_asked(target), node))
        self.actions.update(self._scope.pages_linked(hrefs, hrefs.buttons))
        led_elsewhere = self._link(number, links)
        if node.space:
            node.is_idle = self.spaces.note_page(node.space, reading.text, led_elsewhere=led_elsewhere)
        self._compare_with_its_plain_form(number)
        self._count(node)

    def merge_slash_twins(self, listed: Container[str]) -> None:
        """Call it once the crawl is over, since the links to each twin decide which stays. `listed` has page keys."""
        for copy, original in self._copies.slash_twins(listed):
            self._lead(copy, original, as_a_spelling=True)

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
        if node.page or node.is_a_spelling or not (is_near or node.is_wanted or at_any_depth):
            return
        if number not in self._being_asked:  # a listed page that a link reaches is queued again, further ahead
            self._queued.add(number)
            queue = self._linked if is_near or at_any_depth else self._unlinked
            queue.append(number)

    def _is_a_copy(self, number: int, links: Sequence[str]) -> bool:
        """Whether a page copies a known one, which is then recorded. Its links would only lead to more copies."""
        originals: dict[CutKind, int | None] = {
            "paths": self._copies.repeated_by(number, links),
            "tokens": self._copies.differing_by_a_token(number),
        }
        for kind, original in originals.items():
            if original is not None:
                self._state.copies.setdefault(kind, self.graph.nodes[number].url)
                self._lead(number, original, as_a_spelling=True)
                return True
        return False

    def _compare_with_its_plain_form(self, number: int) -> None:
        """Merges `/index.html` into `/`, say, if both show the same page. Either may answer first."""
        node = self.graph.nodes[number]
        plain_url = None if self._state.target.folder else plain_form_of(node.url)
        if plain_url and node.page and verdict_of(node.page).state == "ok" and self._scope.may_ask(plain_url):
            plain = self._number_for(plain_url)
            self._queue(plain, at_any_depth=True)
            self._long_forms[plain].append(number)
        else:
            plain = number
        if self.graph.nodes[plain].page:
            for long_form in self._long_forms.pop(plain, ()):
                if self._copies.same_content(long_form, plain):
                    self._lead(long_form, plain, as_a_spelling=True)

    def _count(self, node: Node) -> None:
        if node.page is None or node.is_a_spelling:
            return
        if self._state.is_indexable(node.page) and self._scope.may_list(node.url):
            self._found.add(folder_for(node.url) or node.url)
        elif verdict_of(node.page).state in FAILED and (node.is_wanted or node.depth is not None):
            self._failed += 1
