"""Which of the pages that went and came between two sitemaps are the same pages, in a folder with a new name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from editor.model.entry import Entry

_FEWEST_PAGES = 2  # one page that turns up elsewhere may be another with the same name
_MOST_NAMESAKES, _LONGEST_ENDING = 8, 5

Rename = tuple[str, str]  # the old folder and the new one, without a final slash


def renamed_pages(gone: Mapping[str, Entry], came: Mapping[str, Entry], before: Iterable[str]) -> dict[str, str]:
    """For each page that came by a renamed folder, its old address. All are keys without host or final slash.

    A folder counts as renamed if half or more of the pages that it had `before` are now in one other folder.
    """
    votes = _votes(gone, came)
    sizes, candidates = Counter[str](), {old for old, _ in votes}
    for address in before if votes else ():
        sizes.update(folder for folder in _folders_of(address) if folder in candidates)
    accepted: dict[str, str] = {}
    likely = [
        (old, new) for (old, new), (pages, _) in votes.items() if pages >= _FEWEST_PAGES and pages * 2 >= sizes[old]
    ]
    likely.sort(key=votes.__getitem__, reverse=True)
    taken: set[str] = set()
    for old, new in likely:
        if old not in accepted and new not in taken:
            accepted[old] = new
            taken.add(new)
    for old, new in likely:  # what is left was merged into one of those folders
        accepted.setdefault(old, new)
    origins: dict[str, str] = {}
    for address in gone:
        targets = (accepted[old] + address[len(old) :] for old in _folders_of(address) if old in accepted)
        if target := next((target for target in targets if target in came and target not in origins), None):
            origins[target] = address
    return origins


def _votes(gone: Mapping[str, Entry], came: Mapping[str, Entry]) -> dict[Rename, tuple[int, int]]:
    """For each possible rename, how many pages it explains, and how many of those kept their values."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for address in gone:
        for ending in _endings_of(address):
            namesakes[ending].append(address)
    votes: dict[Rename, tuple[int, int]] = {}
    for address, entry in came.items():
        groups = (namesakes.get(ending, []) for ending in _endings_of(address))
        for former in next((group for group in groups if len(group) <= _MOST_NAMESAKES), []):
            rename = _without_shared_ending(former.split("/"), address.split("/"))
            pages, unchanged = votes.get(rename, (0, 0))
            votes[rename] = pages + 1, unchanged + (gone[former].values[1:] == entry.values[1:])
    return votes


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
    """Its last name, its last two and so on, since the last may be as common as index.html."""
    names = address.split("/")
    return ["/".join(names[-length:]) for length in range(1, min(len(names), _LONGEST_ENDING + 1))]
