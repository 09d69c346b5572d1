"""What many moves may have in common, such as a renamed folder."""

from typing import NamedTuple, Self

from editor.moves.pairing.languages import language_in
from editor.moves.pairing.page import Names, Page, shape_of


class Pattern(NamedTuple):
    """The start of an old address, and what stands for it in the new one. The rest is the same."""

    old: Names
    new: Names

    @classmethod
    def between(cls, old: Page, new: Page) -> Self:
        shared = shared_ending(old.names, new.names)
        return cls(shape_of(old.names[: len(old.names) - shared]), shape_of(new.names[: len(new.names) - shared]))

    @property
    def swaps_a_folder(self) -> bool:
        """Whether it leads to a sibling of the old folder."""
        return self.old[:-1] == self.new[:-1]

    @property
    def changes_the_language(self) -> bool:
        was, now = (language_in(*names[1:2], names[0].partition(".")[0]) for names in self)
        return bool(was and now) and was != now


def shared_ending(one: Names, other: Names) -> int:
    """How many names two addresses end in alike. The host never counts."""
    most = min(len(one), len(other)) - 1
    count = 0
    while count < most and one[-1 - count] == other[-1 - count]:
        count += 1
    return count


def name_of_the_pattern(old: Page, new: Page) -> str:
    """Such as `/guides/ → /learn/` or `/*.html → /*/`. Decisions are stored under it, so it is never translated."""
    pattern = Pattern.between(old, new)
    was, now = ("/".join(["", *names[1:], ""]) for names in pattern)
    if pattern.old[0] != pattern.new[0]:
        was, now = pattern.old[0] + was, pattern.new[0] + now
    has_a_query = any(names[-1].startswith("?") for names in pattern)
    if has_a_query or (old.ending != new.ending and ("." in old.ending + new.ending or was == now)):
        was, now = _with_a_wildcard(was, old.ending), _with_a_wildcard(now, new.ending)
    if was != now:
        return f"{was} → {now}"
    if old.origin != new.origin:
        return f"{old.origin} → {new.origin}"
    return "/Page_Name → /page-name" if new.path == new.path.lower() else "/page-name → /Page_Name"


def _with_a_wildcard(folder: str, ending: str) -> str:
    path, mark, parameters = folder.partition("/?")
    return f"{path}{ending}?{parameters.removesuffix('/')}=*" if mark else f"{folder}*{ending}"
