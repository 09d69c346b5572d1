"""Which of the protocol's tags a misspelt one was meant to be."""

from difflib import get_close_matches
from functools import lru_cache

from editor.model.protocol import FIELDS, Kind

ROOT_NAMES = tuple(kind.value for kind in Kind)
ENTRY_NAMES = tuple(kind.entry_tag for kind in Kind)
OWN_NAMES = (*ROOT_NAMES, *ENTRY_NAMES, *FIELDS)

# Elements that hold the address of something other than a page.
NOT_PAGES = ("image", "img", "video", "thumb", "photo", "picture", "icon", "logo", "script", "style")


@lru_cache(maxsize=4096)
def meant(name: str, among: tuple[str, ...] = OWN_NAMES) -> str | None:
    name = name.lower()[:40]
    shuffled = [own for own in among if sorted(own) == sorted(name)]
    return next(iter(shuffled or get_close_matches(name, among, n=1, cutoff=0.8)), None)


def may_name_a_page(name: str) -> bool:
    return not any(word in name.lower() for word in NOT_PAGES)
