"""Pairs pages by a name, a title or an id that just one old page and one new page have."""

from collections import Counter
from collections.abc import Iterable, Sequence

from editor.base.progress import Progress, batches
from editor.moves.pairing.folders import nearest_by_folder
from editor.moves.pairing.known_moves import KnownMoves
from editor.moves.pairing.page import Page, pages_by
from editor.moves.pairing.pair import Evidence, Pair, evidence_in_the_pages, have_other_dates, have_other_titles
from editor.moves.pairing.pattern import Pattern
from editor.moves.pairing.words import Words, is_a_phrase, terms_of

_POINTS_TO_BE_SURE = 2
_LONG_ID = 5
_ENOUGH_FOR_A_HABIT = 6


class _Labels:
    """Finds pages by their paths, names, titles and ids. One page's name may be another's title."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._pages = pages_by(_labels_of, pages)

    def nearest_to(self, page: Page, label: Words) -> Page | None:
        nearest = nearest_by_folder(page, self._pages.get(label, ()))
        return nearest[0] if len(nearest) == 1 else None


def pairs_of_twins(
    gone: Sequence[Page], old: Sequence[Page], new: Sequence[Page], known: KnownMoves, progress: Progress
) -> list[Pair]:
    pairs = []
    old_labels, new_labels = _Labels(old), _Labels(new)
    for batch in batches(gone, progress):
        for page in batch:
            twins = set()
            for label in _labels_of(page):
                twin = new_labels.nearest_to(page, label)
                if twin and twin not in known.taken and old_labels.nearest_to(twin, label) is page:
                    twins.add(twin)
            sure = [pair for twin in twins if (pair := _weighed(page, twin, known)).is_sure and not twin.is_home]
            if len(sure) == 1:
                pairs += sure
    habits = {pair: _habit_behind(pair) for pair in pairs}
    counts = Counter(habits.values())
    return [pair for pair, habit in habits.items() if habit is None or counts[habit] >= _ENOUGH_FOR_A_HABIT]


def _habit_behind(pair: Pair) -> str | None:
    """What the site must have done to many pages for this pair to hold, since a number may be a model's."""
    old, new, evidence, _ = pair
    if evidence & (Evidence.TITLE | Evidence.PATH) or old.name_words == new.name_words:
        return None
    if Evidence.NAME in evidence and bool(old.ids) != bool(new.ids):
        return "dropped or added the ids"  # `/nike-air-270` is not `/nike-air`
    if Evidence.ID in evidence and all(len(code) < _LONG_ID for code in old.ids if code in new.ids):
        return "kept the ids"  # nor is it `/nike-air-max-270`
    return None


def _labels_of(page: Page) -> set[Words]:
    return {page.path_words, page.name_words, page.slug, page.title_words, *(("#", code) for code in page.ids)} - {()}


def _weighed(old: Page, new: Page, known: KnownMoves) -> Pair:
    """One sign may be chance, so it takes two. A name or a title of several words counts twice."""
    evidence = evidence_in_the_pages(old, new)
    points = 2 if Evidence.PATH in evidence else 0
    if Evidence.NAME in evidence:
        points += 1 + is_a_phrase(old.slug)
    if Evidence.TITLE in evidence:
        points += 1 + is_a_phrase(old.title_words)
    if Evidence.NAME_IS_TITLE in evidence:
        points += 1 + is_a_phrase(old.slug if old.slug == new.title_words else new.slug)
    if Evidence.ID in evidence:
        points += _points_for_an_id(old, new)
    elif old.ids and new.ids and Evidence.TITLE not in evidence:
        points -= 2
    if new.folder in known.beside(old) or new.names in known.below(old):
        evidence |= Evidence.NEIGHBOURS
        points += 1
    points -= have_other_titles(old, new)
    is_ruled_out = (
        have_other_dates(old, new) or known.is_in_a_sibling(old, new) or Pattern.between(old, new).changes_the_language
    )
    return Pair(old, new, evidence, points >= _POINTS_TO_BE_SURE and not is_ruled_out)


def _points_for_an_id(old: Page, new: Page) -> int:
    """Another system may have given the number to another page, so the words must not speak against it."""
    was, now = terms_of(old.slug + old.title_words), terms_of(new.slug + new.title_words)
    if was and now:
        return 2 if len(was & now) * 2 > min(len(was), len(now)) else -1
    return 2
