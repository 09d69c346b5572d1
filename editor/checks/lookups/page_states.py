"""Which entries' live pages are in which state."""

from collections.abc import Sequence

from editor.model.entry import Entry, column
from editor.model.page_facts import STATE_TITLES, Answers, State


class PageStates:
    """Sorts entries by what their pages answered."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.ids: dict[State, set[int]] = {state: set() for state in STATE_TITLES}

    def add(self, entries: Sequence[Entry]) -> None:
        if self._answers:
            for entry in entries:
                if answer := self._answers.of(entry.loc):
                    self.ids[answer.state].add(entry.id)

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, self.ids.values()):
            ids.difference_update(column(entries, "id"))
