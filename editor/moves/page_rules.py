"""From redirects to a server's rules, each of which catches no known page but its own."""

from collections import defaultdict
from collections.abc import Iterable

from editor.base.progress import Progress, batches
from editor.base.translation import tr
from editor.formats.redirects.rule import Rule
from editor.model.values.page_key import Detail
from editor.moves.address import Address, folders_of
from editor.moves.redirects import Targets

_NO_REDIRECT = ""


class PageRules:
    """A rule for each page. It acts on any host, unless another has its address too. Then it keeps to its own."""

    def __init__(self, targets: Targets, others: Iterable[str], progress: Progress) -> None:
        """`others` are all the known addresses that must not be redirected."""
        spared_urls = list(dict.fromkeys([*filter(None, targets.values()), *others]))
        self.sources = {url: Address.of(url) for url in targets}
        self.spared = {Address.of(url): url for batch in batches(spared_urls, progress) for url in batch}
        self._starts_of_queries = {(one.path, start) for one in self.spared for start in one.starts_of_the_query}
        self._spellings: dict[tuple[bytes, str], dict[bytes, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._outcomes: dict[tuple[bytes, str], dict[str, str | None]] = defaultdict(dict)  # by origin
        for address in self.spared:
            self._spellings[address.loose_path, address.query][address.path].add(address.origin)
            self._outcomes[address.path, address.query][address.origin] = _NO_REDIRECT
        for source, address in self.sources.items():
            self._outcomes[address.path, address.query].setdefault(address.origin, targets[source])
        self.refused: dict[str, str] = {}
        rules = [rule for source, target in targets.items() if (rule := self._rule_for(source, target))]
        self.rules = sorted(rules, key=lambda rule: (rule.query is None, rule.origins))  # the narrowest first

    def pages_in_the_way(self) -> list[str]:
        """Enough of the spared pages for a later export to make no rule wider."""
        return list(dict.fromkeys([*self._one_for_each_folder(), *self._one_for_each_lookalike()]))

    def _rule_for(self, source: str, target: str | None) -> Rule | None:
        address = self.sources[source]
        outcomes = self._outcomes[address.path, address.query]
        if outcomes[address.origin] != target:
            self.refused[source] = tr("A server can't tell it from another page.")
            return None
        origins: tuple[str, ...] = ()
        if len(outcomes) > 1:
            origins = tuple(twin for twin in address.twin_origins if outcomes.get(twin, target) == target)
        lookalike = Detail.NONE
        for path, its_origins in self._spellings.get((address.loose_path, address.query), {}).items():
            if path != address.path and not (origins and its_origins.isdisjoint(origins)):
                lookalike |= Detail.SLASH if path.lower() != address.path.lower() else Detail.LETTER_CASE
        spares_queries = (address.path, address.query) in self._starts_of_queries
        return Rule(source, target, origins, spares_queries=spares_queries, lookalike=lookalike)

    def _one_for_each_folder(self) -> Iterable[str]:
        """Of the folders that a source is in. `/guides` is in the way of a rule for `/guides/` too."""
        folders = {folder for source in self.sources.values() for folder in folders_of(source.path)}
        found: dict[tuple[str, bytes], str] = {}
        for address, url in self.spared.items():
            deepest = max(folders.intersection(folders_of(address.path)), key=len, default=b"/")
            found.setdefault((address.origin, address.path if address.path + b"/" in folders else deepest), url)
        return found.values()

    def _one_for_each_lookalike(self) -> Iterable[str]:
        """Those that differ from a source only by host, case or slash, or by more parameters."""
        sources = {(source.loose_path, source.query) for source in self.sources.values()}
        alike: list[str] = []
        longer: dict[tuple[bytes, str], str] = {}
        for address, url in self.spared.items():
            if (address.loose_path, address.query) in sources:
                alike.append(url)
            for start in address.starts_of_the_query:
                if (address.loose_path, start) in sources:
                    longer[address.path, start] = url
        return [*alike, *longer.values()]
