"""From redirects to a server's rules, each of which catches no known page but its own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from editor.base.progress import Progress, batches
from editor.base.translation import tr
from editor.formats.redirects.rule import Rule, served_path
from editor.model.values import urls
from editor.model.values.page_key import Detail, decoded, page_keys, without_punycode
from editor.moves.redirects import Targets

_FEWEST_FOR_A_FOLDER = 3
_DEEPEST_FOLDER = 8
_MOST_PARAMETERS = 10


class _Address(NamedTuple):
    """A URL as a server sees it."""

    origin: str
    path: bytes
    query: str

    @classmethod
    def of(cls, url: str) -> Self:
        query = url.partition("#")[0].partition("?")[2]
        return cls(without_punycode(urls.origin_of(url) or ""), served_path(url), decoded(query))

    @property
    def in_any_spelling(self) -> tuple[bytes, str]:
        return self.path.rstrip(b"/").lower(), self.query


class ServerRules:
    """A rule for each page, and on request one for each folder whose pages all move alike.

    A rule acts on any host, unless its address is in other use on one. Then it keeps to its own, `www` or not.
    """

    def __init__(self, targets: Targets, others: Iterable[str], progress: Progress) -> None:
        """`others` are all the known addresses that must not be redirected."""
        spared_urls = list({*others, *filter(None, targets.values())})
        addresses = [_Address.of(url) for batch in batches([*targets, *spared_urls], progress) for url in batch]
        self._sources, spared = dict(zip(targets, addresses, strict=False)), set(addresses[len(targets) :])
        self._known = spared.union(self._sources.values())
        self._spared_paths = {address.path for address in spared}
        self._starts_of_queries = {(one.path, start) for one in spared for start in _starts_of(one.query)}
        self._spellings: dict[tuple[bytes, str], dict[bytes, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._outcomes: dict[tuple[bytes, str], dict[str, str | None]] = defaultdict(dict)  # '' for no redirect
        for address in spared:
            self._spellings[address.in_any_spelling][address.path].add(address.origin)
            self._outcomes[address.path, address.query][address.origin] = ""
        for source, address in self._sources.items():
            self._outcomes[address.path, address.query].setdefault(address.origin, targets[source])
        self._in_several_uses = {key for key, outcomes in self._outcomes.items() if len(set(outcomes.values())) > 1}
        self.refused: dict[str, str] = {}
        self.for_pages = [rule for source, target in targets.items() if (rule := self._for_a_page(source, target))]

    def with_folders(self, rules: Sequence[Rule]) -> list[Rule]:
        """The same redirects in fewer rules, with the narrowest first."""
        sources, targets = page_keys([rule.source for rule in rules]), page_keys([rule.target for rule in rules])
        choices = {rule: list(_folder_moves_of(*keys)) for rule, *keys in zip(rules, sources, targets, strict=True)}
        followers = Counter(move for moves in choices.values() for move in moves)
        folders = {move: _Address.of(move[0]) for move, count in followers.items() if count >= _FEWEST_FOR_A_FOLDER}
        sizes = self._sizes_of({folder.path for folder in folders.values()})
        right = {
            move
            for move, folder in folders.items()
            if followers[move] == sizes[folder.path][folder.origin] and folder.path[:-1] not in self._spared_paths
        }
        for_pages, chosen = [], dict[tuple[str, str], None]()
        for rule, moves in choices.items():
            if widest := next((move for move in moves if move in right), None):
                chosen[widest] = None
            else:
                for_pages.append(rule)
        for_folders = []
        for move in chosen:
            origin, in_use = folders[move].origin, sizes[folders[move].path]
            origins = [twin for twin in _twins_of(origin) if twin == origin or twin not in in_use]
            for_folders.append(Rule(*move, tuple(origins) if len(in_use) > 1 else (), is_folder=True))
        return sorted(for_pages, key=lambda rule: (rule.query is None, rule.origins)) + for_folders

    def _for_a_page(self, source: str, target: str | None) -> Rule | None:
        address = self._sources[source]
        outcomes = self._outcomes[address.path, address.query]
        if outcomes[address.origin] != target:
            self.refused[source] = tr("A server can't tell it from another page.")
            return None
        origins: tuple[str, ...] = ()
        if (address.path, address.query) in self._in_several_uses:
            origins = tuple(twin for twin in _twins_of(address.origin) if outcomes.get(twin, target) == target)
        lookalike = Detail.NONE
        for path, its_origins in self._spellings.get(address.in_any_spelling, {}).items():
            if path != address.path and not (origins and its_origins.isdisjoint(origins)):
                lookalike |= Detail.SLASH if path.lower() != address.path.lower() else Detail.LETTER_CASE
        spares_queries = (address.path, address.query) in self._starts_of_queries
        return Rule(source, target, origins, spares_queries=spares_queries, lookalike=lookalike)

    def _sizes_of(self, folders: set[bytes]) -> dict[bytes, Counter[str]]:
        """How many known addresses are in each folder, by origin."""
        sizes: dict[bytes, Counter[str]] = defaultdict(Counter)
        parents = Counter((address.origin, address.path.rpartition(b"/")[0]) for address in self._known if folders)
        for (origin, parent), count in parents.items():
            names = parent.split(b"/")[: _DEEPEST_FOLDER + 1]
            for folder in folders.intersection(b"/".join([*names[: depth + 1], b""]) for depth in range(len(names))):
                sizes[folder][origin] += count
        return sizes


def _twins_of(origin: str) -> list[str]:
    return sorted(urls.twins_of(origin))


def _starts_of(query: str) -> list[str]:
    """The shorter queries that it begins with, from the empty one on."""
    parameters = query.split("&", _MOST_PARAMETERS) if query else []
    return ["&".join(parameters[:count]) for count in range(len(parameters))]


def _folder_moves_of(source_key: str, target_key: str) -> Iterator[tuple[str, str]]:
    """Each old and new folder whose rule would redirect this page rightly, the widest first."""
    source, target = urls.split(source_key), urls.split(target_key)
    if source is None or target is None or source.query != target.query or target.fragment:
        return
    names = source.path.split("/")
    for depth in range(1, min(len(names), _DEEPEST_FOLDER + 1)):
        folder = "/".join([*names[:depth], ""])
        rest = source.path[len(folder) :]
        if target.path.endswith(f"/{rest}"):
            yield f"{source.origin}{folder}", f"{target.origin}{target.path.removesuffix(rest)}"
