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
        # By origin: the entries whose page gave a server error, and those that gave any other status.
        self._failing: dict[str | None, set[int]] = defaultdict(set)
        self._working: dict[str | None, set[int]] = defaultdict(set)

    @property
    def down(self) -> set[int]:
        """The entries of each site that gave nothing but server errors. One page alone says nothing of its site."""
        return set().union(
            *(ids for origin, ids in self._failing.items() if len(ids) > 1 and not self._working.get(origin))
        )

    def add(self, entries: Sequence[Entry]) -> None:
        if self._answers:
            for entry in entries:
                if answer := self._answers.of(entry.loc):
                    self.ids[answer.state].add(entry.id)
                    if answer.code:
                        by_origin = self._failing if answer.code >= 500 else self._working
                        by_origin[origin_of(entry.loc)].add(entry.id)

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, [*self.ids.values(), *self._failing.values(), *self._working.values()]):
            ids.difference_update(column(entries, "id"))
