"""One rule in place of many, for each folder whose known pages all move alike."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.formats.redirects.rule import Rule
from editor.model.values import urls
from editor.model.values.page_key import page_keys
from editor.moves.address import DEEPEST_FOLDER, Address, folders_of

_FEWEST_PAGES = 3


class _FolderMove(NamedTuple):
    old: str
    new: str


def with_folder_rules(
    rules: Sequence[Rule], sources: Iterable[Address], spared: Collection[Address], own_rules: bytes
) -> list[Rule]:
    """The same redirects, with the folders last. A folder that the user's `own_rules` name may have other pages."""
    source_keys, target_keys = page_keys([rule.source for rule in rules]), page_keys([rule.target for rule in rules])
    moves_of = {rule: list(_moves_for(*keys)) for rule, *keys in zip(rules, source_keys, target_keys, strict=True)}
    followers = Counter(move for moves in moves_of.values() for move in moves)
    folders = {move: Address.of(move.old) for move, count in followers.items() if count >= _FEWEST_PAGES}
    sizes = _sizes_of({folder.path for folder in folders.values()}, {*sources, *spared})
    spared_paths = {address.path for address in spared}

    def is_right(move: _FolderMove) -> bool:
        folder = folders[move]
        is_named = folder.path != b"/" and folder.path[1:] in own_rules
        has_a_page_of_its_name = folder.path[:-1] in spared_paths  # Netlify's wildcard would catch that
        return followers[move] == sizes[folder.path][folder.origin] and not is_named and not has_a_page_of_its_name

    right = set(filter(is_right, folders))
    widest = {rule: next((move for move in moves if move in right), None) for rule, moves in moves_of.items()}
    chosen = dict.fromkeys(filter(None, widest.values()))
    for_folders = [_rule_for(move, folders[move], sizes[folders[move].path]) for move in chosen]
    return [rule for rule, move in widest.items() if move is None] + for_folders


def _moves_for(source_key: str, target_key: str) -> Iterator[_FolderMove]:
    """Each move of a folder that would redirect this page rightly, the widest first."""
    source, target = urls.split(source_key), urls.split(target_key)
    if source is None or target is None or source.query != target.query or target.fragment:
        return
    names = source.path.split("/")
    for depth in range(1, min(len(names), DEEPEST_FOLDER + 1)):
        folder = "/".join([*names[:depth], ""])
        rest = source.path[len(folder) :]
        if target.path.endswith(f"/{rest}"):
            yield _FolderMove(f"{source.origin}{folder}", f"{target.origin}{target.path.removesuffix(rest)}")


def _sizes_of(folders: set[bytes], known: Iterable[Address]) -> dict[bytes, Counter[str]]:
    """How many known addresses are in each folder, by origin."""
    sizes: dict[bytes, Counter[str]] = defaultdict(Counter)
    parents = Counter((address.origin, address.path.rpartition(b"/")[0]) for address in known if folders)
    for (origin, parent), count in parents.items():
        for folder in folders.intersection(folders_of(parent + b"/")):
            sizes[folder][origin] += count
    return sizes


def _rule_for(move: _FolderMove, folder: Address, origins_in_use: Collection[str]) -> Rule:
    own = tuple(twin for twin in folder.twin_origins if twin == folder.origin or twin not in origins_in_use)
    return Rule(move.old, move.new, own if len(origins_in_use) > 1 else (), is_folder=True)
