"""Detects renamed folders, by matching the pages that one sitemap has lost with those that the other has gained."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from editor.model.entry import Entry

_FEWEST_PAGES = 2  # a single page that turns up elsewhere may just be another page with the same name
_ENOUGH_PAGES = 6  # sibling folders share a few names, such as `intro` and `api`
_LONGEST_ENDING = 5

Rename = tuple[str, str]  # the old folder and the new one, without a final slash


def renamed_pages(gone: Mapping[str, Entry], came: Mapping[str, Entry], before: Collection[str]) -> dict[str, str]:
    """Maps each new address in a renamed folder to its old address. All are keys without host or final slash.

    A folder counts as renamed if half or more of the pages that it had `before` are in one other folder.
    Two folders that share only a few pages, and each have over a third that the other lacks, count as siblings.
    """
    votes = _votes(gone, came, stayed=[address for address in before if address not in gone])
    old_sizes, new_sizes = _sizes({old for old, _ in votes}, before), _sizes({new for _, new in votes}, came)
    accepted: dict[str, str] = {}
    for (old, new), pages in votes.most_common():
        smaller = min(old_sizes[old] - (old in gone), new_sizes[new] - (new in came))  # less the folder's own page
        are_alike = pages >= _ENOUGH_PAGES or pages * 3 >= smaller * 2
        if pages >= _FEWEST_PAGES and pages * 2 >= old_sizes[old] and are_alike:
            accepted.setdefault(old, new)
    origins: dict[str, str] = {}
    for address in gone:
        targets = (accepted[old] + address[len(old) :] for old in _folders_of(address) if old in accepted)
        if target := next((target for target in targets if target in came and target not in origins), None):
            origins[target] = address
    return origins


def _sizes(folders: Collection[str], addresses: Iterable[str]) -> Counter[str]:
    return Counter(folder for address in addresses if folders for folder in _folders_of(address) if folder in folders)


def _votes(gone: Mapping[str, Entry], came: Mapping[str, Entry], stayed: Iterable[str]) -> Counter[Rename]:
    """For each possible rename, how many pages it explains.

    Sibling folders often hold pages of the same names, such as `getting-started`. Those prove no rename.
    """
    old, new = _Namesakes(gone), _Namesakes(came)
    in_siblings = {place for address in stayed for place in _places_of(address)}
    votes = Counter[Rename]()
    for address, entry in came.items():
        ending = old.longest_shared_with(address)
        if ending is None:
            continue
        formers, rivals = old.by_ending[ending], new.by_ending[ending]
        if len(formers) > 1 or len(rivals) > 1:
            formers, rivals = (side.by_values[ending, entry.values[1:]] for side in (old, new))
        if len(formers) == len(rivals) == 1 and new.longest_shared_with(formers[0]) == ending:
            rename = _without_shared_ending(formers[0].split("/"), address.split("/"))
            parent, rest = rename[0].rpartition("/")[0], formers[0][len(rename[0]) :]
            if (parent, rest) not in in_siblings:
                votes[rename] += 1
    return votes


class _Namesakes:
    """An index of addresses by each of their endings, and by an ending together with date, frequency and priority."""

    def __init__(self, pages: Mapping[str, Entry]) -> None:
        self.by_ending: dict[str, list[str]] = defaultdict(list)
        self.by_values: dict[tuple[str, tuple[str | None, ...]], list[str]] = defaultdict(list)
        for address, entry in pages.items():
            for ending in _endings_of(address):
                self.by_ending[ending].append(address)
                self.by_values[ending, entry.values[1:]].append(address)

    def longest_shared_with(self, address: str) -> str | None:
        return next((ending for ending in reversed(_endings_of(address)) if ending in self.by_ending), None)


def _places_of(address: str) -> Iterator[tuple[str, str]]:
    """Yields the path above and below each folder of an address: `/docs` and `/api` for `go` in `/docs/go/api`."""
    for folder in _folders_of(address.rpartition("/")[0]):
        yield folder.rpartition("/")[0], address[len(folder) :]


def _without_shared_ending(old: list[str], new: list[str]) -> Rename:
    while len(old) > 1 and len(new) > 1 and old[-1] == new[-1]:
        old.pop()
        new.pop()
    return "/".join(old), "/".join(new)


def _folders_of(address: str) -> Iterator[str]:
    """The address itself, which may be a folder's own page, and then each folder above it."""
    while address:
        yield address
        address = address.rpartition("/")[0]


def _endings_of(address: str) -> list[str]:
    """The address's last name, its last two names and so on, since the last alone may be as common as index.html."""
    names = address.split("/")
    return ["/".join(names[-length:]) for length in range(1, min(len(names), _LONGEST_ENDING + 1))]
