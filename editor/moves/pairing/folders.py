"""What the folders of two addresses say about whether they are one page."""

from collections.abc import Sequence

from editor.moves.pairing.page import Page, words_of_a_folder

_MOST_RIVALS = 60  # as many as a site has languages


def nearest_by_folder(page: Page, rivals: Sequence[Page]) -> Sequence[Page]:
    """The rivals in the page's language, if any are, and of those the ones whose folders share the most words."""
    if len(rivals) <= 1:
        return rivals
    if len(rivals) > _MOST_RIVALS:
        return []
    rivals = [rival for rival in rivals if rival.language == page.language] or rivals
    own = set(words_of_a_folder(page.folder))
    subdomains = page.names[0].count(".")  # the main host is nearer to the main host than to `help.`
    nearness = [
        (len(own.intersection(words_of_a_folder(rival.folder))), rival.names[0].count(".") == subdomains)
        for rival in rivals
    ]
    best = max(nearness)
    return [rival for rival, its in zip(rivals, nearness, strict=True) if its == best]
