"""What the live pages answered, and which entries that concerns."""

from collections.abc import Iterable, Mapping

from editor.model import dates
from editor.model.entry import Entry
from editor.model.pages import STATE_TITLES, Answer, State


class Answers:
    def __init__(self, by_url: Mapping[str, Answer]) -> None:
        self.by_url = dict(by_url)
        self.ids: dict[State, set[int]] = {state: set() for state in STATE_TITLES}
        self.outdated: set[int] = set()  # ids of the entries whose page says that it changed later

    def of(self, entry: Entry) -> Answer | None:
        return self.by_url.get(entry.loc or "")

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries if self.by_url else ():
            if answer := self.of(entry):
                self.ids[answer.state].add(entry.id)
                if _is_outdated(entry, answer):
                    self.outdated.add(entry.id)

    def remove(self, entries: Iterable[Entry]) -> None:
        gone = {entry.id for entry in entries} if self.by_url else set()
        for ids in (*self.ids.values(), self.outdated):
            ids -= gone

    def clear(self) -> None:
        for ids in (*self.ids.values(), self.outdated):
            ids.clear()


def _is_outdated(entry: Entry, answer: Answer) -> bool:
    """By a day or more, since a date without a time stands for its midnight."""
    served, listed = dates.moment(answer.modified), dates.moment(entry.lastmod)
    return served is not None and (listed is None or (served - listed).days > 0)
