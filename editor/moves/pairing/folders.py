"""What the folders of two addresses say about whether they are one page."""

from collections.abc import Sequence

from editor.moves.pairing.page import Page, words_of_a_folder

_MOST_RIVALS = 60  # as many as a site has languages


def nearest_by_folder(page: Page, rivals: Sequence[Page]) -> Sequence[Page]:
    """The rivals whose folders share the most words with the page's, as the German page does with the German one."""
    if len(rivals) <= 1:
        return rivals
    if len(rivals) > _MOST_RIVALS:
        return []
    own = set(words_of_a_folder(page.folder))
    shared = [len(own.intersection(words_of_a_folder(rival.folder))) for rival in rivals]
    most = max(shared)
    return [rival for rival, count in zip(rivals, shared, strict=True) if count == most]
