"""What the live pages answered, and which entries that concerns."""

from collections.abc import Iterable, Mapping

from editor.checks.rule import Context, Subject
from editor.checks.rules.live_rules import OF_STATE, OUTDATED
from editor.model import dates
from editor.model.entry import Entry
from editor.model.page_facts import STATE_TITLES, Answer, State


class Answers:
    subject: Subject = "page"

    def __init__(self, by_url: Mapping[str, Answer]) -> None:
        self._by_url = by_url
        self.ids: dict[State, set[int]] = {state: set() for state in STATE_TITLES}
        self.outdated: set[int] = set()  # ids of the entries whose page says that it changed later
        self.hits = {rule: self.ids[state] for state, rule in OF_STATE.items()} | {OUTDATED: self.outdated}

    def of(self, entry: Entry) -> Answer | None:
        return self._by_url.get(entry.loc or "")

    def add(self, entries: Iterable[Entry], _: Context) -> None:
        for entry in entries if self._by_url else ():
            if answer := self.of(entry):
                self.ids[answer.state].add(entry.id)
                if _is_outdated(entry, answer):
                    self.outdated.add(entry.id)

    def remove(self, entries: Iterable[Entry]) -> None:
        gone = {entry.id for entry in entries} if self._by_url else set()
        for ids in self.hits.values():
            ids -= gone


def _is_outdated(entry: Entry, answer: Answer) -> bool:
    """By a day or more, since a date without a time stands for its midnight."""
    served, listed = dates.moment(answer.modified), dates.moment(entry.lastmod)
    return served is not None and (listed is None or (served - listed).days > 0)
