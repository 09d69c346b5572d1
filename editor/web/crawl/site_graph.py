"""A site's addresses, and the links between them."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from editor.model.values.page_key import page_key
from editor.site.page_record import PageRecord
from editor.site.verdict import MOST_REDIRECTS


class Node(msgspec.Struct, array_like=True, gc=False):
    """An address's place among the links. Other nodes refer to it by its number. Resume files hold it."""

    url: str
    found_on: int | None = None
    space: str | None = None  # the perhaps endless part of the site that it is in
    depth: int | None = None  # the fewest clicks from the start
    is_wanted: bool = False  # it is listed or is a file, or one of those leads to it
    hops: int = 0  # the redirects and canonicals in a row that led to it
    page: PageRecord | None = None  # None until it is asked
    packed_links: bytes = b""
    leads_to: int | None = None  # by a redirect or a canonical, or as another spelling
    is_a_spelling: bool = False  # of the page that it leads to
    is_idle: bool = False  # it is in a space, and had nothing new

    @property
    def links(self) -> Sequence[int]:
        return memoryview(self.packed_links).cast("I")

    def set_links(self, numbers: Iterable[int]) -> None:
        """Packs the links into four bytes each, since a large site has tens of millions."""
        self.packed_links = array("I", numbers).tobytes()


class SiteGraph:
    """Numbers each address once, whatever its spelling, and keeps the click depths right as links are found."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.numbers = {page_key(node.url): number for number, node in enumerate(nodes)}

    def number_of(self, url: str) -> int | None:
        """The number of a URL's node. Most links equal their key, so the URL is tried before its key is computed."""
        number = self.numbers.get(url)
        return self.numbers.get(page_key(url)) if number is None else number

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        self.numbers[page_key(node.url)] = len(self.nodes) - 1
        return len(self.nodes) - 1

    def spread_depth(self, number: int) -> Iterator[int]:
        """Propagates a node's depth, and yields the nodes whose depth drops. Pages may answer in any order."""
        pending = deque([number])
        while pending:
            node = self.nodes[pending.popleft()]
            if node.depth is None:
                continue
            led_to = [] if node.leads_to is None else [node.leads_to]
            for depth, targets in ((node.depth, led_to), (node.depth + 1, node.links)):
                for target in targets:
                    known = self.nodes[target].depth
                    if known is None or depth < known:
                        self.nodes[target].depth = depth
                        pending.append(target)
                        yield target

    def page_of(self, number: int) -> int:
        """The node of the page that this node is another spelling of, or else the node itself."""
        for _ in range(MOST_REDIRECTS):
            node = self.nodes[number]
            if not node.is_a_spelling or node.leads_to is None:
                break
            number = node.leads_to
        return number

    def onward_from(self, number: int) -> Iterator[int]:
        """Yields the nodes that this one leads to in turn, by redirects, canonicals or spellings."""
        for _ in range(MOST_REDIRECTS):
            following = self.nodes[number].leads_to
            if following is None:
                return
            yield following
            number = following
