"""Addresses that prove to be another spelling of a page that is known."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass

from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.model.values.url_parameters import folded, is_a_token, parameters_of
from editor.site.page_record import PageRecord
from editor.web.crawl.site_graph import SiteGraph

_COPIES_TO_BE_SURE = 3


@dataclass
class _Original:
    number: int
    copies: int = 0
    has_no_other_content: bool = True


class PageCopies:
    """Compares a crawl's pages by their content, but only where their addresses suggest that they are the same page."""

    def __init__(self, graph: SiteGraph) -> None:
        self._graph = graph
        self._originals: dict[str, _Original] = {}  # by their address without its tokens

    def same_content(self, one: int, other: int) -> bool:
        first, second = self._graph.nodes[one].page, self._graph.nodes[other].page
        return bool(first and second and first.fingerprint and _likeness(first) == _likeness(second))

    def repeated_by(self, number: int, links: Sequence[str]) -> int | None:
        """The page that this one repeats at a deeper path, as happens when a server answers a faulty relative link."""
        node = self._graph.nodes[number]
        if node.found_on is None or not self.same_content(number, node.found_on):
            return None
        step = node.url.removeprefix(urls.folder_of(self._graph.nodes[node.found_on].url))
        return node.found_on if "/" in step and urls.folder_of(node.url) + step in links else None

    def differing_by_a_token(self, number: int) -> int | None:
        """The page with the same content whose address differs only in a made-up value."""
        address = _without_tokens(self._graph.nodes[number].url)
        if address is None:
            return None
        original = self._originals.setdefault(address, _Original(number))
        if original.number == number:
            return None
        if not self.same_content(number, original.number):
            original.has_no_other_content = False
            return None
        original.copies += 1
        return original.number

    def surely_copied_by(self, url: str) -> int | None:
        """The page that `url` surely copies, since all addresses like it did. Such a URL need not be requested."""
        original = self._originals.get(_without_tokens(url) or "")
        is_sure = original and original.has_no_other_content and original.copies >= _COPIES_TO_BE_SURE
        return original.number if original and is_sure else None

    def slash_twins(self, listed: Container[str]) -> list[tuple[int, int]]:
        """Pairs of a copy and its original, for pages that are the same with and without a slash.

        The original is the one whose key is `listed`, or else the one with more links, or else the one with the slash.
        """
        nodes = self._graph.nodes
        pairs = []
        for number, node in enumerate(nodes):
            path, mark, query = node.url.partition("?")
            twin = self._graph.number_of(path.removesuffix("/") + mark + query) if path.endswith("/") else None
            if twin is None or twin == number or node.is_a_spelling or nodes[twin].is_a_spelling:
                continue
            if self.same_content(number, twin):
                pairs.append((twin, number))
        if not pairs:
            return []
        twins = {number for pair in pairs for number in pair}
        inlinks = Counter(number for node in nodes for number in twins.intersection(node.links))

        def claim(number: int) -> tuple[bool, int]:
            return page_key(nodes[number].url) in listed, inlinks[number]

        return [(slashed, bare) if claim(bare) > claim(slashed) else (bare, slashed) for bare, slashed in pairs]


def folder_for(url: str) -> str | None:
    """`/blog/` for `/blog/index.html`."""
    folder = urls.without_index_file(url)
    return folder if folder != url and "?" not in url else None


def plain_form_of(url: str) -> str | None:
    """The address that this one may be a longer spelling of. Only a listed one can have a session id or the like."""
    plain = folded(url)
    return folder_for(url) if plain == url else plain


def _likeness(page: PageRecord) -> tuple[object, ...]:
    return page.fingerprint, page.directives, page.canonical


def _without_tokens(url: str) -> str | None:
    parameters = parameters_of(url)
    if not any(is_a_token(value) for _, value in parameters):
        return None
    query = "&".join(f"{name}={'' if is_a_token(value) else value}" for name, value in parameters)
    return f"{url.partition('?')[0]}?{query}"
