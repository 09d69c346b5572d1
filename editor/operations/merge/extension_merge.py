"""The three-way merge of a page's images, videos, news and language links, element by element."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from editor.model.entry import Entry
from editor.model.extensions.elements import Element, parse
from editor.model.frame import Frame
from editor.model.markup import SPACE
from editor.model.pages.merge import content_of
from editor.model.values.page_key import page_key

_MARKS_OF_A_VIDEO = ("title", "thumbnail_loc", "content_loc", "player_loc")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class ExtensionMerge:
    """Makes the changes from `was` to `mine` in `theirs`. Each is the XML of one entry's extensions."""

    def __init__(self, entry: Entry, frame: Frame, was: str, mine: str, theirs: str) -> None:
        self._mine, self._theirs, self._lead = mine, theirs, entry.layout.child_lead
        self._splices: list[_Splice] = []
        self.is_waiting = False  # I have changed an element that they no longer have
        self._disputed: list[_Splice] = []  # my changes to what they have changed too
        self._merge(*(parse(entry._replace(extensions=(text,)), frame).elements for text in (was, mine, theirs)))

    @property
    def has_a_conflict(self) -> bool:
        return bool(self._disputed)

    def text(self, *, takes_mine: bool) -> str:
        parts, position = list[str](), 0
        splices = [*self._splices, *self._disputed] if takes_mine else self._splices
        for start, end, text in sorted(splices, key=lambda splice: (splice.start, splice.end)):
            parts += self._theirs[position:start], text
            position = end
        return "".join([*parts, self._theirs[position:]]).strip(SPACE)

    def _merge(self, old: Sequence[Element], my: Sequence[Element], their: Sequence[Element]) -> None:
        olds = _by_identity(old)
        mine, theirs = (_recognised(_by_identity(elements), olds) for elements in (my, their))
        above: Element | None = None  # the last of my elements that they have too
        for identity, element in mine.items():
            if identity in theirs:
                above = theirs[identity]
                self._change(olds.get(identity), element, above)
            elif identity not in olds:
                self._add(element, above, their)
            elif content_of(element) != content_of(olds[identity]):  # what they have removed stays removed
                self.is_waiting = True
        for identity, element in theirs.items():
            if identity in olds and identity not in mine:
                start = len(self._theirs[: element.start].rstrip(SPACE))
                self._list_for(olds[identity], element).append(_Splice(start, element.end, ""))

    def _change(self, old: Element | None, mine: Element, theirs: Element) -> None:
        if content_of(mine) in (content_of(theirs), old and content_of(old)):
            return
        if mine.children and theirs.children:
            self._merge(old.children if old else [], mine.children, theirs.children)
        else:
            self._list_for(old, theirs).append(_Splice(theirs.start, theirs.end, self._mine[mine.start : mine.end]))

    def _add(self, element: Element, above: Element | None, siblings: Sequence[Element]) -> None:
        markup, text_before = self._mine[element.start : element.end], self._mine[: element.start]
        lead = text_before[len(text_before.rstrip(SPACE)) :] if text_before else self._lead
        place = above.end if above else len(self._theirs[: siblings[0].start].rstrip(SPACE)) if siblings else 0
        is_the_very_first = place == 0 and bool(siblings)
        self._splices.append(_Splice(place, place, markup + lead if is_the_very_first else lead + markup))

    def _list_for(self, old: Element | None, theirs: Element) -> list[_Splice]:
        return self._splices if old and content_of(old) == content_of(theirs) else self._disputed


def _by_identity(elements: Sequence[Element]) -> dict[Hashable, Element]:
    """An image or a video is known by its address, a link by its language, and anything else by its name."""
    found: dict[Hashable, Element] = {}
    seen: Counter[Hashable] = Counter()
    for element in elements:
        address = next(filter(None, map(element.text_of, ("loc", "content_loc", "player_loc"))), "")
        own = element.text if element.name == "tag" else element.attribute("hreflang") or page_key(address)
        seen[identity := (element.family, element.name, own)] += 1
        found[identity, seen[identity]] = element
    return found


def _recognised(elements: dict[Hashable, Element], olds: dict[Hashable, Element]) -> dict[Hashable, Element]:
    """A video whose address has changed is still known by its title, its thumbnail or its other address."""

    def marks_of(video: Element) -> set[tuple[str, str]]:
        return {(child.name, child.text) for child in video.children if child.name in _MARKS_OF_A_VIDEO}

    gone = {
        identity: marks_of(old) for identity, old in olds.items() if old.name == "video" and identity not in elements
    }
    found = {}
    for identity, element in elements.items():
        alike = (old for old, marks in gone.items() if identity not in olds and marks & marks_of(element))
        found[known_as := next(alike, identity)] = element
        gone.pop(known_as, None)
    return found
