"""Which entries' live pages are in which state."""

from collections import defaultdict
from collections.abc import Sequence

from editor.model.entry import Entry, column
from editor.model.page_facts import STATE_TITLES, Answers, State
from editor.model.urls import origin_of


class PageStates:
    """Sorts entries by what their pages answered."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.ids: dict[State, set[int]] = {state: set() for state in STATE_TITLES}
        self._by_code: dict[tuple[str | None, int], set[int]] = defaultdict(set)  # by origin and HTTP status

    @property
    def down(self) -> set[int]:
        """The entries of each site that gave nothing but server errors. One page alone says nothing of its site."""
        seen = {key: ids for key, ids in self._by_code.items() if ids}
        is_up = {origin for origin, code in seen if code < 500}
        down: set[int] = set()
        for origin in {origin for origin, _ in seen} - is_up:
            ids = set().union(*(ids for (its_origin, _), ids in seen.items() if its_origin == origin))
            if len(ids) > 1:
                down |= ids
        return down

    def add(self, entries: Sequence[Entry]) -> None:
        if self._answers:
            for entry in entries:
                if answer := self._answers.of(entry.loc):
                    self.ids[answer.state].add(entry.id)
                    if answer.code:
                        self._by_code[origin_of(entry.loc), answer.code].add(entry.id)

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, [*self.ids.values(), *self._by_code.values()]):
            ids.difference_update(column(entries, "id"))
