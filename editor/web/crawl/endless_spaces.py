"""The parts of a site that have no end: calendars, counters, combinations of filters and repeating paths.

Such a part is called a space. Its addresses look like those of archives and catalogues, so the address alone decides
nothing. A space is cut from the crawl when many of its pages in a row are idle: they have no new words and lead to
no other page. Where a probe is possible, a made-up address far into the space must also work.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Literal
from urllib.parse import unquote

import msgspec

from editor.model.values import urls
from editor.model.values.url_parameters import parameters_of
from editor.site.crawl import CutKind
from editor.web.crawl.address_shapes import (
    Probe,
    calendar_probes,
    counter_probes,
    path_probes,
    segments_of,
    shape_of,
    year_in,
)
from editor.web.crawl.site_graph import Node

_PATIENCE, _LEAST_PATIENCE = 200, 20  # idle pages in a row; halved for each cut space of the same kind
_NEW_WORDS = 5  # a page with this many new words is not idle
_MOST_WORDS = 50_000
_MOST_FOLDERS, _LONGEST_URL = 24, 2000
_OVERGROWN = "overgrown"
_WORD = re.compile(r"\b[^\W\d_]{2,15}\b")


class Space(msgspec.Struct):
    """A part of a site that may be endless. Resume files hold it."""

    kind: CutKind
    example: str
    last_step: tuple[str, str]  # a page, and the latest new address of the space that it led to
    idle_pages: int = 0
    verdict: Literal["open", "finite", "cut"] = "open"


class EndlessSpaces:
    """Sorts a crawl's addresses into spaces, and decides which spaces to cut."""

    def __init__(self, spaces: dict[str, Space], known: Iterable[str]) -> None:
        self.spaces = spaces
        self._cuts = Counter(space.kind for space in spaces.values() if space.verdict == "cut")
        self._words: set[str] = set()
        self._filters: set[tuple[str, str, str]] = set()  # path, name and value
        self._first_places: dict[str, tuple[int, str]] = {}  # each segment's first depth and preceding segment
        self._free_segments: set[str] = set()  # segments also seen at another depth and after another segment
        for url in known:
            self._note(url)

    def admit(self, url: str, page: Node) -> str | None:
        """Records a new address that `page` links to, and returns the name of its space, if any."""
        name = self.space_for(url, page)
        self._note(url)
        return name

    def space_for(self, url: str, page: Node) -> str | None:
        if len(url) > _LONGEST_URL or url.partition("?")[0].count("/") > _MOST_FOLDERS + 2:
            self.spaces.setdefault(_OVERGROWN, Space("paths", page.url, (page.url, url), verdict="cut"))
            return _OVERGROWN
        kind, part = self._kind_of(url, page.url)
        if page.space and self.spaces[page.space].kind == kind == "calendar":
            name = page.space
        elif kind:
            name = f"{kind} {part}"
        else:
            return page.space if _carries(url, page.url) else None
        self.spaces.setdefault(name, Space(kind, url, (page.url, url))).last_step = page.url, url
        return name

    def is_cut(self, name: str | None) -> bool:
        return name is not None and self.spaces[name].verdict == "cut"

    def note_page(self, name: str, text: str, *, led_elsewhere: bool) -> bool:
        """Counts a page of a space, and says whether it was idle."""
        space = self.spaces[name]
        if space.verdict == "finite":
            return False
        unknown = set(text.lower().split()) - self._words
        new_words = set(_WORD.findall(" ".join(unknown))) - self._words
        if len(self._words) >= _MOST_WORDS:
            self._words = set()
        self._words |= new_words
        is_idle = not led_elsewhere and len(new_words) < _NEW_WORDS
        space.idle_pages = space.idle_pages + 1 if is_idle else 0
        return is_idle

    def judge(self, name: str, links_at: Callable[[str], Sequence[str]]) -> None:
        """Marks a space as cut or finite once it has enough idle pages. `links_at` fetches a page's links."""
        space = self.spaces[name]
        if space.verdict != "open" or space.idle_pages < max(_PATIENCE >> self._cuts[space.kind], _LEAST_PATIENCE):
            return
        probes = _probes_of(space)
        goes_on = (link != probe.url and probe.leads_on(link) for probe in probes for link in links_at(probe.url))
        space.verdict = "cut" if not probes or any(goes_on) else "finite"
        if space.verdict == "cut":
            self._cuts[space.kind] += 1

    def _kind_of(self, url: str, page: str) -> tuple[CutKind | None, str]:
        """The kind of space that a link from `page` is in, and the part of the site that tells such spaces apart."""
        path, filters = urls.path_of(url), parameters_of(url)
        if year_in(url) and (year := year_in(page)):
            return "calendar", page[: year.start()]
        is_counted = (shape := shape_of(url)) == shape_of(page) and "#" in shape
        if filters and path == urls.path_of(page):
            is_recombined = all((path, *one) in self._filters for one in filters)
            if is_recombined and len(filters) > (2 if is_counted else 1):
                return "filters", path
            if "?" in page and _carries(url, page) and not is_counted:
                return "paths", path
        if is_counted:
            return "numbers", shape
        segments = segments_of(url)
        if len(segments) >= 3 and self._free_segments.issuperset(segments[-3:]):
            return "paths", "" if segments[0] in self._free_segments else segments[0]
        return None, ""

    def _note(self, url: str) -> None:
        path, segments = urls.path_of(url), segments_of(url)
        self._filters.update((path, *one) for one in parameters_of(url))
        for depth, (before, segment) in enumerate(pairwise(["", *segments])):
            first_depth, first_before = self._first_places.setdefault(segment, (depth, before))
            if depth != first_depth and before != first_before:
                self._free_segments.add(segment)


def _carries(url: str, page: str) -> bool:
    """Whether `url` contains the page's address or query, as a link to a print version or a sign-in does."""
    address, query = urls.address_on_site(page).removesuffix("/"), page.partition("?")[2]
    return address in url or address in unquote(url) or bool(query and url.endswith(f"?{query}"))


def _probes_of(space: Space) -> list[Probe]:
    """The probes for a space. Filters and named folders have none, since a server may refuse all but the real ones."""
    page, following = space.last_step
    if space.kind == "calendar":
        return calendar_probes(page)
    if space.kind == "numbers":
        return counter_probes(page, following)
    folders = segments_of(following)[-3:]
    are_numbered = bool(folders) and all(any(map(str.isdigit, folder)) for folder in folders)
    return path_probes(following) if space.kind == "paths" and are_numbered else []
