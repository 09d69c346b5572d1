"""Pairs pages that have kept their names, by the patterns that many of them follow."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.base.progress import Progress, batches
from editor.model.values.language_codes import is_language_code
from editor.moves.pairing.folders import nearest_by_folder
from editor.moves.pairing.page import Names, Page, pages_by, shape_of
from editor.moves.pairing.pair import Evidence, Pair, have_other_dates, is_a_reused_number
from editor.moves.pairing.pattern import Pattern, shared_ending
from editor.moves.pairing.words import is_a_phrase

_LONGEST_ENDING = 5
_FEWEST_PAGES = 2  # a single page that turns up elsewhere may be another page with the same name
_ENOUGH_PAGES = 6  # sibling folders share a few names, such as `intro` and `api`


class _Namesake(NamedTuple):
    page: Page
    pattern: Pattern


class _Endings:
    """Finds pages by the last names of their addresses."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._pages = pages_by(_endings_of, pages)

    def nearest_to(self, page: Page) -> Sequence[Page]:
        """The pages that share the longest ending with it."""
        found = next((self._pages[ending] for ending in _endings_of(page) if ending in self._pages), [])
        return nearest_by_folder(page, found)


def pairs_by_pattern(gone: Sequence[Page], old: Sequence[Page], new: Sequence[Page], progress: Progress) -> list[Pair]:
    """Each page votes for the pattern that leads to its namesake. Pages that follow a proven pattern are sure."""
    old_endings, new_endings = _Endings(old), _Endings(new)
    namesakes: dict[Page, list[_Namesake]] = {}
    votes = Counter[Pattern]()
    for batch in batches(gone, progress):
        for page in batch:
            found = [_Namesake(other, Pattern.between(page, other)) for other in new_endings.nearest_to(page)]
            namesakes[page] = found
            choice = None if _continues_a_list(page) else _clear_choice(page, found)
            if choice and _is_its_origin(page, choice, old_endings):
                votes[choice.pattern] += 1
    proven = _proven(votes, old, new)
    pairs = []
    for page, found in namesakes.items():
        following = [one for one in found if one.pattern in proven]
        if len(following) == 1 and not _contradicts(page, following[0].page):
            pairs.append(Pair(page, following[0].page, Evidence.PATTERN, is_sure=True))
    paired = {pair.old for pair in pairs}
    return [*pairs, *_pages_of_the_folders([page for page in gone if page not in paired], new, proven)]


def _continues_a_list(page: Page) -> bool:
    """Any two lists have a `page/2`."""
    return page.folder[-1:] in (("page",), ("?page",)) and len(page.names[-1]) <= 2


def _clear_choice(page: Page, found: Sequence[_Namesake]) -> _Namesake | None:
    """The one namesake that is new, unless it could as well be a sibling of the others."""
    if len(found) > 1 and page.title:
        found = [one for one in found if one.page.title == page.title] or found
    newcomers = [one for one in found if not one.page.has_stayed]
    if len(newcomers) != 1 or (len(found) > 1 and newcomers[0].pattern.swaps_a_folder):
        return None
    return None if _contradicts(page, newcomers[0].page) else newcomers[0]


def _is_its_origin(page: Page, choice: _Namesake, old_endings: _Endings) -> bool:
    """Whether no other old page fits the namesake as well. A product may have been in several categories, though."""
    rivals = old_endings.nearest_to(choice.page)
    if len(rivals) <= 1:
        return page in rivals
    shared = shared_ending(page.names, choice.page.names)
    if shared < shared_ending(rivals[0].names, choice.page.names):
        return False
    if any(rival.has_stayed for rival in rivals) and choice.pattern.swaps_a_folder:
        return False
    leaving = [rival for rival in rivals if not rival.has_stayed]
    if leaving == [page]:
        return True
    is_one_language = all(rival.language == page.language for rival in leaving)
    return page in leaving and is_one_language and (is_a_phrase(page.slug) or bool(page.ids))


def _contradicts(old: Page, new: Page) -> bool:
    return is_a_reused_number(old, new) or (old.folder != new.folder and have_other_dates(old, new))


def _proven(votes: Counter[Pattern], old: Sequence[Page], new: Sequence[Page]) -> set[Pattern]:
    """A few pages prove a pattern only if they are half of the old folder, and most of the smaller of the two."""
    few = [pattern for pattern, count in votes.items() if _FEWEST_PAGES <= count < _ENOUGH_PAGES]
    old_sizes = _sizes({pattern.old for pattern in few}, old)
    new_sizes = _sizes({pattern.new for pattern in few}, (page for page in new if not page.has_stayed))
    proven = {pattern for pattern, count in votes.items() if count >= _ENOUGH_PAGES}
    for pattern in few:
        was, now = old_sizes[pattern.old], new_sizes[pattern.new]
        if votes[pattern] * 2 >= was and votes[pattern] * 3 >= min(was, now) * 2:
            proven.add(pattern)
    return {pattern for pattern in proven if not pattern.changes_the_language}


def _pages_of_the_folders(gone: Sequence[Page], new: Sequence[Page], proven: set[Pattern]) -> Iterator[Pair]:
    """`/guides/` goes to `/learn/` if all below it that follows a pattern goes there."""
    destinations: dict[Names, list[Names]] = defaultdict(list)
    for pattern in proven:
        destinations[pattern.old].append(pattern.new)
    by_names = {page.names: page for page in new}
    for page in gone:
        folders = destinations.get(page.names, [])
        target = by_names.get(folders[0]) if len(folders) == 1 else None
        was_a_home_page = page.is_home or is_language_code(page.names[-1])
        if target and not target.has_stayed and (was_a_home_page or not target.is_home):
            yield Pair(page, target, Evidence.PATTERN, is_sure=True)


def _sizes(folders: set[Names], pages: Iterable[Page]) -> Counter[Names]:
    """How many pages are below each of the folders."""
    sizes = Counter[Names]()
    for folder, count in Counter(page.folder for page in pages if folders).items():
        shape = shape_of(folder)
        sizes.update({shape[:depth]: count for depth in range(1, len(shape) + 1) if shape[:depth] in folders})
    return sizes


def _endings_of(page: Page) -> list[Names]:
    """The longest first."""
    return [page.names[start:] for start in range(max(1, len(page.names) - _LONGEST_ENDING), len(page.names))]
