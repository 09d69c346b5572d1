"""Which entries' live pages are in which state."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from editor.model.entry import Entry
from editor.model.values.page_key import page_key
from editor.model.values.urls import origin_of
from editor.site.page_store import PageStore
from editor.site.site_failures import Symptom, is_site_wide, symptom_of
from editor.site.verdict import STATE_TITLES, State, Verdict


class _Alike:
    """The entries of one site whose pages all have the same symptom, or all have none."""

    def __init__(self) -> None:
        self.ids: set[int] = set()
        self.pages: Counter[str] = Counter()  # by page key, so that a page that is listed twice counts once

    def add(self, entry: Entry) -> None:
        self.ids.add(entry.id)
        self.pages[page_key(entry.loc)] += 1

    def remove(self, entry: Entry) -> None:
        self.ids.discard(entry.id)
        key = page_key(entry.loc)
        self.pages[key] -= 1
        if self.pages[key] <= 0:
            del self.pages[key]


class PageStates:
    """Groups entries by the verdicts on their pages."""

    def __init__(self, pages: PageStore, pages_asked: Counter[str | None]) -> None:
        """`pages_asked` keeps each site's highest count of pages, so that deleting rows never makes a site fail."""
        self._pages, self._pages_asked = pages, pages_asked
        self.ids: dict[State, set[int]] = {state: set() for state in STATE_TITLES}
        self._by_origin: dict[str | None, dict[Symptom | None, _Alike]] = defaultdict(lambda: defaultdict(_Alike))

    def failing_alike(self) -> list[tuple[Symptom | None, set[int]]]:
        """For each site where most pages fail alike: the symptom, and the ids of the failing entries."""
        found = []
        for origin, by_symptom in self._by_origin.items():
            listed = sum(len(alike.pages) for alike in by_symptom.values())
            asked = self._pages_asked[origin] = max(self._pages_asked[origin], listed)
            symptom, most = max(by_symptom.items(), key=lambda item: len(item[1].pages))
            if is_site_wide(symptom, len(most.pages), asked):
                found.append((symptom, most.ids))
        return found

    def add(self, entries: Sequence[Entry]) -> None:
        for entry, verdict in self._with_verdicts(entries):
            self.ids[verdict.state].add(entry.id)
            self._by_origin[origin_of(entry.loc)][symptom_of(verdict)].add(entry)

    def remove(self, entries: Sequence[Entry]) -> None:
        """The entries' verdicts must not have changed since the entries were added."""
        for entry, verdict in self._with_verdicts(entries):
            self.ids[verdict.state].discard(entry.id)
            self._by_origin[origin_of(entry.loc)][symptom_of(verdict)].remove(entry)

    def _with_verdicts(self, entries: Sequence[Entry]) -> list[tuple[Entry, Verdict]]:
        if not self._pages:
            return []
        return [(entry, verdict) for entry in entries if (verdict := self._pages.verdict_of(entry.loc))]
